import { readLimits } from "@playmark/grader/package";
import { loadRubric } from "@playmark/grader/rubric";
import { z } from "zod";
import { connect, formOf } from "./connection.ts";
import { targetOf } from "./target.ts";

const TIMEOUT_MS = 600_000;

const versionSchema = z.object({
  id: z.string(),
  rubricId: z.string(),
  number: z.int(),
  publishedAt: z.string().nullable(),
  url: z.string(),
});

export async function runPush(path: string, flags: { course: string; server?: string; publish?: boolean }) {
  const { origin, id } = targetOf("course", flags.course, flags.server);
  // Loading it here names each problem's line, and leaves only the files that the rubric names.
  const { files } = await loadRubric(path, { limits: readLimits(process.env) });
  const call = connect(origin, Date.now() + TIMEOUT_MS);
  const draft = await call("POST", `/courses/${id}/rubrics`, versionSchema, formOf(files));
  const { rubricId, number, publishedAt, url } = flags.publish
    ? await call("POST", `/courses/${id}/rubrics/${draft.id}/publish`, versionSchema)
    : draft;
  console.log(`${rubricId}, version ${number}, is ${publishedAt ? "published" : "a draft"}: ${url}`);
}
