import { setImmediate as nextTurn } from "node:timers/promises";
import { FingerprintIndex } from "@dodona/dolos-core";
import { type StarterSource, starterOf } from "../starter/starter.ts";
import { type Match, matchesOf } from "./matches.ts";
import type { OwnCode } from "./own-code.ts";
import { type ComparedWork, readWork, touchesGap, type Work, winnowing } from "./work.ts";

export interface SimilarPair {
  left: string;
  right: string;
  /** From 0 to 1: the share of the two students' own code that matches. */
  similarity: number;
  /** The stretches that match, in the order of the left work. */
  matches: Match[];
}

const least = {
  sharedPrints: 8,
  /** A few lines are alike by chance, so less code than this is scored as if there were this much. */
  prints: 40,
  /** What half of the class has is the obvious way, or came from the teacher. It takes this many to tell. */
  worksForCommon: 8,
};
const mostRepeats = 12;

/**
 * Ranks the pairs of a class by how much code they share, the most alike first. Names, comments, layout, the order of
 * functions and the starter code of `rubric` make no difference. It yields to the event loop as it goes.
 */
export async function rankSimilar(
  compared: Iterable<ComparedWork> | AsyncIterable<ComparedWork>,
  { rubric = { files: [] }, maxPairs = 100 }: { rubric?: StarterSource; maxPairs?: number } = {},
): Promise<SimilarPair[]> {
  const starter = await starterOf(rubric);
  const index = new FingerprintIndex(winnowing.runLength, winnowing.window);
  const known = new Map<string, OwnCode>();
  const works: Work[] = [];
  for await (const one of compared) {
    const work = await readWork(one, starter, known);
    index.addFiles([work.tokenized]);
    works.push(work);
    await nextTurn();
  }
  const pairs: SimilarPair[] = [];
  for (const { left, right, similarity } of scorePairs(index, works).slice(0, maxPairs)) {
    const fragments = index.getPair(left.tokenized, right.tokenized).buildFragments();
    pairs.push({ left: left.id, right: right.id, similarity, matches: matchesOf(fragments, left, right) });
    await nextTurn();
  }
  return pairs;
}

/** Counts from the index. Dolos's own scoring compares every two files in full, which is too slow for a large class. */
function scorePairs(index: FingerprintIndex, works: Work[]) {
  const commonFrom = Math.max(least.worksForCommon, works.length / 2);
  const tellsNothing = index
    .sharedFingerprints()
    .filter(
      (print) =>
        print.fileCount() > commonFrom ||
        touchesGap(print) ||
        print.files().some((file) => print.occurrencesOf(file).length > mostRepeats),
    );
  index.addIgnoredHashes(tellsNothing.map(({ hash }) => hash));

  const placeOf = new Map(works.map(({ tokenized }, at) => [tokenized, at]));
  const counts = works.map(() => new Uint32Array(works.length));
  for (const print of index.sharedFingerprints().filter(({ ignored }) => !ignored)) {
    const holders = print.files().map((file) => placeOf.get(file) ?? 0);
    for (const row of holders.flatMap((holder) => [counts[holder] ?? []])) {
      for (const other of holders) row[other] = (row[other] ?? 0) + 1;
    }
  }
  const shared = (a: number, b: number) => counts[a]?.[b] ?? 0;
  return works
    .flatMap((left, a) =>
      works.flatMap((right, b) => {
        if (b <= a || shared(a, b) < least.sharedPrints) return [];
        return { left, right, similarity: shared(a, b) / Math.max(least.prints, (shared(a, a) + shared(b, b)) / 2) };
      }),
    )
    .sort((a, b) => b.similarity - a.similarity);
}
