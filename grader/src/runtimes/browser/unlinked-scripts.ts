// Scripts that no page loads, because a bundler or the p5.js editor would see to that.
import { posix } from "node:path";
import type { SubmissionFile } from "../../intake/submission.ts";
import { isWebLibrary } from "../../intake/web-files.ts";
import { textOf } from "./own-files.ts";

const BUILD_FILE = /(^|\/)(package\.json|tsconfig\.json|webpack[\w.]*\.[cm]?js)$/i;
const MAIN_NAMES = ["index", "main", "app", "game", "script"];
const SKETCH = /\bfunction\s+draw\s*\(/;
const SKETCH_CANVAS = /\bcreateCanvas\s*\(/;

const isScript = ({ path }: SubmissionFile): boolean => /\.(m?js|[jt]sx|ts)$/i.test(path) && !isWebLibrary(path);

export const hasBuild = (files: SubmissionFile[]): boolean => files.some(({ path }) => BUILD_FILE.test(path));

/** The module that a project's build would most likely start from. */
export function findMainModule(files: SubmissionFile[]): SubmissionFile | undefined {
  if (!hasBuild(files)) return undefined;
  const modules = files
    .filter((file) => isScript(file) && /(^|\/)src\//.test(file.path))
    .sort((a, b) => a.path.split("/").length - b.path.split("/").length);
  return MAIN_NAMES.flatMap((name) => modules.filter(({ path }) => posix.parse(path).name === name))[0];
}

/** The scripts of a p5.js sketch that came with no page: the one that makes the canvas, and then those beside it. */
export function findSketch(files: SubmissionFile[]): SubmissionFile[] {
  const scripts = files.filter(isScript);
  const [sketch, another] = scripts.filter((file) => SKETCH.test(textOf(file)) && SKETCH_CANVAS.test(textOf(file)));
  if (!sketch || another) return [];
  const isBeside = (file: SubmissionFile) => file !== sketch && posix.dirname(file.path) === posix.dirname(sketch.path);
  return [sketch, ...scripts.filter(isBeside)];
}
