// Submissions go in while workers, APIs and Redis are killed at random, and Redis is once emptied. Each must end with
// the report of a calm run. Arguments: submissions, the seed of the kills, and a built-in rubric's id.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { afterCalmRun } from "./service/calm-run.ts";
import { handIn, uploadsOf } from "./service/class.ts";
import { classOf } from "./service/games.ts";
import { type Installation, withInstallation } from "./service/installation.ts";
import type { Program } from "./service/program.ts";
import { countDifferent, countOpen, hold, reportsOf, sizes, untilGraded } from "./service/results.ts";

const SENDERS = 4;
const LONGEST_LULL_MS = 3000;
const [count, seed] = sizes(1000, 1);
const { rubric, games } = await classOf(count, process.argv[4]);
const uploads = await uploadsOf(games);

let draws = 0;
const random = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;

/** Kills each program in a random order, round after round, for as long as `goOn` says. Gives the kills by name. */
async function killAtRandom(programs: Program[], goOn: () => Promise<boolean>): Promise<Map<string, number>> {
  const kills = new Map<string, number>();
  for (let round: Program[] = []; await goOn(); ) {
    if (round.length === 0) round = [...programs];
    await sleep(random() * LONGEST_LULL_MS);
    const [victim] = round.splice(Math.floor(random() * round.length), 1) as [Program];
    if (!victim.isRunning) throw new Error(`${victim.name} ended by itself:\n${victim.log}`);
    await victim.stop("SIGKILL");
    kills.set(victim.name, (kills.get(victim.name) ?? 0) + 1);
    await victim.start();
  }
  return kills;
}

/** Gives how many gradings were open at that moment. */
async function emptyRedis(installation: Installation): Promise<number> {
  const redis = new Redis(installation.redisUrl, { maxRetriesPerRequest: null }).on("error", () => {});
  await redis.flushall().finally(() => redis.disconnect());
  return countOpen(installation);
}

await afterCalmRun(rubric, uploads, ({ course, backup, ...calm }) =>
  withInstallation({ database: "PostgreSQL", apis: 2, backup }, async (installation) => {
    const { apis, redis, addWorker, db } = installation;
    const programs = [...apis, redis as Program, ...(await Promise.all([addWorker(), addWorker(), addWorker()]))];
    const startedAt = performance.now();
    // Paced to take as long as the calm run's grading did, so that the kills also hit uploads.
    const pauseMs = (calm.seconds * 1000 * SENDERS) / count;
    // The last tenth comes in a rush, so that Redis is emptied with a queue in it.
    const rush = Math.ceil(count * 0.9);
    let open: number | undefined;
    async function sendAll() {
      const paced = await handIn(installation, course, uploads.slice(0, rush), {
        senders: SENDERS,
        pauseMs,
        persist: true,
      });
      const rushing = { ...course, students: course.students.slice(rush) };
      const rushed = await handIn(installation, rushing, uploads.slice(rush), { senders: 20, persist: true });
      open = await emptyRedis(installation);
      return [...paced, ...rushed];
    }
    const [receipts, kills] = await Promise.all([
      sendAll(),
      killAtRandom(programs, async () => open === undefined || (await countOpen(installation)) > count / 50),
    ]);
    await untilGraded(installation);

    const seconds = (performance.now() - startedAt) / 1000;
    console.log(`Killed: ${Array.from(kills, ([name, times]) => `${name} ${times} times`).join(", ")}`);
    console.log(`Redis was emptied with ${open} gradings open. All were graded after ${seconds.toFixed(0)} s`);
    const stored = (await db.selectFrom("submissions").select("id").execute()).length;
    hold(`Submissions stored for ${count} receipts: ${stored}`, `${count}`, stored === count);
    const different = countDifferent(await reportsOf(installation, receipts), calm.reports);
    hold(`Each has one report. Reports that differ from the calm run's: ${different}`, "0", different === 0);
  }),
);
