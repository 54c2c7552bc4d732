import { expect, test } from "vitest";
import { formatRubricTest, referenceHolds, reportSchema } from "../report/index.ts";
import { loadRubric } from "../rubric/index.ts";
import { testRubric } from "./index.ts";
import { strollRubric } from "./testing/stroll.ts";

async function run(variant, options) {
  const report = await testRubric(await loadRubric({ files: strollRubric(variant) }), { seeds: 2, ...options });
  return reportSchema.parse(report).rubricTest;
}
const outcomesAt = ({ faults }, line) =>
  faults.filter(({ source }) => source.line === line).map(({ outcome }) => outcome);

test("a key that no check presses is found as a hole, with a replay, and a new check closes it", async () => {
  const holed = await run({});
  expect(referenceHolds(holed)).toBe(true);
  expect([3, 4, 5, 6].map((line) => outcomesAt(holed, line))).toEqual([
    ["cosmetic"],
    ["harmless", "harmless"],
    ["caught", "caught"],
    ["missed", "missed"],
  ]);
  const { evidence } = holed.faults.find(({ edit }) => edit.startsWith("10 → 15"));
  expect(holed.replays.find(({ id }) => id === evidence.replay).changes[evidence.frame]).toBeDefined();
  expect(formatRubricTest(holed)).toMatch(/stroll\.py:6: 10 → 15 in .*\n +The black turtle is at/);

  expect(outcomesAt(await run({ mended: true }), 6)).toEqual(["caught", "caught"]);
});

test("a rubric that its own reference fails says where", async () => {
  const result = await run({ forward: 20 }, { faults: 0 });
  expect(referenceHolds(result)).toBe(false);
  expect(formatRubricTest(result)).toMatch(/0 of 2 seeds\.\nSeed 1, keys: After "w", Walker moved 30 px/);
});

test("a rubric with no reference asks for a solution", async () => {
  await expect(
    testRubric({ ...(await loadRubric({ files: strollRubric() })), reference: undefined }),
  ).rejects.toMatchObject({ code: "no-reference" });
});
