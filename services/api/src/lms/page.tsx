import { readClassList } from "@playmark/grader/intake";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { VNode } from "preact";
import { z } from "zod";
import { scopeOf } from "../access/scope.ts";
import { userOf } from "../access/viewer.ts";
import type { App } from "../feature.ts";
import { keepForPreview, openPreviewed, previewChanged } from "../http/previewed-file.ts";
import { parseInput } from "../input/refusal.ts";
import { handleForm, redirectTo } from "../pages/form-handling.ts";
import { Checkbox, Field, FileField, Form } from "../pages/forms.tsx";
import { sendPage } from "../pages/layout.tsx";
import { panelsFor } from "../pages/links.tsx";
import { countOf, Notice, Section, Table, Time } from "../pages/parts.tsx";
import type { Assignment } from "../records/assignments.ts";
import { listMembers } from "../records/members.ts";
import type { Services } from "../services.ts";
import { StudentLink } from "../views/student-link.tsx";
import {
  assigneeSchema,
  downloadSchema,
  exportOrderSchema,
  importParameters,
  lmsActionOf,
  workParameters,
} from "./api.ts";
import { type Exported, exportGrades, listUnsent } from "./export-grades.ts";
import { LMS_NAMES } from "./identities.ts";
import { importDownload } from "./import-download.ts";
import { assignWork, WORK_STEPS } from "./leftovers.ts";
import { planImport } from "./plan-import.ts";
import { fingerprintOfPlan, sendPreview } from "./preview.tsx";
import { listImports, undoImport } from "./undo-import.ts";
import { listWork } from "./work.ts";
import { WorkView } from "./work-view.tsx";

const PATH = "/assignments/:assignmentId/lms";
const config = { access: "instructor" } as const;
const UNSENT_NAMED = 10;
const saveSchema = z.object({ file: z.string(), list: z.string(), plan: z.string() });

const pathOf = (request: FastifyRequest): string => `/assignments/${scopeOf(request, "assignment").assignment.id}/lms`;

function ExportResult({ assignment: { id }, exported }: { assignment: Assignment; exported: Exported }): VNode {
  return (
    <Section title={`The file for ${LMS_NAMES[exported.lms]} has ${countOf(exported.count, "grade")}`}>
      {exported.warnings.length > 0 && <Notice tone="warn">{exported.warnings.join("\n")}</Notice>}
      <p>
        <a class="button" href={`/api/v1/assignments/${id}/lms/exports/${exported.id}`}>
          Download the file
        </a>
      </p>
      <Table
        label="Students who are left out"
        rows={exported.leftOut}
        columns={{
          "Left out": ({ member }) => (
            <StudentLink member={member} href={`/assignments/${id}/students/${member.userId}`} />
          ),
          Why: ({ reason }) => reason,
        }}
        empty="Nobody is left out."
      />
    </Section>
  );
}

