// A backup taken while uploads and reports come in, restored on the other kind of database. Argument: submissions.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { handIn, setUpClass, uploadsOf } from "./service/class.ts";
import { SMALL_RUBRIC, smallGames } from "./service/games.ts";
import { type DatabaseKind, withInstallation, withScratchFolder } from "./service/installation.ts";
import { countDifferent, countOpen, hold, reportsOf, secondsOf, sizes, untilGraded } from "./service/results.ts";

const SENDING = { senders: 2, pauseMs: 60 };
const [count] = sizes(200);
const uploads = await uploadsOf(smallGames(count));

async function backUpAndRestore(from: DatabaseKind, to: DatabaseKind, backup: string): Promise<void> {
  const source = await withInstallation({ database: from, jobs: 2 }, async (installation) => {
    const sending = handIn(installation, await setUpClass(installation, SMALL_RUBRIC, count), uploads, SENDING);
    const backingUp = sleep((count * SENDING.pauseMs) / SENDING.senders / 2).then(async () => ({
      startedAt: performance.now(),
      seconds: await secondsOf(() => installation.backUp(backup)),
    }));
    const [receipts, taken] = await Promise.all([sending, backingUp]);
    await untilGraded(installation);
    return { receipts, ...taken, reports: await reportsOf(installation, receipts) };
  });

  await withInstallation({ database: to, jobs: 2, backup }, async (installation) => {
    const ids = new Set((await installation.db.selectFrom("submissions").select("id").execute()).map(({ id }) => id));
    const ungraded = await countOpen(installation);
    await untilGraded(installation);
    const isKept = source.receipts.map(({ id }) => ids.has(id));
    const kept = <T>(all: T[]) => all.filter((_, at) => isKept[at]);
    const different = countDifferent(await reportsOf(installation, kept(source.receipts)), kept(source.reports));
    const lost = source.receipts.filter(({ answeredAt }, at) => answeredAt < source.startedAt && !isKept[at]).length;
    const size = `${(statSync(backup).size / 1024).toFixed(0)} KB`;
    console.log(
      `${from} to ${to}: ${ids.size} of ${count} submissions, ${ungraded} still ungraded, ${size}, taken in ${source.seconds.toFixed(1)} s`,
    );
    hold(
      `Acknowledged before it and missing: ${lost}. Reports that differ: ${different}`,
      "0",
      lost + different === 0 && ids.size > 0,
    );
  });
}

await withScratchFolder(async (folder) => {
  await backUpAndRestore("SQLite", "PostgreSQL", join(folder, "one.tar"));
  await backUpAndRestore("PostgreSQL", "SQLite", join(folder, "two.tar"));
});
