import { ReportView } from "@playmark/grader/report";
import type { FastifyReply } from "fastify";
import type { VNode } from "preact";
import { scopeOf } from "../access/scope.ts";
import { actionOf } from "../access/student-action.ts";
import { userOf } from "../access/viewer.ts";
import type { App } from "../feature.ts";
import { isWaiting, WaitingView } from "../grading/waiting-view.tsx";
import { parseInput } from "../input/refusal.ts";
import { handleForm, redirectTo } from "../pages/form-handling.ts";
import { REPORT_ASSETS, sendPage } from "../pages/layout.tsx";
import { panelsFor } from "../pages/links.tsx";
import { Columns, Facts, Notice, Section, Time } from "../pages/parts.tsx";
import { findMember } from "../records/members.ts";
import { listOwnRecordings } from "../records/recordings.ts";
import type { Submission } from "../records/submissions.ts";
import { sourcesOf } from "../records/uploads.ts";
import type { Services } from "../services.ts";
import type { Audience } from "../standing/disclosure.ts";
import { latenessText } from "../standing/result-words.ts";
import { AttemptLink, attemptName } from "../views/standing.tsx";
import { type AttemptView, audienceOf, viewInScope } from "./attempt-view.ts";
import { picturesUrl } from "./pictures.ts";
import { isPlayable, PLAY_ASSETS, PlayButton, PlayDialog } from "./play-view.tsx";
import {
  answerRegradeRequest,
  listRegradeRequests,
  newRegradeRequestSchema,
  noteAnswersRead,
  regradeAnswerSchema,
  requestRegrade,
} from "./regrade-requests.ts";
import { RegradeView } from "./regrade-view.tsx";
import { Acceptance, decisionRoutes, Removal } from "./staff-decisions.tsx";

const PATH = "/submissions/:submissionId";

async function senderOf(services: Services, courseId: string, { submitted_by, user_id, team_id }: Submission) {
  if (submitted_by !== user_id) return `Staff, for the ${team_id ? "team" : "student"}`;
  return team_id ? (await findMember(services, courseId, user_id))?.name : undefined;
}

function Receipt({
  submission,
  sender,
  timeZone,
}: {
  submission: Submission;
  sender?: string;
  timeZone: string;
}): VNode {
  const { id, name, size, received_at, upload_digest } = submission;
  return (
    <Section title="Receipt">
      <Facts
        facts={{
          Number: <code>{id}</code>,
          Received: <Time at={received_at} zone={timeZone} seconds />,
          "Sent by": sender,
          Upload: (
            <>
              <a href={`/api/v1/submissions/${id}/upload`}>{name}</a> ({size.toLocaleString("en")} bytes)
            </>
          ),
          "SHA-256": <code>{upload_digest}</code>,
        }}
      />
    </Section>
  );
}

/** What the report itself can't know. */
function Circumstances({
  view: { attempt, standing, report },
  audience,
}: {
  view: AttemptView;
  audience: Audience;
}): VNode {
  const lateness = latenessText(attempt.lateness);
  const { counted, disclosure } = standing;
  const withheld = attempt.status === "graded" && disclosure.detail !== "report";
  return (
    <>
      {attempt.submission.removed_at !== null && (
        <Notice tone="bad">This attempt is removed. It gives no grade, and only staff see it.</Notice>
      )}
      {lateness && !report?.grade && <Notice tone="warn">{lateness}.</Notice>}
      {audience === "staff" && <Acceptance attempt={attempt} />}
      {audience === "student" && attempt.unaccepted && attempt.status !== "rejected" && (
        <Notice tone="warn">
          This came after your grade was released
          {attempt.unaccepted === "waiting"
            ? ", so it counts only if staff accept it."
            : ", and staff have decided that it doesn't count."}
        </Notice>
      )}
      {attempt.status === "rejected" && (
        <Notice tone="bad">This upload doesn't count, and has used no attempt. Hand it in again.</Notice>
      )}
      {withheld && (
        <Notice tone="info">
          Your work is received. {report ? "The findings are" : "The result is"} shown when grades are released.
        </Notice>
      )}
      {counted && counted !== attempt && attempt.status === "graded" && (
        <Notice tone="quiet">
          <AttemptLink attempt={counted} /> is the one that counts.
        </Notice>
      )}
    </>
  );
}

