import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { PlaymarkError } from "@playmark/grader";
import { pathJob, runBatch, tell } from "../batch/run-batch.ts";
import type { GradingFlags } from "../flags.ts";
import { readUserFile, unreadable } from "../user-files.ts";
import { type Calibrated, calibrationOf, calibrationText } from "./calibration.ts";
import { compare } from "./compare.ts";
import { readKnownMarks } from "./known-marks.ts";

interface CalibrateFlags extends GradingFlags {
  expect: string;
  format: "text" | "json";
}

/** The one child that a table's name means. The table may leave out the extension, or differ in letter case. */
function findChild(name: string, children: string[]): string | undefined {
  if (children.includes(name)) return name;
  const fold = (text: string) => text.normalize("NFC").toLowerCase();
  const fitting = children.filter((child) =>
    [child, child.replace(/(\.tar)?\.\w+$/, "")].map(fold).includes(fold(name)),
  );
  if (fitting.length > 1) {
    throw new PlaymarkError("usage", "bad-marks", `"${name}" could be ${fitting.join(" or ")}. Write the whole name.`);
  }
  return fitting[0];
}

function tellList(what: string, names: string[]): void {
  if (names.length > 0) tell(`${what}: ${names.join(", ")}`);
}

export async function runCalibrate(folder: string, flags: CalibrateFlags): Promise<void> {
  const listed = await readdir(folder).catch((cause) => Promise.reject(unreadable(folder, cause)));
  const children = listed.filter(
    (name) => !/^(\.|__MACOSX$)/.test(name) && resolve(folder, name) !== resolve(flags.expect),
  );
  await runBatch(flags, async ({ rubric, limits, grade, print }) => {
    const { bySubmission, unknownParts } = readKnownMarks(await readUserFile(flags.expect, limits), rubric);
    const named = [...bySubmission].map(([name, marks]) => ({ name, marks, child: findChild(name, children) }));
    const missing = named.flatMap(({ name, child }) => (child ? [] : name));
    const unmarked = children.filter((name) => !named.some(({ child }) => child === name));
    if (missing.length === named.length) {
      throw new PlaymarkError(
        "usage",
        "bad-marks",
        `${folder} has none of the marked submissions, such as "${missing[0]}".`,
      );
    }
    tellList("Not in the rubric, and passed over", unknownParts);
    tellList(`Marked, but not in ${folder}`, missing);
    tellList("Without marks, so only in the review rate", unmarked);

    const results: Calibrated[] = [];
    for await (const [{ name }, report] of grade(children.sort().map((child) => pathJob(join(folder, child))))) {
      const marks = named.filter(({ child }) => child === name).flatMap((each) => each.marks);
      const comparisons = report.status === "error" ? [] : compare(name, report, marks);
      results.push({ submission: name, report: { ...report, replays: [] }, comparisons });
    }
    const calibration = calibrationOf(results);
    const about = { rubric: { id: rubric.id, version: rubric.version }, seed: flags.seed };
    await print(
      flags.format === "json" ? `${JSON.stringify({ ...about, ...calibration })}\n` : calibrationText(calibration),
    );
  });
}
