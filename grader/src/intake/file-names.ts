import type { SubmissionFile } from "./submission.ts";

// What browsers, file managers and editors that hide extensions add: `Game (1).py`, `Game.py.txt`, `Game.py (2).py`.
const copyMark = String.raw`(?: ?\(\d+\))*`;
const sourceName = new RegExp(
  String.raw`^(.*?[^/])${copyMark}\.(py|java)w?(?:${copyMark}\.\2)?(?:${copyMark}\.(?:txt|rtf))?${copyMark}$`,
  "i",
);

/** The path that a source file had before other programs added to its name. Undefined for any other file. */
export function findSourcePath(path: string): string | undefined {
  const [, stem, extension] = sourceName.exec(path) ?? [];
  return extension && `${stem}.${extension.toLowerCase()}`;
}

/** How many folders wrap all of `paths`. */
function wrappingDepth(paths: string[]): number {
  const [first = [], ...others] = paths.map((path) => path.split("/").slice(0, -1));
  const depth = first.findIndex((name, at) => others.some((folders) => folders[at] !== name));
  return depth < 0 ? first.length : depth;
}

/** `files` without the folders that wrap them all, short of any that the code itself relies on. */
export function withoutWrappingFolders<File extends SubmissionFile>(files: File[]): File[] {
  const wrappers = files[0]?.path.split("/").slice(0, wrappingDepth(files.map(({ path }) => path))) ?? [];
  const needed = wrappers.findIndex((name, depth) => name === "src" || isPackage(name, depth, files));
  const depth = needed < 0 ? wrappers.length : needed;
  return files.map((file) => ({ ...file, path: file.path.split("/").slice(depth).join("/") }));
}

function isPackage(folder: string, depth: number, files: SubmissionFile[]): boolean {
  if (!/^\w+$/.test(folder)) return false;
  // `import game` in game/main.py means game/game.py or game/game/, if there is one.
  const inside = (file: SubmissionFile) => file.path.split("/").slice(depth + 1);
  if (files.some((file) => inside(file).some((name) => name === folder || name === `${folder}.py`))) return false;
  const python = new RegExp(String.raw`^[ \t]*(?:(?:from|import) +${folder}\.|from +\.\w* +import)`, "m");
  const java = new RegExp(String.raw`^[ \t]*package +${folder}[.;]`, "m");
  return files.some(({ path, text = "" }) => (path.endsWith(".py") ? python : java).test(text));
}
