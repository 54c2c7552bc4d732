import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { logInByLaunch } from "../accounts/sessions.ts";
import type { App } from "../feature.ts";
import { parseInput } from "../input/refusal.ts";
import { redirectTo } from "../pages/form-handling.ts";
import { findAssignment } from "../records/assignments.ts";
import { findCourse } from "../records/courses.ts";
import type { Services } from "../services.ts";
import type { Activity } from "./activities.ts";
import { admit } from "./admission.ts";
import { launchOfRequest, nextStepOf, sendConnectPage, visitorOf } from "./connect-page.tsx";
import { type Context, findContextOfLaunch } from "./contexts.ts";
import { openRoute, sendFramePage } from "./frame-page.tsx";
import {
  beginLogin,
  endLogin,
  launchRequestSchema,
  loginRequestSchema,
  platformOfLogin,
  requireSameBrowser,
  takeLaunch,
} from "./handshake.ts";
import { badLaunch, type Launch } from "./launch-claims.ts";
import { ROUTES } from "./protocol.ts";
import { issueTicket, useUpTicket } from "./tickets.ts";

const frameSchema = z.enum(["iframe", "frame"]);

function sendNewWindowPage(reply: FastifyReply, href: string): FastifyReply {
  return sendFramePage(
    reply,
    { title: "Playmark", assets: ["lti.js"] },
    <>
      <p>
        <a class="button" href={href} target="_blank" rel="noopener" data-works-once>
          Open Playmark in a new window
        </a>
      </p>
      <p class="hint">The button works once. To open it again, reload this page.</p>
    </>,
  );
}

function sendUnconfirmedPage(reply: FastifyReply): FastifyReply {
  return sendFramePage(
    reply.status(409),
    { title: "Is this you?", lead: "This course already has a Playmark account with your address or your id." },
    <>
      <p>If it is yours, log in to it this once. From then on, your LMS is all that you need.</p>
      <p>
        <a class="button" href={`/login?${new URLSearchParams({ next: reply.request.url })}`}>
          Log in to Playmark
        </a>
      </p>
      <p>If you can't, ask your instructor to confirm who you are, under LMS connection. Then open this again.</p>
    </>,
  );
}

/** Where a launch leads, and what to say there. */
async function landingOf(
  services: Services,
  context: Context,
  { person: { role }, context: { membersUrl } }: Launch,
  activity?: Activity,
): Promise<[string, string?]> {
  const coursePage = `/courses/${context.course_id}`;
  const assignment = await findAssignment(services, activity?.assignment_id ?? "");
  if (role === "instructor") {
    const needsAssignment = !assignment && (activity?.line_item_url ?? activity?.picked_id);
    if (needsAssignment) return [`${coursePage}/lti`, `Choose the assignment that "${activity?.title}" opens.`];
    const isRosterComing = membersUrl && !context.members_url;
    const note = isRosterComing ? "Playmark is reading the roster from your LMS. Reload in a moment." : undefined;
    return [assignment ? `/assignments/${assignment.id}` : coursePage, note];
  }
  if ((await findCourse(services, context.course_id))?.archivedAt) return ["/", "That course has been archived."];
  if (!assignment) return [coursePage];
  if (assignment.archivedAt !== null) return [coursePage, "That assignment has been archived."];
  const isEarly = role === "student" && (assignment.opensAt ?? 0) > services.clock.now();
  return isEarly ? [coursePage, "That assignment hasn't opened yet."] : [`/assignments/${assignment.id}`];
}

export function launchPages(app: App, services: Services): void {
  // A frame on another site gets no cookies in most browsers. So a launch that will log someone in goes on in a window
  // of its own, from the start. Picking an assignment has to stay in the LMS's frame, and needs no cookie.
  async function logIn(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const login = parseInput(loginRequestSchema, request.method === "POST" ? request.body : request.query);
    const platform = await platformOfLogin(services, login);
    const isFramed = frameSchema.safeParse(request.headers["sec-fetch-dest"]).success;
    const isPicking = URL.parse(login.target_link_uri ?? "")?.pathname === ROUTES.pick;
    if (isFramed && !isPicking) return sendNewWindowPage(reply, `${ROUTES.login}?${new URLSearchParams(login)}`);
    return beginLogin(services, reply, platform, login);
  }

  const loginOptions = openRoute("Where an LMS begins a launch (OpenID Connect's third-party login)", {
    fromLms: true,
  });
  app.get(ROUTES.login, loginOptions, logIn);
  app.post(ROUTES.login, loginOptions, logIn);

  app.post(
    ROUTES.launch,
    openRoute("Where an LMS posts a signed launch", { fromLms: true }),
    async (request, reply) => {
      const launch = await takeLaunch(services, request, parseInput(launchRequestSchema, request.body));
      return reply.redirect(nextStepOf(launch, await issueTicket(services, "launch", launch)), 303);
    },
  );

  app.get(ROUTES.enter, openRoute("Where a launch logs its person in"), async (request, reply) => {
    const { launch, ticket } = await launchOfRequest(services, request, "activity");
    requireSameBrowser(request, launch);
    const context = await findContextOfLaunch(services, launch);
    if (!context) return sendConnectPage(reply, launch, ticket);
    const { seat, activity } = await admit(services, context, launch, visitorOf(request));
    if (!seat.confirmed) return sendUnconfirmedPage(reply);
    if (!(await useUpTicket(services, ticket))) throw badLaunch("lti-replayed", "This launch has been used already.");
    endLogin(reply, launch);
    await logInByLaunch(services, reply, seat.user_id, context.course_id);
    return redirectTo(reply, ...(await landingOf(services, context, launch, activity)));
  });
}
