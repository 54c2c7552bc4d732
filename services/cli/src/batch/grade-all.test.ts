import { PlaymarkError } from "@playmark/grader";
import { expect, test } from "vitest";
import { failedReport, pointsRubric, reportOf } from "../../../../grader/src/report/testing/sample-reports.ts";
import { gradeJob } from "./grade-all.ts";
import { openProgressBar } from "./progress-bar.ts";

const rubric = await pointsRubric();
const job = { name: "game.py", open: async () => ({ source: "game.py", remarks: [] }) };

/** Grades with a lane that gives these results in turn, and tells the status and how many results it took. */
async function gradeWith(...results) {
  const left = [...results];
  const lane = { grade: async () => (left[0] instanceof Error ? Promise.reject(left.shift()) : left.shift()) };
  const { status } = await gradeJob(job, lane, { rubric, seed: 1, signal: new AbortController().signal });
  return [status, results.length - left.length];
}

test("our own failure is tried three times before it is an error, and a rejection only once", async () => {
  const [lost, good] = [failedReport(rubric, "system"), await reportOf(rubric)];
  expect(await gradeWith(lost, new PlaymarkError("system", "lane-lost", "Gone."), good)).toEqual(["graded", 3]);
  expect(await gradeWith(lost, lost, lost, good)).toEqual(["error", 3]);
  expect(await gradeWith(failedReport(rubric, "submission"), good)).toEqual(["rejected", 1]);
});

test("progress is one moving line on a terminal, ten lines in a log, and nothing for one submission", () => {
  const written = (total, isTTY) => {
    let text = "";
    const bar = openProgressBar(total, { isTTY, write: (more) => (text += more) });
    for (let done = 0; done < total; done++) bar.advance();
    return text;
  };
  expect(written(2, true).split("\r\x1b[K").at(-1)).toBe(`[${"#".repeat(24)}] 2/2 graded`);
  expect(written(50, false).match(/\n/g)).toHaveLength(10);
  expect(written(1, true)).toBe("");
});