export function lmsPage(app: App, services: Services): void {
  async function show(reply: FastifyReply, result?: VNode): Promise<FastifyReply> {
    const { assignment } = scopeOf(reply.request, "assignment");
    const path = pathOf(reply.request);
    const [latest] = await listImports(services, assignment.id);
    const unsent = await listUnsent(services, assignment);
    const names = unsent.length <= UNSENT_NAMED ? `: ${unsent.map(({ member }) => member.name).join("; ")}` : "";
    return sendPage(
      reply,
      { title: "LMS", lead: "Work from D2L, Canvas or Moodle, and grades back to it.", assets: ["class.css"] },
      <>
        {await panelsFor(reply.request, "lms-files")}
        {result}
        <WorkView
          path={path}
          work={await listWork(services, assignment.id)}
          members={await listMembers(services, assignment.courseId)}
        />
        <div class="pair">
          <Section title="Bring work in">
            <Form action={`${path}/downloads`} submit="Preview the import" files>
              <FileField
                name="file"
                label="The bulk download"
                accept=".zip"
                required
                hint="D2L's times are read in the course's time zone. Canvas and Moodle give none, so their work is on time unless Canvas says it was late."
              />
              <FileField
                name="list"
                label="Who is who (optional)"
                hint="Moodle's grading worksheet, or Canvas's export of the group set. It makes teams of groups, and tells namesakes apart."
              />
            </Form>
            {latest && (
              <Form action={`${path}/downloads/${latest.id}/undo`} submit="Undo that import" tone="danger">
                <p class="hint">
                  The latest import was on <Time at={latest.created_at} zone={assignment.timeZone} />. {latest.summary}
                </p>
              </Form>
            )}
          </Section>
          <Section title="Send grades back">
            {unsent.length > 0 && (
              <Notice tone="info">
                {countOf(unsent.length, "grade is", "grades are")} new or changed, and in no file yet{names}.
              </Notice>
            )}
            <Form action={`${path}/exports`} submit="Make the grade file" files>
              <FileField
                name="file"
                label="The LMS's own export"
                hint="Canvas's gradebook, Moodle's grading worksheet or D2L's grades. D2L needs none if the roster has its ids."
              />
              <Field
                name="item"
                label="The grade item's name"
                hint="Empty: the only one in the export or, with no export, this assignment's title."
              />
              <Checkbox
                name="missingAsZero"
                label="Send 0 for missing work"
                hint="Otherwise only released, final grades are sent."
              />
            </Form>
            <p class="hint">
              For your own records there is a{" "}
              <a href={`/api/v1/assignments/${assignment.id}/grades.csv`}>plain CSV of all grades</a>.
            </p>
          </Section>
        </div>
      </>,
    );
  }

  app.get(PATH, { config }, (_request, reply) => show(reply));

  async function openPlan(request: FastifyRequest, tickets: { file: string; list: string }) {
    const file = openPreviewed(request, tickets.file);
    const listFile = tickets.list ? openPreviewed(request, tickets.list) : undefined;
    const list = listFile && readClassList({ name: listFile.name, bytes: await services.files.get(listFile.digest) });
    const plan = await planImport(services, scopeOf(request, "assignment").assignment, { ...file, list });
    return { path: pathOf(request), name: file.name, plan, tickets };
  }

  app.post(`${PATH}/downloads`, { config: { ...config, upload: "lmsDownloadMb" } }, (request, reply) =>
    handleForm(reply, show, async () => {
      const { file, list } = parseInput(downloadSchema, request.body);
      const tickets = {
        file: (await keepForPreview(request, file)).ticket,
        list: list ? (await keepForPreview(request, list)).ticket : "",
      };
      return sendPreview(services, reply, await openPlan(request, tickets));
    }),
  );
  app.post(`${PATH}/downloads/save`, { config }, (request, reply) =>
    handleForm(reply, show, async () => {
      const { plan: previewed, ...tickets } = parseInput(saveSchema, request.body);
      const preview = await openPlan(request, tickets);
      return handleForm(
        reply,
        (reply) => sendPreview(services, reply, preview),
        async () => {
          if (fingerprintOfPlan(preview.plan) !== previewed) throw previewChanged();
          const { id, summary } = await importDownload(services, lmsActionOf(request), preview.plan);
          return redirectTo(reply, preview.path, summary, `${preview.path}/downloads/${id}/undo`);
        },
      );
    }),
  );
  app.post(`${PATH}/downloads/:importId/undo`, { config, schema: { params: importParameters } }, (request, reply) =>
    handleForm(reply, show, async () => {
      await undoImport(services, lmsActionOf(request), request.params.importId);
      return redirectTo(reply, pathOf(request), "The import is undone. To bring it back, upload the download again.");
    }),
  );

  const aboutWork = { config, schema: { params: workParameters } };
  app.post(`${PATH}/leftovers/:workId`, aboutWork, (request, reply) =>
    handleForm(reply, show, async () => {
      const { workId } = request.params;
      await assignWork(services, lmsActionOf(request), workId, parseInput(assigneeSchema, request.body).userId);
      return redirectTo(reply, pathOf(request), "It is handed in.", `${pathOf(request)}/work/${workId}/take-back`);
    }),
  );
  for (const [step, { act, undoStep }] of Object.entries(WORK_STEPS)) {
    app.post(`${PATH}/work/:workId/${step}`, aboutWork, (request, reply) =>
      handleForm(reply, show, async () => {
        const { workId } = request.params;
        const confirmation = await act(services, lmsActionOf(request), workId);
        return redirectTo(
          reply,
          pathOf(request),
          confirmation,
          undoStep && `${pathOf(request)}/work/${workId}/${undoStep}`,
        );
      }),
    );
  }

  app.post(`${PATH}/exports`, { config: { ...config, upload: "uploadMb" } }, (request, reply) =>
    handleForm(reply, show, async () => {
      const { assignment } = scopeOf(request, "assignment");
      const exported = await exportGrades(
        services,
        assignment,
        userOf(request).id,
        parseInput(exportOrderSchema, request.body),
      );
      return show(reply, <ExportResult assignment={assignment} exported={exported} />);
    }),
  );
}
