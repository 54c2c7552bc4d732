import type { Limits } from "../package/index.ts";
import type { PlainFile } from "./listing.ts";
import { bytesInMb } from "./refusal.ts";
import type { SubmissionFile } from "./submission.ts";
import { decodeText } from "./text.ts";

export const WEB_SOURCE = /\.(html?|m?js|css)$/i;
const LIBRARY = /(^|\/)(p5|jquery|phaser|pixi|three|bootstrap|howler|matter|kaboom)[^/]*\.js$|\.min\.js$/i;

/** Whether a script is somebody else's, by its name. */
export function isWebLibrary(path: string): boolean {
  return LIBRARY.test(path);
}

export function isPageWithScript({ path, bytes }: PlainFile): boolean {
  return /\.html?$/i.test(path) && /<script\b|\bon(click|load|keydown)=/i.test(decodeText(bytes));
}

/**
 * Gives a web game's pages, scripts and style sheets their text. Their bytes stay, since a browser decodes them itself.
 * Beside Python or Java they are more likely a manual, and one over the limit for source is a library.
 */
export function withWebSources(files: SubmissionFile[], limits: Limits): SubmissionFile[] {
  const hasScript = (file: SubmissionFile) => /\.m?js$/i.test(file.path) || isPageWithScript(file);
  if (files.some(({ text }) => text !== undefined) || !files.some(hasScript)) return files;
  const isSource = ({ path, bytes }: SubmissionFile) =>
    WEB_SOURCE.test(path) && bytes.length <= limits.sourceFileMb * bytesInMb;
  return files.map((file) => (isSource(file) ? { ...file, text: decodeText(file.bytes) } : file));
}
