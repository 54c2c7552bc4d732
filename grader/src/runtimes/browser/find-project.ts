import { posix } from "node:path";
import type { Submission, SubmissionFile } from "../../intake/submission.ts";
import { isPageWithScript, isWebLibrary } from "../../intake/web-files.ts";
import { PlaymarkError } from "../../package/index.ts";
import { doubtAboutEntry, isLaterWorkThan, lettersAndDigits, type Work } from "../file-versions.ts";
import { narrow } from "../narrow.ts";
import type { Project } from "../runtime.ts";

interface Candidate extends Work {
  /** The page, and the scripts and pages that it leads to. */
  sources: SubmissionFile[];
}

const NOT_THE_GAME = /(^|\/)(tests?|coverage|htmlcov|javadoc|apidocs)\//i;
const BUILT = /(^|\/)(dist|build)\//;
/** A quoted name of a script or a page: in a tag, an import or a jump. */
const REFERENCE = /["'`=]([^"'`<>=?#\n]{1,300}?\.(?:m?js|html?))(?=["'`?#\s>])/gi;
/** What a page holds that only a bundler can run. */
const NEEDS_BUILD = /<script[^>]{0,200}\.(?:tsx?|jsx)["']|^import\b[^"'\n]{0,200}["'][\w@][^:"'\n]{0,100}["']/m;

const textOf = ({ text, bytes }: SubmissionFile): string => text ?? Buffer.from(bytes).toString();

function withReferences(page: SubmissionFile, files: Map<string, SubmissionFile>): SubmissionFile[] {
  const reached = new Set([page]);
  // A set's iterator also visits what is added on the way.
  for (const file of reached) {
    for (const [, name = ""] of textOf(file).matchAll(REFERENCE)) {
      const paths = [posix.dirname(file.path), posix.dirname(page.path), ""].map((folder) =>
        posix.join(folder, `./${name}`),
      );
      const found = paths.map((path) => files.get(path.toLowerCase())).find(Boolean);
      if (found && !isWebLibrary(found.path)) reached.add(found);
    }
  }
  return [...reached];
}

function needsBuild({ code }: Candidate): boolean {
  return NEEDS_BUILD.test(code) && !code.includes("importmap");
}

/** Finds the page that starts the game, and the student's own scripts. */
export function findProject({ files }: Submission, hint = "index.html", title = ""): Project {
  const pages = files.filter(({ path }) => /\.html?$/i.test(path) && !NOT_THE_GAME.test(path));
  if (!pages.some(isPageWithScript)) {
    const isOther = files.some(({ path }) => /\.(py|java)$/.test(path));
    const message = "There is no web page (.html) with a script here. Hand in the page together with its scripts.";
    throw new PlaymarkError("submission", isOther ? "other-runtime" : "no-entry", message);
  }
  const byPath = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  const candidates = pages.slice(0, 50).map((page) => {
    const sources = withReferences(page, byPath);
    return { path: page.path, sources, code: sources.map(textOf).join("\n") };
  });
  const best = narrow(candidates, [
    ({ sources }) => sources.some(isPageWithScript),
    (candidate) => !needsBuild(candidate),
    ({ path }) => !BUILT.test(path),
    ({ path }) => posix.basename(path).toLowerCase() === posix.basename(hint).toLowerCase(),
    ({ path }) => -path.split("/").length,
    ({ path, code }) => lettersAndDigits(path + code).includes(lettersAndDigits(title)),
    ({ sources }) => sources.length,
  ]);
  const [chosen, other] = best.toSorted((a, b) => b.code.length - a.code.length) as [Candidate, Candidate?];
  if (needsBuild(chosen)) {
    const message = `${chosen.path} can only be run after a build. Run "npm run build", and hand in the dist folder with the rest.`;
    throw new PlaymarkError("submission", "needs-build", message);
  }
  // Pages that lead to each other are one game.
  const rival = chosen.sources.some(({ path }) => path === other?.path) ? undefined : other;
  if (rival && !isLaterWorkThan(chosen, rival)) {
    const message = `Both ${chosen.path} and ${rival.path} could start the game. Hand in only one, or name the right one ${hint}.`;
    throw new PlaymarkError("submission", "two-entries", message);
  }
  return {
    entry: chosen.path,
    sources: chosen.sources.map(({ path }) => path),
    ...(rival && { doubt: doubtAboutEntry(chosen.path, rival.path) }),
  };
}
