// A class, and one ten times its size: time for each submission, and peak memory.
// Arguments: the smaller size, and a built-in rubric's id in place of the small rubric.
import { handIn, setUpClass, uploadsOf } from "./service/class.ts";
import { classOf } from "./service/games.ts";
import { withInstallation } from "./service/installation.ts";
import { hold, reportsOf, sizes, untilGraded } from "./service/results.ts";

const MEMORY_MB = 300;
const [smaller] = sizes(300);

async function msEach(count: number): Promise<number> {
  const { rubric, games } = await classOf(count, process.argv[3]);
  const uploads = await uploadsOf(games);
  return withInstallation({ database: "PostgreSQL" }, async (installation) => {
    const course = await setUpClass(installation, rubric, count);
    const workers = await Promise.all([installation.addWorker(), installation.addWorker()]);
    const api = () => installation.apis[0]?.usage() ?? { peakMb: Number.NaN, cpuSeconds: Number.NaN };
    const [startedAt, before] = [performance.now(), api()];
    const receipts = await handIn(installation, course, uploads);
    await untilGraded(installation);
    const each = (performance.now() - startedAt) / count;
    const { peakMb, cpuSeconds } = api();
    const workerMb = Math.max(...workers.map((worker) => worker.usage().peakMb));
    await reportsOf(installation, receipts);

    const apiMs = ((cpuSeconds - before.cpuSeconds) * 1000) / count;
    console.log(`${count} submissions: ${each.toFixed(1)} ms each, and ${apiMs.toFixed(1)} ms of the API's CPU`);
    const memory = `Peak memory: API ${peakMb.toFixed(0)} MB, a worker with its grading process ${workerMb.toFixed(0)} MB`;
    hold(memory, `each under ${MEMORY_MB}`, Math.max(peakMb, workerMb) < MEMORY_MB);
    return each;
  });
}

const [small, large] = [await msEach(smaller), await msEach(smaller * 10)];
hold(`large ÷ small: ${(large / small).toFixed(2)}`, "at most 1.2", large / small <= 1.2);
