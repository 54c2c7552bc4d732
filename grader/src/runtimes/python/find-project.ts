import { posix } from "node:path";
import type { Submission } from "../../intake/submission.ts";
import { PlaymarkError } from "../../package/index.ts";
import { narrow } from "../narrow.ts";
import type { Project } from "../runtime.ts";
import { type GameLibrary, libraryOf, type PythonModule, readModules, withImports } from "./modules.ts";

const TEST_PATH = /(^|\/)(tests?\/|(test_[^/]*|[^/]*_tests?|tests?|conftest|setup)\.py$)/i;
const USUAL_NAME = /^(main|game|app|run|play|start)$/;
/** A statement at the margin that does something when the file is run. */
const ACTION = /^(?!(?:def|class|import|from|async)\b)(?:(?:while|for|if|try|with)\b|[\p{L}_][^\n(]*\()/mu;
const GAME_LOOP = /\bwhile\b|\b(?:mainloop|exitonclick|done|ontimer|input|go)[ \t]*\(|^def draw\(/m;
const NAMED_IN_MESSAGE = 5;
const MAX_COMPARED = 50;
const COPY_SUFFIX = /(copy|c[oó]pia|copie|kopi[ae]|kopya|копия|副本|final|new|old|fixed|v\d+)+$/;

interface Candidate {
  module: PythonModule;
  sources: PythonModule[];
  library: GameLibrary | undefined;
}

/** Without letter case, separators, the extension, or a browser's ` (1)`. */
function plainName(path: string): string {
  return posix
    .basename(path)
    .toLowerCase()
    .replace(/( ?\(\d+\))?\.pyw?$/, "")
    .replace(/[^\p{L}\d]/gu, "");
}

/** The name that the versions of one file share, as `game.py` and `game_v2.py` do. */
const stemOf = (path: string): string => plainName(path).replace(COPY_SUFFIX, "");

const codeOf = ({ sources }: Candidate): string => sources.map(({ code }) => code).join("\n");

function isTest({ path, packages }: PythonModule): boolean {
  return TEST_PATH.test(path) || packages.has("pytest") || packages.has("unittest");
}

/** How well the file's name fits the assignment's. An LMS puts a name and numbers before it, or a count after it. */
function nameFit(path: string, hint: string | undefined): number {
  if (!hint) return 0;
  if (path === hint) return 3;
  if (plainName(path) === plainName(hint)) return 2;
  return plainName(path).replace(/\d+$/, "").endsWith(plainName(hint)) ? 1 : 0;
}

export function findProject(submission: Submission, library: GameLibrary, hint?: string, title?: string): Project {
  const modules = readModules(submission.files);
  const imported = new Set(modules.filter((module) => !isTest(module)).flatMap(({ imports }) => imports));
  const candidates = modules.map((module) => {
    const sources = withImports(module);
    return { module, sources, library: libraryOf(sources) };
  });
  const best = narrow(candidates, [
    (candidate) => candidate.library !== undefined,
    // Beside a game in another library, a tkinter file is a launcher or a tool.
    (candidate) => candidate.library !== "tkinter" || library === "tkinter",
    ({ module }) => !isTest(module),
    ({ module }) => (ACTION.test(module.code) || !imported.has(module) ? nameFit(module.path, hint) : 0),
    ({ module }) => ACTION.test(module.code),
    ({ sources }) => sources.some(({ code }) => GAME_LOOP.test(code)),
    ({ module }) => !imported.has(module),
    (candidate) => candidate.library === library,
    ({ module }) => -module.path.split("/").length,
    ({ module }) => plainName(module.path) === "main",
    ({ module }) => USUAL_NAME.test(plainName(module.path)),
    ({ sources }) => sources.length,
    ({ module }) => title !== undefined && plainName(module.path) === plainName(title),
  ]);
  const areVersions = new Set(best.map(({ module }) => stemOf(module.path))).size === 1;
  // A later version is seldom shorter than an earlier one.
  const [chosen] = areVersions ? narrow(best, [(candidate) => codeOf(candidate).length]) : best;
  if (!chosen) {
    throw new PlaymarkError("submission", "no-entry", "There is no Python file (.py) in this submission.");
  }
  if (chosen.library && chosen.library !== library) {
    const message = `${chosen.module.path} is a ${chosen.library} game, and this assignment is for ${library}.`;
    throw new PlaymarkError("submission", "other-runtime", message);
  }
  const other = best.find((candidate) => codeOf(candidate) !== codeOf(chosen));
  if (other && !areVersions) throw twoEntries(best, hint);
  return {
    entry: chosen.module.path,
    sources: chosen.sources.map(({ path }) => path),
    remarks: remarksOnCopies(chosen.sources, modules),
    ...(other && { doubt: `${chosen.module.path} was played, but ${other.module.path} may be the version to grade.` }),
    ...(!chosen.library && { isGuess: true }),
  };
}

/** A second download of a file is saved as `game (1).py`, and is often the newer one. */
function remarksOnCopies(played: PythonModule[], modules: PythonModule[]): string[] {
  const isCopyOf = (original: PythonModule, other: PythonModule) =>
    !played.includes(other) &&
    posix.dirname(other.path) === posix.dirname(original.path) &&
    stemOf(other.path) === stemOf(original.path);
  return played.slice(0, MAX_COMPARED).flatMap((original) => {
    const copies = modules.filter((other) => isCopyOf(original, other)).slice(0, NAMED_IN_MESSAGE);
    if (copies.length === 0) return [];
    const names = copies.map(({ path }) => path).join(" and ");
    return [`${original.path} was played, and not ${names}. If that is the wrong one, hand in only the right one.`];
  });
}

function twoEntries(candidates: Candidate[], hint = "main.py"): PlaymarkError {
  const names = candidates.slice(0, NAMED_IN_MESSAGE).map(({ module }) => module.path);
  if (candidates.length > names.length) names.push(`${candidates.length - names.length} more`);
  return new PlaymarkError(
    "submission",
    "two-entries",
    `More than one file could start the game: ${names.join(", ")}. Hand in only one, or name the right one ${hint}.`,
  );
}
