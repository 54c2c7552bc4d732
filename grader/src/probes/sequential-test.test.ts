import { expect, test } from "vitest";
import { judgeChance } from "./sequential-test.ts";

const TEST = { chance: 2 / 3, gap: 1 / 12, falseAlarm: 5e-7 };

/** The exact chance of each verdict within `maxTrials`, looking after every trial. */
function verdicts(truth, maxTrials = 3000) {
  const ended = { right: 0, wrong: 0 };
  let open = new Map([[0, 1]]);
  for (let trials = 1; trials <= maxTrials; trials++) {
    const next = new Map();
    for (const [hits, share] of open) {
      next.set(hits + 1, (next.get(hits + 1) ?? 0) + share * truth);
      next.set(hits, (next.get(hits) ?? 0) + share * (1 - truth));
    }
    open = new Map();
    for (const [hits, share] of next) {
      const verdict = judgeChance(TEST, hits, trials);
      if (verdict === "open") open.set(hits, share);
      else ended[verdict] += share;
    }
  }
  return ended;
}

test("a right game is called wrong less often than the stated rate", () => {
  const { right, wrong } = verdicts(2 / 3);
  expect(wrong).toBeLessThan(TEST.falseAlarm);
  expect(right).toBeGreaterThan(0.999);
});

test.each([1 / 3, 1 / 2, 3 / 4, 5 / 6])("a chance of %f is called wrong at least 998 times in 1000", (truth) => {
  expect(verdicts(truth).wrong).toBeGreaterThan(0.998);
});
