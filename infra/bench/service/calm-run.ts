import { join } from "node:path";
import type { Report } from "@playmark/grader/report";
import { type Body, type Class, handIn, setUpClass } from "./class.ts";
import { withInstallation, withScratchFolder } from "./installation.ts";
import { reportsOf, untilGraded } from "./results.ts";

export interface CalmRun {
  course: Class;
  /** Of the class before anything was handed in. An installation that starts from it grades with the same seed. */
  backup: string;
  reports: Report[];
  seconds: number;
}

/** Grades the uploads on one undisturbed `playmark serve --jobs 2`, for `compare` to do the same in worse conditions. */
export function afterCalmRun(
  rubric: string,
  uploads: Body[],
  compare: (calm: CalmRun) => Promise<void>,
): Promise<void> {
  return withScratchFolder(async (folder) => {
    const calm = await withInstallation({ database: "SQLite", jobs: 2 }, async (installation) => {
      const course = await setUpClass(installation, rubric, uploads.length);
      const backup = join(folder, "class.tar");
      await installation.backUp(backup);
      const startedAt = performance.now();
      const receipts = await handIn(installation, course, uploads);
      await untilGraded(installation);
      const seconds = (performance.now() - startedAt) / 1000;
      return { course, backup, seconds, reports: await reportsOf(installation, receipts) };
    });
    const scores = new Set(calm.reports.map(({ score }) => score.earned)).size;
    console.log(`Calm: ${uploads.length} graded in ${calm.seconds.toFixed(1)} s, with ${scores} different scores`);
    await compare(calm);
  });
}
