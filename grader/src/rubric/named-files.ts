import { posix } from "node:path";
import { decodeText } from "../intake/index.ts";
import type { Limits } from "../package/index.ts";
import { type Path, type Problem, problemsError, quote } from "./form/problem.ts";
import type { RubricForm } from "./form/rubric-form.ts";
import type { OpenedSource } from "./open-source.ts";
import type { Rubric } from "./rubric.ts";
import { importCandidates, relativeImportsOf } from "./script-source.ts";
import { refuseLargeRubric } from "./shelf.ts";

export interface NamedFiles {
  paths: Pick<Rubric, "scripts" | "starter" | "starterFingerprints" | "reference">;
  files: Map<string, Uint8Array>;
  /** The text of the scripts and of all that they import. */
  modules: Map<string, string>;
  problems: Problem[];
}

/** Reads the files that a rubric names, and no others: it is then the same rubric as a file, a folder or a zip. */
export async function readNamedFiles(form: RubricForm, source: OpenedSource, limits: Limits): Promise<NamedFiles> {
  const files = new Map<string, Uint8Array>();
  const modules = new Map<string, string>();
  const problems: Problem[] = [];
  let sizeBytes = Buffer.byteLength(source.text);

  async function take(path: string, kind: "file" | "file or folder"): Promise<boolean> {
    if (/^(\.\.?(\/|$)|\/)|\0/.test(path)) return false;
    const found = (await source.shelf(path)).filter((file) => kind !== "file" || file.path === path);
    for (const file of found.filter((file) => !files.has(file.path))) {
      sizeBytes += file.size;
      refuseLargeRubric(`${source.name} with ${path}`, sizeBytes, limits);
      files.set(file.path, await file.read());
    }
    return found.length > 0;
  }

  async function named(written: string | undefined, at: Path, kind: "file" | "file or folder") {
    if (written === undefined) return undefined;
    const path = posix.normalize(written.replaceAll("\\", "/")).replace(/\/$/, "");
    if (await take(path, kind)) return path;
    const advice = "It must lie inside the rubric's folder, and be zipped with it for an upload.";
    problems.push({ path: at, message: `there is no ${kind} ${quote(written)}. ${advice}` });
    return undefined;
  }

  async function takeModule(path: string): Promise<void> {
    if (modules.has(path)) return;
    const text = decodeText(files.get(path) ?? new Uint8Array());
    modules.set(path, text);
    files.set(path, Buffer.from(text));
    for (const { specifier, line } of relativeImportsOf(text)) {
      let imported: string | undefined;
      for (const candidate of importCandidates(path, specifier)) {
        imported ??= (await take(candidate, "file")) ? candidate : undefined;
      }
      if (!imported) throw problemsError(path, [{ line, message: `the rubric has no file ${quote(specifier)}.` }]);
      await takeModule(imported);
    }
  }

  const scripts = new Set<string>();
  for (const [index, written] of form.scripts.entries()) {
    const path = await named(written, ["scripts", index], "file");
    if (path === undefined) continue;
    scripts.add(path);
    await takeModule(path);
  }
  const paths = {
    scripts: [...scripts],
    starter: await named(form.starter, ["starter"], "file or folder"),
    starterFingerprints: await named(form.starterFingerprints, ["starterFingerprints"], "file"),
    reference: await named(form.reference, ["reference"], "file or folder"),
  };
  return { paths, files, modules, problems };
}
