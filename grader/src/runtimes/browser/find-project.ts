import { posix } from "node:path";
import type { Submission, SubmissionFile } from "../../intake/submission.ts";
import { isPageWithScript } from "../../intake/web-files.ts";
import { PlaymarkError } from "../../package/index.ts";
import { doubtAboutEntry, isLaterWorkThan, lettersAndDigits, type Work } from "../file-versions.ts";
import { narrow } from "../narrow.ts";
import type { Project } from "../runtime.ts";
import { NEEDS_COMPILING, PAGE } from "./addresses.ts";
import { type FilesByPath, textOf, withReferences } from "./own-files.ts";
import { findMissingPackage, importsPackages } from "./packages.ts";
import { findMainModule, findSketch, hasBuild } from "./unlinked-scripts.ts";

interface Candidate extends Work {
  /** The page, and the scripts and pages that it leads to. */
  sources: SubmissionFile[];
  /** Set where the page has no code of its own: the module that a build would add to it. */
  mainModule?: string;
}

const NOT_THE_GAME = /(^|\/)(tests?|coverage|htmlcov|javadoc|apidocs)\//i;
const BUILT = /(^|\/)(dist|build)\//;
/** What only a bundler can run: a component of Vue or Svelte, and modules that are required. */
const COMPONENT = /\.(vue|svelte)["']/;
const REQUIRES = /\brequire\(["']/;
/** A module of this name is hardly ever anything but the start of a build. */
const USUAL_MAIN = /\/(index|main)\.\w+$/;
const INLINE_SCRIPT = /<script\b[^>]{0,200}>\s*[^\s<]/i;
const WEB_FILE = /\.(html?|[cm]?js|[jt]sx?|vue|svelte|php|ejs)$/i;
const BUILD_ADVICE = 'Run "npm run build", and hand in the dist or build folder with the rest.';

function needsBuild({ code, mainModule }: Candidate): boolean {
  return findMissingPackage(code) !== undefined || COMPONENT.test(code) || (!!mainModule && REQUIRES.test(code));
}

function candidateOf(page: SubmissionFile, files: FilesByPath, likelyMain: SubmissionFile | undefined): Candidate {
  const linked = withReferences([page], files);
  const hasCode = linked.some((file) => !PAGE.test(file.path) || INLINE_SCRIPT.test(textOf(file)));
  const mainModule = hasCode ? undefined : likelyMain;
  const sources = mainModule ? withReferences([page, mainModule], files) : linked;
  return { path: page.path, sources, code: sources.map(textOf).join("\n"), mainModule: mainModule?.path };
}

/** Says what to hand in, where no page has a script. */
function refusalOf(files: SubmissionFile[]): PlaymarkError {
  const message = "There is no web page (.html) with a script here. Hand in the page together with its scripts.";
  const has = (kind: RegExp): boolean => files.some(({ path }) => kind.test(path));
  if (has(/\.(py|java)$/)) return new PlaymarkError("submission", "other-runtime", message);
  if (!has(WEB_FILE)) return new PlaymarkError("submission", "no-entry", message);
  if (has(/\.(php|ejs)$/i)) {
    const advice = "The game's page needs a server, and the grader runs none. Hand in the page as an .html file.";
    return new PlaymarkError("submission", "needs-server", advice);
  }
  return hasBuild(files)
    ? new PlaymarkError("submission", "needs-build", `This project can only be run after a build. ${BUILD_ADVICE}`)
    : new PlaymarkError("submission", "no-page", message);
}

function findSketchProject(files: SubmissionFile[]): Project {
  const sources = findSketch(files).map(({ path }) => path);
  const [entry] = sources;
  if (!entry) throw refusalOf(files);
  return { entry, sources, remarks: [`No page was handed in, so ${entry} was run as a p5.js sketch.`] };
}

/** Finds what starts the game, and the student's own scripts. The entry is a page, or a script that no page loads. */
export function findProject({ files }: Submission, hint = "index.html", title = ""): Project {
  const pages = files.filter(({ path }) => PAGE.test(path) && !NOT_THE_GAME.test(path));
  const byPath = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  const likelyMain = findMainModule(files);
  const candidates = pages
    .slice(0, 50)
    .map((page) => candidateOf(page, byPath, likelyMain))
    .filter(({ sources, mainModule }) => mainModule || sources.some(isPageWithScript));
  if (candidates.length === 0) return findSketchProject(files);
  const best = narrow(candidates, [
    (candidate) => !needsBuild(candidate),
    ({ mainModule }) => !mainModule,
    // What was built is safer to play than what Playmark compiles itself.
    ({ sources, code }) => !sources.some(({ path }) => NEEDS_COMPILING.test(path)) && !importsPackages(code),
    ({ path }) => !BUILT.test(path),
    ({ path }) => posix.basename(path).toLowerCase() === posix.basename(hint).toLowerCase(),
    ({ path }) => -path.split("/").length,
    ({ path, code }) => lettersAndDigits(path + code).includes(lettersAndDigits(title)),
    ({ sources }) => sources.length,
  ]);
  const [chosen, other] = best.toSorted((a, b) => b.code.length - a.code.length) as [Candidate, Candidate?];
  if (needsBuild(chosen)) {
    const missing = findMissingPackage(chosen.code);
    const reason = missing ? `, since it imports the package ${missing}` : "";
    const message = `${chosen.path} can only be run after a build${reason}. ${BUILD_ADVICE}`;
    throw new PlaymarkError("submission", "needs-build", message);
  }
  const sources = chosen.sources.map(({ path }) => path);
  if (chosen.mainModule) {
    const note = `The project was not built, so ${chosen.mainModule} was run as it is, in ${chosen.path}.`;
    const isUsual = USUAL_MAIN.test(chosen.mainModule);
    return { entry: chosen.mainModule, sources, ...(isUsual ? { remarks: [note] } : { doubt: note }) };
  }
  // Pages that lead to each other are one game.
  const rival = sources.some((path) => path === other?.path) ? undefined : other;
  if (rival && !isLaterWorkThan(chosen, rival)) {
    const message = `Both ${chosen.path} and ${rival.path} could start the game. Hand in only one, or name the right one ${hint}.`;
    throw new PlaymarkError("submission", "two-entries", message);
  }
  return {
    entry: chosen.path,
    sources,
    ...(rival && { doubt: doubtAboutEntry(chosen.path, rival.path) }),
  };
}
