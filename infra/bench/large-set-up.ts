// PostgreSQL, a shared Redis, two APIs, and three workers that play in Docker and can't see the API's data. On the way
// one worker is killed and replaced, and another is told to stop. Argument: submissions.
import { setTimeout as sleep } from "node:timers/promises";
import { buildTestImage, findTestEngine, type TestEngine } from "@playmark/grader/sandbox/testing";
import { afterCalmRun, type CalmRun } from "./service/calm-run.ts";
import { handIn, uploadsOf } from "./service/class.ts";
import { fixtureGames } from "./service/games.ts";
import { withInstallation } from "./service/installation.ts";
import { countDifferent, countOpen, hold, reportsOf, scoresOf, sizes, untilGraded } from "./service/results.ts";

const RUBRIC = "chasing-alice";
const [count] = sizes(60);
const uploads = await uploadsOf(await fixtureGames(RUBRIC, count));

function runLarge(engine: TestEngine, { course, backup, reports }: CalmRun): Promise<void> {
  return withInstallation({ database: "PostgreSQL", apis: 2, backup }, async (installation) => {
    const addWorker = () => installation.addWorker({ docker: engine.env });
    const countContainers = async () => (await engine.docker.listContainers({ all: true })).length;
    const before = await countContainers();
    const [killed, drained, kept] = await Promise.all([addWorker(), addWorker(), addWorker()]);
    const startedAt = performance.now();
    const receipts = await handIn(installation, course, uploads);
    while ((await countOpen(installation)) > count * 0.75) await sleep(100);
    await Promise.all([killed.stop("SIGKILL").then(() => killed.start()), drained.stop()]);
    await untilGraded(installation);
    console.log(`Large: ${count} graded in ${((performance.now() - startedAt) / 1000).toFixed(1)} s`);

    const different = countDifferent((await reportsOf(installation, receipts)).map(scoresOf), reports.map(scoresOf));
    hold(`Scores that differ from SQLite and bubblewrap's: ${different}`, "0", different === 0);
    await Promise.all([killed.stop(), kept.stop()]);
    const left = (await countContainers()) - before;
    hold(`Containers left: ${left}`, "0", left === 0);
  });
}

const engine = await findTestEngine();
if (engine) {
  try {
    await buildTestImage(engine, "python-turtle");
    await afterCalmRun(RUBRIC, uploads, (calm) => runLarge(engine, calm));
  } finally {
    await engine.stop();
  }
}
