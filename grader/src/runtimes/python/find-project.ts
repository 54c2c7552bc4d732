import { posix } from "node:path";
import type { Submission } from "../../intake/submission.ts";
import { PlaymarkError } from "../../package/index.ts";
import { isLaterWorkThan, lettersAndDigits, plainName, stemOf, versionNumberOf, type Work } from "../file-versions.ts";
import { narrow } from "../narrow.ts";
import type { Project } from "../runtime.ts";
import { type GameLibrary, libraryOf, type PythonModule, readModules, withImports } from "./modules.ts";

const TEST_PATH = /(^|\/)(tests?\/|(test_[^/]*|[^/]*_tests?|tests?|conftest|setup)\.py$)/i;
const LEARNING_PACKAGES = ["torch", "tensorflow", "keras", "neat", "gym", "gymnasium"];
const STARTS_PROGRAM = /\b(?:system|startfile|Popen|subprocess\.\w+)[ \t]*\([^\n]{0,200}\.pyw?\b/;
const USUAL_NAME = /^(main|game|app|run|play|start)$/;
/** A statement at the margin that does something when the file is run. */
const ACTION = /^(?!(?:def|class|import|from|async)\b)(?:(?:while|for|if|try|with)\b|[\p{L}_][^\n(]*\()/mu;
const GAME_LOOP = /\bwhile\b|\b(?:mainloop|exitonclick|done|ontimer|input|go)[ \t]*\(|^def draw\(/m;
const TAKES_INPUT = /\b(?:onkey\w*|on(?:screen)?click|bind\w*|KEYDOWN|MOUSEBUTTON\w+|get_pressed|(?:text|num)?input)\b/;
const MAIN_GUARD = /^if __name__ ?==/m;
const FEWEST_GAMES_OF_A_HUB = 3;
const NAMED_IN_MESSAGE = 5;
const MAX_COMPARED = 50;

interface Candidate {
  module: PythonModule;
  sources: PythonModule[];
  library: GameLibrary | undefined;
}

const codeOf = ({ sources }: Candidate): string => sources.map(({ code }) => code).join("\n");

const workOf = (candidate: Candidate): Work => ({ path: candidate.module.path, code: codeOf(candidate) });

const takesInput = ({ sources }: Candidate): boolean => sources.some(({ code }) => TAKES_INPUT.test(code));

const usesTestLibrary = ({ packages }: PythonModule): boolean => packages.has("pytest") || packages.has("unittest");

const isTest = (module: PythonModule): boolean => TEST_PATH.test(module.path) || usesTestLibrary(module);

/** A student may go on with the work in a copy such as `game_test.py`, which is then no test. */
const isGameNamedAsTest = (module: PythonModule): boolean => !usesTestLibrary(module) && TAKES_INPUT.test(module.code);

/** A menu that starts the game as another program. The game itself may start the menu again, and takes keys. */
function isLauncher({ text, code }: PythonModule): boolean {
  return STARTS_PROGRAM.test(text) && !/\b(K_(UP|LEFT|SPACE|w|a)|onkey\w*)\b/.test(code);
}

const runsAlone = ({ text, code }: PythonModule): boolean =>
  MAIN_GUARD.test(text) && GAME_LOOP.test(code) && TAKES_INPUT.test(code);

/** A menu of several games that each run by themselves, one of which is named for the assignment. */
function isHub({ imports }: PythonModule, title: string): boolean {
  const games = imports.filter(runsAlone);
  return games.length >= FEWEST_GAMES_OF_A_HUB && games.some(({ path }) => plainName(path) === plainName(title));
}

/** How well the file's name fits the assignment's. An LMS puts a name and numbers before it, or a count after it. */
function nameFit(path: string, hint: string | undefined): number {
  if (!hint) return 0;
  if (path === hint) return 3;
  if (plainName(path) === plainName(hint)) return 2;
  return plainName(path).replace(/\d+$/, "").endsWith(plainName(hint)) ? 1 : 0;
}

/** A menu or an end screen may import the main file in turn, which doesn't make that file a part of it. */
function findImported(candidates: Candidate[], title: string): Set<PythonModule> {
  const reach = new Map(candidates.map(({ module, sources }) => [module, new Set(sources)]));
  const importers = candidates.map(({ module }) => module).filter((module) => !isTest(module) && !isHub(module, title));
  return new Set(importers.flatMap((module) => module.imports.filter((other) => !reach.get(other)?.has(module))));
}

/** The names of the Python files that a README speaks of. */
function namedInReadme({ files }: Submission): Set<string> {
  const readme = files.find(({ path }) => /^readme(\.\w+)?$/i.test(path));
  const words = Buffer.from(readme?.bytes ?? [])
    .toString()
    .split(/[^\p{L}\w.-]+/u);
  return new Set(words.filter((word) => /\.py\.?$/.test(word)).map((word) => plainName(word.replace(/\.$/, ""))));
}

/** The files that start a game of their own, in any library. */
function findGames(
  modules: PythonModule[],
  library: GameLibrary,
  hint: string | undefined,
  title: string,
): Candidate[] {
  const candidates = modules.map((module) => {
    const sources = withImports(module);
    return { module, sources, library: libraryOf(sources) };
  });
  const imported = findImported(candidates, title);
  return narrow(candidates, [
    (candidate) => candidate.library !== undefined,
    // Beside a game in another library, a tkinter file is a launcher or a tool.
    (candidate) => candidate.library !== "tkinter" || library === "tkinter",
    ({ module }) => !isTest(module) || isGameNamedAsTest(module),
    // A program that trains a computer player imports the game, which a person starts by itself.
    ({ sources }) => !sources.some(({ packages }) => LEARNING_PACKAGES.some((name) => packages.has(name))),
    ({ module }) => (ACTION.test(module.code) || !imported.has(module) ? nameFit(module.path, hint) : 0),
    ({ module }) => ACTION.test(module.code),
    ({ sources }) => sources.some(({ code }) => GAME_LOOP.test(code)),
    ({ module }) => !imported.has(module),
  ]);
}

/** The games that have the rubric's title in a file's name or text. */
function withTitle(games: Candidate[], title: string): Set<Candidate> {
  const word = lettersAndDigits(title);
  const modules = new Set(games.length > 1 ? games.flatMap(({ sources }) => sources) : []);
  const titled = new Set([...modules].filter(({ path, text }) => lettersAndDigits(path + text).includes(word)));
  return new Set(games.filter(({ sources }) => sources.some((module) => titled.has(module))));
}

/** The likeliest of several games, the one with the highest version number or the most code first. */
function likeliestOf(games: Candidate[], inReadme: Set<string>, title: string): Candidate[] {
  const best = narrow(games, [
    ({ module }) => !isTest(module),
    ({ module }) => !isLauncher(module) && !isHub(module, title),
    ({ module }) => -module.path.split("/").length,
    ({ module }) => plainName(module.path) === "main",
    ({ module }) => USUAL_NAME.test(plainName(module.path)),
    ({ module }) => plainName(module.path) === plainName(title),
    takesInput,
    ({ module }) => inReadme.has(plainName(module.path)),
    ({ sources }) => sources.length,
  ]);
  const areVersions = new Set(best.map(({ module }) => stemOf(module.path))).size === 1;
  const numberOf = ({ module }: Candidate): number => (areVersions ? versionNumberOf(module.path) : 0);
  const lengths = new Map(best.map((candidate) => [candidate, codeOf(candidate).length]));
  return best.toSorted((a, b) => numberOf(b) - numberOf(a) || (lengths.get(b) ?? 0) - (lengths.get(a) ?? 0));
}

/** Whether a game is more than a drawing, an experiment or an earlier version of the chosen one. */
function isWorkOfItsOwn(game: Candidate, chosen: Candidate): boolean {
  if (!takesInput(game) || game.sources.includes(chosen.module)) return false;
  return codeOf(game).length > codeOf(chosen).length || !isLaterWorkThan(workOf(chosen), workOf(game));
}

export function findProject(submission: Submission, library: GameLibrary, hint?: string, title = ""): Project {
  const modules = readModules(submission.files);
  const [allGames, inReadme] = [findGames(modules, library, hint, title), namedInReadme(submission)];
  const likeliest = (games: Candidate[]): Candidate[] => likeliestOf(games, inReadme, title);
  const titled = withTitle(allGames, title);
  const hasTitle = (game: Candidate): boolean => titled.has(game);
  const isInLibrary = (game: Candidate): boolean => game.library === library;
  const best = likeliest(narrow(allGames, [isInLibrary, ({ module }) => !isTest(module), hasTitle]));
  const [chosen] = best;
  if (!chosen) {
    throw new PlaymarkError("submission", "no-entry", "There is no Python file (.py) in this submission.");
  }
  if (chosen.library && chosen.library !== library) {
    const message = `${chosen.module.path} is a ${chosen.library} game, and this assignment is for ${library}.`;
    throw new PlaymarkError("submission", "other-runtime", message);
  }
  const other = best.find((candidate) => codeOf(candidate) !== codeOf(chosen));
  // Two games that both name the assignment are two tries at it, however little they share.
  const areTries = title !== "" && hasTitle(chosen);
  if (other && !areTries && !isLaterWorkThan(workOf(chosen), workOf(other))) throw twoEntries(best, hint);
  // Three signs point to a game: the rubric's title, a usual name, and the work in it. Where one points elsewhere,
  // the choice is in doubt.
  const namesakes = narrow(allGames, [hasTitle, isInLibrary]);
  const byName = likeliest(narrow(allGames, [isInLibrary]));
  const rival = [
    ...likeliest(namesakes),
    ...(byName.length === 1 ? byName : []),
    ...namesakes.slice(0, MAX_COMPARED).filter((game) => isWorkOfItsOwn(game, chosen)),
  ].find((game) => codeOf(game) !== codeOf(chosen));
  const maySuitOtherRuntime = !namesakes.some(isInLibrary) || isTest(chosen.module);
  return {
    entry: chosen.module.path,
    sources: chosen.sources.map(({ path }) => path),
    remarks: remarksOnCopies(chosen.sources, modules),
    ...(rival && { rival: rival.module.path }),
    ...(maySuitOtherRuntime && { isGuess: true }),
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
  const names = candidates
    .map(({ module }) => module.path)
    .sort()
    .slice(0, NAMED_IN_MESSAGE);
  if (candidates.length > names.length) names.push(`${candidates.length - names.length} more`);
  return new PlaymarkError(
    "submission",
    "two-entries",
    `More than one file could start the game: ${names.join(", ")}. Hand in only one, or name the right one ${hint}.`,
  );
}