export function submissionPage(app: App, services: Services): void {
  async function show(reply: FastifyReply): Promise<FastifyReply> {
    const { request } = reply;
    const { assignment, submission, member } = scopeOf(request, "assignment", "submission", "member");
    const { timeZone } = assignment;
    const audience = audienceOf(request.scope);
    const view = await viewInScope(services, request);
    const { attempt, standing, line, report, failure } = view;
    const back = audience === "staff" ? `/students/${member.userId}` : "";
    const owner = (!attempt.formerTeam && standing.team?.name) || member.name;
    const options = {
      title: audience === "staff" ? `${owner}: ${attemptName(attempt)}` : attemptName(attempt),
      lead: (
        <>
          {submission.name}, received <Time at={submission.received_at} zone={timeZone} seconds />
        </>
      ),
      actions: (
        <>
          {isPlayable(attempt) && <PlayButton />}
          <a class="button secondary" href={`/assignments/${assignment.id}${back}`}>
            All attempts
          </a>
        </>
      ),
      live: isWaiting(line),
      assets: [...REPORT_ASSETS, ...PLAY_ASSETS],
    };
    const requests = report ? await listRegradeRequests(services, assignment.id, submission.id) : [];
    const side = (
      <>
        <Receipt
          submission={submission}
          sender={await senderOf(services, assignment.courseId, submission)}
          timeZone={timeZone}
        />
        {audience === "staff" && <Removal attempt={attempt} />}
      </>
    );
    return sendPage(
      reply,
      options,
      <>
        <Circumstances view={view} audience={audience} />
        {report && (
          <ReportView
            report={report}
            sources={await sourcesOf(services, submission)}
            pictures={{ url: picturesUrl(submission) }}
          />
        )}
        <div class={report && "after-report"}>
          <Columns side={side}>
            <WaitingView line={line} failure={failure} />
            {await panelsFor(request, "submission")}
            {report && (
              <RegradeView
                submissionId={submission.id}
                report={report}
                requests={requests}
                audience={audience}
                isShared={submission.team_id !== null}
                timeZone={timeZone}
                recordings={await listOwnRecordings(services, submission.id, userOf(request).id)}
              />
            )}
          </Columns>
        </div>
        {isPlayable(attempt) && <PlayDialog submission={submission} />}
      </>,
    );
  }

  app.get(PATH, { config: { access: "member" } }, async (request, reply) => {
    if (audienceOf(request.scope) === "student")
      await noteAnswersRead(services, scopeOf(request, "submission").submission.id);
    return show(reply);
  });
  decisionRoutes(app, services, show);

  app.post(`${PATH}/regrade-request`, { config: { access: "member" } }, (request, reply) =>
    handleForm(reply, show, async () => {
      const { attempt } = await viewInScope(services, request);
      const given = parseInput(newRegradeRequestSchema, request.body);
      await requestRegrade(services, actionOf(request), attempt, given);
      return redirectTo(
        reply,
        `/submissions/${attempt.submission.id}`,
        "Your request is sent. The answer will appear on this page.",
      );
    }),
  );

  app.post(`${PATH}/regrade-request/answer`, { config: { access: "staff" } }, (request, reply) =>
    handleForm(reply, show, async () => {
      const { submission } = scopeOf(request, "submission");
      const { answer } = parseInput(regradeAnswerSchema, request.body);
      await answerRegradeRequest(services, actionOf(request), submission, answer);
      return redirectTo(reply, `/submissions/${submission.id}`, "The answer is sent.");
    }),
  );
}
