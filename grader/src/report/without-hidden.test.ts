import fc from "fast-check";
import { expect, test } from "vitest";
import { applyMarks, fail, pass, unsure } from "../scoring/index.ts";
import { criteriaOf, formatReports, reportSchema, withoutHidden, withoutHiddenFindings } from "./index.ts";
import { check, pointsRubric, reportOf, rubricOf } from "./testing/sample-reports.ts";

const hidden = (id) => check(id, { hidden: true });

const tangled = await rubricOf(
  [
    {
      id: "engine",
      criteria: [
        { id: "walls", points: 4, checks: [check("v1"), hidden("h1")] },
        { id: "dots", points: 4, checks: [check("v2")] },
      ],
      bands: [
        { full: 2, min: 7, max: 8, descriptor: "All works" },
        { full: 0, min: 0, max: 3, descriptor: "Parts are missing" },
      ],
      clampToBand: true,
    },
    { id: "needs-walls", points: 2, requires: "walls", checks: [check("v3")] },
    { id: "needs-that", points: 2, requires: "needs-walls/v3", checks: [check("v4")] },
    { id: "needs-visible", points: 2, requires: "walls/v1", checks: [check("v5")] },
    { id: "demo", points: 3, manual: true },
    { id: "first", kind: "milestone", checks: [hidden("h2")] },
    { id: "second", kind: "milestone", after: "first", checks: [check("v6")] },
    { id: "extra", kind: "bonus", points: 1, checks: [hidden("h3")] },
  ],
  {
    caps: [
      { unless: "walls/h1", points: 1, reason: "A secret cap." },
      { unless: "needs-visible", points: 2, reason: "An open cap." },
    ],
  },
);

const result = (id) => {
  const evidence = { replay: id, frame: 0 };
  return fc.constantFrom(pass(`${id} held`), fail(`${id} failed`, evidence), unsure(fail(`${id} doubted`, evidence)));
};
const results = (...ids) => fc.record(Object.fromEntries(ids.map((id) => [id, result(id)])));

async function graded(all) {
  const report = await reportOf(tangled, all, { message: `Cut short as ${all.h1.message}` });
  const replays = criteriaOf(report)
    .flatMap(({ findings }) => findings)
    .flatMap(({ evidence: { replay } }) => (replay ? [{ id: replay, title: replay, changes: [], inputs: [] }] : []));
  return { ...report, replays };
}

test("a student's report is the same, byte for byte, whatever the hidden checks found", async () => {
  const secrets = results("h1", "h2", "h3");
  await fc.assert(
    fc.asyncProperty(results("v1", "v2", "v3", "v4", "v5", "v6"), secrets, secrets, async (visible, one, other) => {
      const shown = withoutHidden(await graded({ ...visible, ...one }), tangled);
      const alike = withoutHidden(await graded({ ...visible, ...other }), tangled);
      expect(JSON.stringify(shown)).toBe(JSON.stringify(alike));
      expect(JSON.stringify(reportSchema.parse(shown))).not.toMatch(/"h\d|h\d (held|failed|doubted)/);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("with every visible check passed and a hidden one failed, the score is provisional and the points are open", async () => {
  const shown = withoutHidden(await reportOf(tangled, { h1: false }), tangled);
  expect(shown.score).toEqual({ earned: 6, max: 17, bonus: 0, pending: 11 });
  expect(shown.categories.map(({ verdict, band }) => verdict ?? band).filter(Boolean)).toEqual([]);
  expect(criteriaOf(shown)[0]).toMatchObject({ withheld: true, findings: [{ message: "v1 held." }] });
  expect(formatReports([shown], "text")).toContain("Provisional: 11 points are still open.");
});

test("marks on other criteria survive, and one on a secret criterion stays secret", async () => {
  const marked = applyMarks(await reportOf(tangled), tangled, { marks: { demo: 3, walls: 1 } });
  expect(withoutHidden(marked, tangled).score).toMatchObject({ earned: 9, pending: 8 });
});

test("after release the points are true, and the hidden findings and their replays are still gone", async () => {
  const report = await graded({ h1: fail("h1 failed", { replay: "h1" }), v2: fail("v2 failed", { replay: "v2" }) });
  const shown = withoutHiddenFindings(report);
  expect(shown.score).toEqual(report.score);
  expect(shown.replays.map(({ title }) => title)).toEqual(["v2"]);
  expect(criteriaOf(shown)[1].findings[0].evidence.replay).toBe(shown.replays[0].id);
  expect(criteriaOf(shown)[0].findings.map(({ check }) => check)).toEqual(["v1"]);
});

test("a rubric with no hidden check hides nothing", async () => {
  const rubric = await pointsRubric();
  const report = await reportOf(rubric, { down: false }, { message: "It crashed." });
  expect(withoutHidden(report, rubric)).toEqual(report);
});

test("Gradescope shows a student the same before publication, whatever the hidden checks found", async () => {
  const visible = async (results) => {
    const { output, tests } = JSON.parse(
      formatReports([await reportOf(tangled, results)], "gradescope", { rubric: tangled }),
    );
    expect(tests.some(({ visibility }) => visibility === "after_published")).toBe(true);
    return { output, tests: tests.filter(({ visibility }) => visibility === "visible") };
  };
  expect(await visible({ h1: false, h2: false, h3: false })).toEqual(await visible({}));
  expect(await visible({ h2: false, v6: false })).toEqual(await visible({ v6: false }));
});
