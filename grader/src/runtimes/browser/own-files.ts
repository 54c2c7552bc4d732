import { posix } from "node:path";
import type { SubmissionFile } from "../../intake/submission.ts";
import { isWebLibrary } from "../../intake/web-files.ts";
import { pathsFromInnerFolders, pathsOfModule } from "./addresses.ts";

/** A submission's files by their paths in lower case. */
export type FilesByPath = Map<string, SubmissionFile>;

/** A quoted name of a script or a page: in a tag, an import or a jump. */
const REFERENCE = /["'`=]([^"'`<>=?#\n]{1,300}?\.(?:m?js|[jt]sx|ts|html?))(?=["'`?#\s>])/gi;
/** An import may leave out the file's ending. */
const IMPORT = /\b(?:from|import)[\s(]{0,4}["'](\.[^"'\n]{1,300})["']/g;
const CODE_FILE = /\.(m?js|[jt]sx|ts|html?)$/i;

export const textOf = ({ text, bytes }: SubmissionFile): string => text ?? Buffer.from(bytes).toString();

/** The given files, the first of which is the page, and the student's scripts and pages that they lead to. */
export function withReferences(starts: SubmissionFile[], files: FilesByPath): SubmissionFile[] {
  const reached = new Set(starts);
  const pageFolder = posix.dirname(starts[0]?.path ?? "");
  // A set's iterator also visits what is added on the way.
  for (const file of reached) {
    const text = textOf(file);
    for (const [, name = ""] of [...text.matchAll(REFERENCE), ...text.matchAll(IMPORT)]) {
      const inFolders = [posix.dirname(file.path), pageFolder, ""].map((folder) => posix.join(folder, `./${name}`));
      const paths = [...inFolders.flatMap((path) => [path, ...pathsOfModule(path)]), ...pathsFromInnerFolders(name)];
      const found = paths.map((path) => files.get(path.toLowerCase())).find(Boolean);
      if (found && CODE_FILE.test(found.path) && !isWebLibrary(found.path)) reached.add(found);
    }
  }
  return [...reached];
}
