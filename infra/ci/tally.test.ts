import { expect, test } from "vitest";
import { tallyLine, tallyTests } from "./tally.ts";

const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });

test.each([
  ["a clean run", [file("passed", "passed", "passed")], false, "2 passed, 0 failed"],
  ["a skipped test", [file("passed", "passed", "skipped", "todo")], false, "1 passed, 0 failed, 2 skipped"],
  ["failed tests", [file("failed", "failed", "failed", "passed")], true, "1 passed, 2 failed"],
  ["files that can't be loaded", [file("failed"), file("failed")], true, "0 passed, 2 failed"],
  ["an error outside any test", [file("passed", "passed")], true, "1 passed, 1 failed"],
])("the last line counts %s", (_, testResults, runFailed, line) => {
  expect(tallyLine(tallyTests({ testResults }, runFailed))).toBe(line);
});
