// What waiting costs: a queue with no worker, and a student at the back of it who keeps asking. Argument: submissions.
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { handIn, send, setUpClass, uploadsOf } from "./service/class.ts";
import { fixtureGames } from "./service/games.ts";
import { withInstallation } from "./service/installation.ts";
import type { Program } from "./service/program.ts";
import { percentile, secondsOf, sizes } from "./service/results.ts";

const RUBRIC = "chasing-alice";
const IDLE_SECONDS = 10;
const ASKS = 300;
const [count] = sizes(3000);
const uploads = await uploadsOf(await fixtureGames(RUBRIC, count));

await withInstallation({ database: "PostgreSQL" }, async (installation) => {
  const api = installation.apis[0] as Program;
  async function cpuMsOf(work: () => Promise<unknown>): Promise<number> {
    const before = api.usage().cpuSeconds;
    await work();
    return (api.usage().cpuSeconds - before) * 1000;
  }
  const course = await setUpClass(installation, RUBRIC, count);
  let lastId: string | undefined;
  const sendingMs = await cpuMsOf(async () => {
    lastId = (await handIn(installation, course, uploads)).at(-1)?.id;
  });
  console.log(`An upload: ${(sendingMs / count).toFixed(1)} ms of the API's CPU`);

  const redis = new Redis(installation.redisUrl);
  const redisBytes = Number(
    /used_memory:(\d+)/.exec(await redis.info("memory").finally(() => redis.disconnect()))?.[1],
  );
  console.log(`With ${count} waiting, Redis holds ${(redisBytes / count / 1024).toFixed(1)} KB for each`);
  const idleMs = await cpuMsOf(() => sleep(IDLE_SECONDS * 1000));
  console.log(
    `Comparing the queue with the database: ${(idleMs / IDLE_SECONDS).toFixed(0)} ms of the API's CPU a second`,
  );

  async function ask(): Promise<void> {
    const { text } = await send(installation.ports[0], course.students.at(-1) ?? "", `/submissions/${lastId}`);
    if (!text.includes("ahead of it")) throw new Error("The page doesn't show a place in line.");
  }
  const times: number[] = [];
  const askingMs = await cpuMsOf(async () => {
    while (times.length < ASKS) times.push((await secondsOf(ask)) * 1000);
  });
  console.log(
    `The last student's page: ${percentile(times, 0.5).toFixed(1)} ms, ${(askingMs / ASKS).toFixed(1)} ms of it the API's CPU`,
  );
});
