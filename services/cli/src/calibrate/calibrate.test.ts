import { fail, unsure } from "@playmark/grader/scoring";
import { expect, test } from "vitest";
import {
  failedReport,
  milestoneRubric,
  pointsRubric,
  reportOf,
} from "../../../../grader/src/report/testing/sample-reports.ts";
import { calibrationOf, calibrationText } from "./calibration.ts";
import { compare } from "./compare.ts";
import { readKnownMarks } from "./known-marks.ts";

const rubric = await pointsRubric();
const marksIn = (text, of = rubric) => readKnownMarks({ name: "marks.csv", bytes: Buffer.from(text) }, of).bySubmission;
const agreements = (report, text, of) => compare("a", report, marksIn(text, of).get("a")).map(({ agrees }) => agrees);

test("a column a criterion, a row a mark and JSON labels read alike", () => {
  const wide = marksIn("Submission,moves,Colour,notes\na,2.5,not-full,fine\n");
  expect(wide.get("a").map(({ part, expected }) => [part.id, expected])).toEqual([
    ["moves", 2.5],
    ["colour", "not-full"],
  ]);
  expect(marksIn("\ufeffLast year\r\nid;Criterion;Points\r\na;moves;2,5E+00\r\n;;\r\na;colour;Not full\r\n")).toEqual(
    wide,
  );
  expect(marksIn('[{ "id": "a", "why": "", "labels": { "moves": 2.5, "colour": "not-full" } }]')).toEqual(wide);
});

test.each([
  ["submission,moves\na,good\n", 'marks.csv:2: "good" for moves is no mark'],
  ["submission,moves\na,40\n", "is over its 4 points"],
  ["submission,moves\na,1\na,2\n", "marks.csv:3: a has two different marks"],
  ["submission,moves\na,2,5\n", "more cells than the header"],
  ["submission,other\na,1\n", "has no header row"],
  ['{ "a": 1 }', 'must be a list of { "id", "labels" }'],
])("%j is refused", (text, message) => {
  expect(() => marksIn(text)).toThrow(message);
});

test("blocked agrees with none, partial with not-full, and unclear or manual marks count neither way", async () => {
  const report = await reportOf(rubric, { up: false, colour: { credit: 0, blocked: true, message: "Unseen." } });
  const marks = "id,moves,colour,shape,demo,looks\na,not-full,none,unclear,3,0.2\n";
  expect(agreements(report, marks)).toEqual([true, true, undefined, undefined, true]);
  expect(agreements(report, "id,moves,colour,shape\na,none,partial,not-full\n")).toEqual([false, false, false]);
  expect(agreements(failedReport(rubric, "submission"), "id,moves,shape\na,0,full\n")).toEqual([true, false]);
});

test("Go and No-Go are compared with a milestone's verdict, not with its one criterion", async () => {
  const milestones = await milestoneRubric();
  const report = await reportOf(milestones, { player: false });
  expect(agreements(report, "id,player,cars\na,No-Go,no-go\n", milestones)).toEqual([true, true]);
  expect(agreements(report, "id,cars\na,full\n", milestones)).toEqual([true]);
});

test("the summary gives agreement, the review rate and each disagreement with its finding", async () => {
  const report = await reportOf(rubric, { up: unsure(fail("Up may not work.")) });
  const comparisons = compare("a", report, marksIn("id,moves,shape\na,4,full\n").get("a"));
  const text = calibrationText(calibrationOf([{ submission: "a", report, comparisons }]));
  expect(text).toContain("Agreement: 1 of 2 (50.0%)\nReview rate: 1 of 5 (20.0%)");
  expect(text).toContain("- a, moves: expected 4, got 2 (partial), flagged for review\n    · Up may not work.");
});
