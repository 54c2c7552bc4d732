import type { FastifyRequest } from "fastify";
import type { VNode } from "preact";
import { z } from "zod";
import { classInScope } from "../access/class-in-scope.ts";
import { scopeOf } from "../access/scope.ts";
import type { App } from "../feature.ts";
import { resendUnsent } from "../outbox/deliveries.ts";
import { redirectTo } from "../pages/form-handling.ts";
import { Form } from "../pages/forms.tsx";
import { sendPage } from "../pages/layout.tsx";
import { PAGE_SIZE, Pager, pageField } from "../pages/pager.tsx";
import { Badge, Notice, Section, Table } from "../pages/parts.tsx";
import type { Services } from "../services.ts";
import { getStanding } from "../standing/load-standings.ts";
import { listContexts, syncSoon } from "./contexts.ts";
import { type GradeState, gradeStateSchema, listGradeStates, STATES } from "./grade-states.ts";

const PAGE = "/assignments/:assignmentId/lms-grades";

const BADGES: Record<GradeState["state"], VNode> = {
  current: <Badge tone="good">Has the grade</Badge>,
  sending: <Badge tone="warn">On its way</Badge>,
  unqueued: <Badge tone="warn">Not sent yet</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
  unplaced: <Badge tone="bad">Can't be sent</Badge>,
  withheld: <Badge tone="quiet">Nothing to send</Badge>,
};

function explain({ state, reason, lastSent }: GradeState): string | undefined {
  if (state === "current") return lastSent;
  return lastSent ? `${reason} Sent earlier: ${lastSent}.` : reason;
}

async function isConnectedForStaff(services: Services, request: FastifyRequest): Promise<boolean> {
  const { course, role } = scopeOf(request, "course");
  return role !== "student" && (await listContexts(services, course.id)).length > 0;
}

export async function assignmentPanel(services: Services, request: FastifyRequest): Promise<VNode | undefined> {
  if (!(await isConnectedForStaff(services, request))) return undefined;
  return (
    <Section title="Grades in the LMS">
      <p>
        Each grade goes to the LMS once it is released and final.{" "}
        <a href={`/assignments/${scopeOf(request, "assignment").assignment.id}/lms-grades`}>See who has theirs</a>
      </p>
    </Section>
  );
}

/** On the page for exchanging files, where an instructor may well look for the connection. */
export async function filesPanel(services: Services, request: FastifyRequest): Promise<VNode | undefined> {
  if (!(await isConnectedForStaff(services, request))) return undefined;
  return (
    <Notice tone="info">
      This course is connected to an LMS, which gets each released grade with no need for a file.{" "}
      <a href={`/assignments/${scopeOf(request, "assignment").assignment.id}/lms-grades`}>See who has theirs</a>
    </Notice>
  );
}

export async function studentPanel(services: Services, request: FastifyRequest): Promise<VNode | undefined> {
  if (!(await isConnectedForStaff(services, request))) return undefined;
  const { assignment, member } = scopeOf(request, "assignment", "member");
  const standing = await getStanding(services, assignment, member.userId, "staff");
  const [state] = (await listGradeStates(services, assignment, [{ member, standing }])) as [GradeState];
  return (
    <Section title="In the LMS">
      <p>
        {BADGES[state.state]} {explain(state)}
      </p>
    </Section>
  );
}

export function gradesPage(app: App, services: Services): void {
  const config = { access: "staff" } as const;
  const statesOf = async (request: FastifyRequest) =>
    listGradeStates(services, scopeOf(request, "assignment").assignment, await classInScope(services, request));

  const summary = "For each student, whether the LMS has their current grade and, if not, why";
  app.get(`/api/v1${PAGE}`, { config, schema: { summary, response: { 200: z.array(gradeStateSchema) } } }, statesOf);

  app.get(PAGE, { config, schema: { querystring: z.object({ page: pageField }) } }, async (request, reply) => {
    const { assignment, role } = scopeOf(request, "assignment");
    const title = "Grades in the LMS";
    if (!(await isConnectedForStaff(services, request))) {
      return sendPage(reply, { title }, <Notice tone="info">This course isn't connected to an LMS.</Notice>);
    }
    const { page } = request.query;
    const all = (await statesOf(request)).sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
    const count = (...states: string[]) => all.filter(({ state }) => states.includes(state)).length;
    const path = `/assignments/${assignment.id}`;
    const actions = role === "instructor" && count("failed", "sending", "unqueued") > 0 && (
      <Form action={`${path}/lms-grades/resend`} submit="Try the unsent now" tone="secondary" />
    );
    return sendPage(
      reply,
      { title, lead: `The LMS has the current grade of ${count("current")} of ${all.length} students.`, actions },
      <>
        <Table
          label="Students"
          rows={all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
          empty="The course has no students."
          columns={{
            Student: ({ userId, name }) => <a href={`${path}/students/${userId}`}>{name}</a>,
            "The LMS": ({ state }) => BADGES[state],
            Details: explain,
          }}
        />
        <p class="hint">If the LMS's column has another maximum than the rubric, the LMS scales each grade to it.</p>
        <Pager page={page} hasMore={all.length > page * PAGE_SIZE} />
      </>,
    );
  });

  app.post(`${PAGE}/resend`, { config: { access: "instructor" } }, async (request, reply) => {
    const { assignment } = scopeOf(request, "assignment");
    await resendUnsent(services, assignment.courseId);
    for (const { id } of await listContexts(services, assignment.courseId)) await syncSoon(services, id);
    return redirectTo(
      reply,
      `/assignments/${assignment.id}/lms-grades`,
      "Queued. Reload in a moment to see how it went.",
    );
  });
}
