import { blankContent, contentOfRubric, type EditorContent, takeTable } from "@playmark/grader/editing";
import { findReference, type ImportedRubric, importRubric, type Rubric } from "@playmark/grader/rubric";
import { newId } from "../database/ids.ts";
import { invalid, Refusal, refusalOf } from "../input/refusal.ts";
import { type StoredUpload, storeUpload, uploadOf } from "../records/uploads.ts";
import type { Services } from "../services.ts";
import type { UploadedFile } from "../storage/uploaded-file.ts";
import { refuseIfInvalid } from "./edits.ts";
import { setSolution } from "./solution.ts";
import { contentOf, getRubric, updateCopy, type WorkingCopy, withContent } from "./working-copies.ts";

interface Materials {
  table?: ImportedRubric;
  solution?: StoredUpload;
}

/** Spreadsheets are listed so that they get the import's advice on saving them as CSV. */
const TABLE_FILE = /^(?!readme)[^/]+\.(csv|tsv|md|xlsx?|ods)$/i;
const CODE_FILE = /\.(py|java|js|html)$/i;

async function readTable(services: Services, { path, bytes }: UploadedFile, isAlone: boolean): Promise<ImportedRubric> {
  try {
    return await importRubric({ name: path, bytes }, services.settings.limits);
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal || isAlone) throw error;
    const advice = `If ${path} is part of the game, give the game as a folder or a zip.`;
    throw new Refusal(refusal.status, refusal.code, `${refusal.message}\n${advice}`);
  }
}

/** A table that lies in no folder is the marking table, unless the game names it. All else is the solution. */
export async function readMaterials(services: Services, files: UploadedFile[]): Promise<Materials> {
  const isNamedInCode = (name: string): boolean =>
    files.some(({ path, bytes }) => CODE_FILE.test(path) && Buffer.from(bytes).includes(name));
  const [table, second] = files.filter(({ path }) => TABLE_FILE.test(path) && !isNamedInCode(path));
  if (table && second) throw invalid("files", `Give one marking table: either ${table.path} or ${second.path}.`);
  const others = files.filter((file) => file !== table);
  return {
    table: table && (await readTable(services, table, others.length === 0)),
    solution: others.length > 0 ? await storeUpload(services, uploadOf(others)) : undefined,
  };
}

export async function addMaterials(services: Services, given: WorkingCopy, { table, solution }: Materials) {
  let copy = given;
  if (table) {
    copy = await updateCopy(services, copy, async (services, copy) => {
      await getRubric(services, copy);
      const content = takeTable(contentOf(copy), table.yaml);
      await refuseIfInvalid(services, copy, content);
      return { ...(await withContent(services, copy, content)), table_notes: JSON.stringify(table.notes) };
    });
  }
  return solution ? setSolution(services, copy, solution) : copy;
}

async function addCopy(services: Services, courseId: string, content: EditorContent, columns: Partial<WorkingCopy>) {
  return services.db
    .insertInto("working_copies")
    .values({
      id: newId(),
      course_id: courseId,
      title: "Untitled",
      revision: 0,
      content: JSON.stringify(content),
      history: "[]",
      awaits_view: 0,
      updated_at: services.clock.now(),
      ...columns,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function startFromFiles(services: Services, courseId: string, files: UploadedFile[], title?: string) {
  const materials = await readMaterials(services, files);
  const blank = await addCopy(services, courseId, blankContent(title), title ? { title } : {});
  const copy = await addMaterials(services, blank, materials);
  // Nobody wants to go back to the blank.
  return updateCopy(services, copy, async () => ({ history: "[]" }));
}

/** Copies a built-in rubric or a course's version. Its `reference`, if it has one, is the solution. */
export async function startFromRubric(services: Services, courseId: string, rubric: Rubric, versionId?: string) {
  const reference = findReference(rubric);
  const solution = reference && (await storeUpload(services, { ...reference, keepIfRejected: true }));
  const copy = await addCopy(services, courseId, contentOfRubric(rubric), {
    title: rubric.title.replaceAll("\0", ""),
    origin_digest: await services.rubrics.store(rubric),
    version_id: versionId,
  });
  return addMaterials(services, copy, { solution });
}
