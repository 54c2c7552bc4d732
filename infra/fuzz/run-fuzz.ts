// `npm run fuzz TARGET [CPU seconds] [first input]`: feeds one of our parsers mutated inputs, numbered so that each can be made again.
import { Worker } from "node:worker_threads";
import { tryInput } from "./fuzz.ts";
import { TARGETS } from "./targets.ts";

const HANG_CPU_SECONDS = 10;
const [name = "", seconds = "600", first = "1"] = process.argv.slice(2);
const target = await TARGETS[name]?.();
if (!target) throw new Error(`Name a target: ${Object.keys(TARGETS).join(", ")}.`);

// A parser that spins can't be interrupted from its own thread. One that waits for ever leaves Node with nothing to do, and Node exits with 13.
const current = new Int32Array(new SharedArrayBuffer(4));
const WATCHDOG = `
  const { workerData: current } = require("node:worker_threads");
  let [number, since] = [0, 0];
  setInterval(() => {
    const now = process.cpuUsage().user / 1e6;
    if (current[0] !== number) [number, since] = [current[0], now];
    if (now - since < ${HANG_CPU_SECONDS}) return;
    require("node:fs").writeSync(2, "Input " + number + " hangs the parser.\\n");
    process.kill(process.pid, "SIGKILL");
  }, 1000);`;
new Worker(WATCHDOG, { eval: true, workerData: current, execArgv: [] }).unref();

const start = process.cpuUsage();
const cpuSeconds = (): number => Object.values(process.cpuUsage(start)).reduce((sum, part) => sum + part) / 1e6;
const counts = { taken: 0, refused: 0 };
const tell = (): void =>
  console.log(
    `${name}: ${counts.taken + counts.refused} inputs in ${cpuSeconds().toFixed(0)} CPU seconds, ${counts.taken} taken, no crash or hang`,
  );
for (let number = Number(first), told = 0; cpuSeconds() < Number(seconds); number++) {
  current[0] = number;
  counts[await tryInput(target, number)] += 1;
  if (cpuSeconds() < told + 60) continue;
  told += 60;
  tell();
}
tell();
