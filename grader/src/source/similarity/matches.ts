import type { Fragment } from "@dodona/dolos-core";
import { type TokenPlace, type Work, winnowing } from "./work.ts";

export interface CodeRegion {
  file: string;
  line: number;
  endLine: number;
}

export interface Match {
  left: CodeRegion;
  right: CodeRegion;
}

const mostMatches = 100;

/** The longest fragments that don't lie within a longer one, cut where either side passes into another file. */
export function matchesOf(fragments: Fragment[], left: Work, right: Work): Match[] {
  const spans = fragments.map(({ pairs }) => {
    const [first, last] = [pairs[0], pairs.at(-1)];
    return {
      from: first?.left.start ?? 0,
      to: last?.left.stop ?? 0,
      shift: (first?.right.start ?? 0) - (first?.left.start ?? 0),
    };
  });
  const taken = { left: new Set<number>(), right: new Set<number>() };
  const matches: (Match & { at: number })[] = [];
  for (const { from, to, shift } of spans.sort((a, b) => b.to - b.from - (a.to - a.from)).slice(0, mostMatches)) {
    const free = Array.from({ length: to - from + 1 }, (_, step) => from + step).filter(
      (at) => !taken.left.has(at) && !taken.right.has(at + shift),
    );
    if (free.length < winnowing.runLength / 2) continue;
    let open: (typeof matches)[number] | undefined;
    for (const at of free) {
      const [here, there] = [left.places[at], right.places[at + shift]];
      if (!here || !there) continue;
      taken.left.add(at);
      taken.right.add(at + shift);
      if (!open || !continues(open.left, here) || !continues(open.right, there)) {
        open = { at, left: { ...here, endLine: here.line }, right: { ...there, endLine: there.line } };
        matches.push(open);
      }
      [open.left.endLine, open.right.endLine] = [here.line, there.line];
    }
  }
  return matches.sort((a, b) => a.at - b.at).map((match) => ({ left: match.left, right: match.right }));
}

/** A longer gap is starter code or a long comment, which a view should not mark. */
const longestGapLines = 6;

function continues(region: CodeRegion, { file, line }: TokenPlace): boolean {
  return region.file === file && line - region.endLine <= longestGapLines;
}
