import type { FastifyRequest } from "fastify";
import type { VNode } from "preact";
import { scopeOf } from "../access/scope.ts";
import { classWideFaults } from "../gradebook/causes.ts";
import { Form } from "../pages/forms.tsx";
import { Badge, countOf, Notice, Section, Table } from "../pages/parts.tsx";
import type { Assignment } from "../records/assignments.ts";
import { listStudents } from "../records/members.ts";
import type { Services } from "../services.ts";
import { listStandings } from "../standing/load-standings.ts";
import type { Standing } from "../standing/standing.ts";
import { listRegradeRequests } from "../submissions/regrade-requests.ts";
import { Grade } from "../views/standing.tsx";
import { StudentLink } from "../views/student-link.tsx";
import { changedGradesSection } from "./changed-grades.tsx";
import { Phase } from "./list-page.tsx";
import { BEFORE_RELEASE } from "./settings-form.tsx";

function Release({ assignment, standings }: { assignment: Assignment; standings: Standing[] }): VNode {
  const { id, releasedAt, beforeRelease } = assignment;
  if (releasedAt !== null)
    return <Form action={`/assignments/${id}/withdraw`} submit="Take the release back" tone="secondary" />;
  const open = standings.filter(({ status }) => status === "waiting" || status === "provisional").length;
  return (
    <Form action={`/assignments/${id}/release`} submit="Release the grades">
      {classWideFaults(standings).map((warning) => (
        <Notice key={warning} tone="warn">
          {warning} Look at the <a href={`/assignments/${id}/results`}>results</a> first: the rubric or the handout may
          be at fault.
        </Notice>
      ))}
      <p class="hint">
        Until the release, students see {BEFORE_RELEASE[beforeRelease].toLowerCase()}.
        {open > 0 && ` ${countOf(open, "grade is", "grades are")} not final yet.`}
      </p>
    </Form>
  );
}

/** What staff see on an assignment's page, for its main and its side column. */
export async function staffOverview(
  services: Services,
  request: FastifyRequest,
): Promise<{ main: VNode; side: VNode }> {
  const { assignment, role, reaches } = scopeOf(request, "assignment", "reaches");
  const students = await listStudents(services, assignment.courseId, reaches);
  const standings = await listStandings(
    services,
    assignment,
    students.map(({ userId }) => userId),
    "staff",
  );
  const requests = await listRegradeRequests(services, assignment.id);
  const asked = new Set(requests.filter(({ answer }) => answer === null).map(({ submissionId }) => submissionId));
  const handedIn = standings.filter(({ status }) => status !== "missing").length;
  const table = (
    <Section title={`Students: ${handedIn} of ${students.length} have handed in`}>
      <Table
        label="Students and their grades"
        rows={students.map((student, index) => ({ ...student, standing: standings[index] as Standing }))}
        columns={{
          Student: (member) => (
            <StudentLink member={member} href={`/assignments/${assignment.id}/students/${member.userId}`} />
          ),
          Grade: ({ standing }) => <Grade standing={standing} />,
          Notes: ({ standing: { team, counted, attempts, extension, hold, adjustment } }) => (
            <>
              {team && <p class="hint">{team.name}</p>}
              {adjustment && <Badge tone="info">Adjusted</Badge>}
              {counted && counted.lateness.days > 0 && <Badge tone="warn">Late</Badge>}
              {extension && <Badge tone="info">Extension</Badge>}
              {hold && <Badge tone="quiet">Held</Badge>}
              {attempts
                .filter(({ submission }) => asked.has(submission.id))
                .map(({ submission: { id } }) => (
                  <a key={id} href={`/submissions/${id}`}>
                    Asks for a regrade
                  </a>
                ))}
              {attempts.some(({ unaccepted, status }) => unaccepted === "waiting" && status !== "rejected") && (
                <Badge tone="warn">New after release</Badge>
              )}
            </>
          ),
        }}
        empty={
          <>
            There are no students yet. Add them under <a href={`/courses/${assignment.courseId}/people`}>People</a>.
          </>
        }
      />
    </Section>
  );
  const side = (
    <Section title="State">
      <p>
        <Phase assignment={assignment} now={services.clock.now()} />
      </p>
      {assignment.archivedAt !== null && (
        <Form action={`/assignments/${assignment.id}/restore`} submit="Restore the assignment" />
      )}
      {role === "instructor" && <Release assignment={assignment} standings={standings} />}
    </Section>
  );
  const main = (
    <>
      {await changedGradesSection(services, request)}
      {table}
    </>
  );
  return { main, side };
}
