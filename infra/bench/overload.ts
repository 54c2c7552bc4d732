// The same games, graded calmly and then beside busy loops. Arguments: submissions, busy loops a core, and a rubric's id.
import { availableParallelism } from "node:os";
import { afterCalmRun } from "./service/calm-run.ts";
import { handIn, uploadsOf } from "./service/class.ts";
import { fixtureGames } from "./service/games.ts";
import { withInstallation } from "./service/installation.ts";
import { Program } from "./service/program.ts";
import { countDifferent, hold, reportsOf, scoresOf, sizes, untilGraded } from "./service/results.ts";

const [count, loopsPerCore] = sizes(80, 4);
const rubric = process.argv[4] ?? "chasing-alice";
const uploads = await uploadsOf(await fixtureGames(rubric, count));
const BUSY_LOOP = ["sh", "-c", "echo busy; while :; do :; done"];

await afterCalmRun(rubric, uploads, ({ course, backup, ...calm }) =>
  withInstallation({ database: "SQLite", jobs: 2, backup }, async (installation) => {
    const loops = Array.from(
      { length: loopsPerCore * availableParallelism() },
      () => new Program("a loop", BUSY_LOOP, process.env, "busy"),
    );
    try {
      await Promise.all(loops.map((loop) => loop.start()));
      const startedAt = performance.now();
      const receipts = await handIn(installation, course, uploads);
      await untilGraded(installation);
      const slowdown = (performance.now() - startedAt) / 1000 / calm.seconds;
      const reports = await reportsOf(installation, receipts);
      console.log(`Beside ${loops.length} busy loops it took ${slowdown.toFixed(1)} times as long`);
      console.log(`Reports that differ in anything but timings: ${countDifferent(reports, calm.reports)}`);
      const different = countDifferent(reports.map(scoresOf), calm.reports.map(scoresOf));
      hold(`Scores that differ: ${different}`, "0", different === 0);
    } finally {
      await Promise.all(loops.map((loop) => loop.stop()));
    }
  }),
);
