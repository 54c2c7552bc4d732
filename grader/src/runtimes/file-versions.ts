import { posix } from "node:path";

// Students keep earlier versions and small experiments beside their game.

const COPY_SUFFIX = /(copy|c[oó]pia|copie|kopi[ae]|kopya|копия|副本|final|new|old|fixed|v\d+)+$/;
/** A later version has kept at least this share of an earlier one's lines. */
const KEPT_SHARE = 0.6;
/** A game is at least this many times as long as an experiment. */
const LONGER_BY = 2.5;
/** Shorter programs have most of their lines in common whatever they do. */
const FEWEST_LINES = 20;

export interface Work {
  path: string;
  code: string;
}

export const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** Without letter case, separators, the extension, or a browser's ` (1)`. */
export function plainName(path: string): string {
  return lettersAndDigits(posix.basename(path).replace(/( ?\(\d+\))?\.pyw?$/i, ""));
}

/** The name that the versions of one file share, as `game.py` and `game_v2.py` do. */
export const stemOf = (path: string): string => plainName(path).replace(COPY_SUFFIX, "");

/** The 2 of `game_v2.py`, and 0 for a name with no such number. */
export const versionNumberOf = (path: string): number => Number(/v(\d+)$/.exec(plainName(path))?.[1] ?? 0);

function linesOf(code: string): Set<string> {
  return new Set(code.split("\n").flatMap((line) => line.replace(/\s/g, "") || []));
}

/** Whether the shorter program is an earlier version of the longer one, or a mere experiment beside it. */
export function isLaterWorkThan(longer: Work, shorter: Work): boolean {
  const unnumbered = ({ path }: Work): string => stemOf(path).replace(/(?<=\p{L})\d+$/u, "");
  if (unnumbered(longer) === unnumbered(shorter)) return true;
  const [lines, earlier] = [linesOf(longer.code), linesOf(shorter.code)];
  const kept = [...earlier].filter((line) => lines.has(line)).length;
  const isMuchLonger = lines.size >= earlier.size * LONGER_BY;
  return lines.size >= FEWEST_LINES && (isMuchLonger || kept >= earlier.size * KEPT_SHARE);
}

export function doubtAboutEntry(played: string, rival: string): string {
  return `${played} was played, but ${rival} may be the version to grade.`;
}
