// What one Chasing Alice submission costs in a batch: in CPU time, and in wall time against Python's own start.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { packageFile } from "@playmark/grader/package";

const CPU = { batch: 50, targetSeconds: 1 };
const WALL = { batch: 40, targetRatio: 10 };
/** The system's own, since a version manager's shim on the PATH would make the yardstick slower. */
const PYTHON = "/usr/bin/python3";

// The built library, as users run it.
const { grade, loadRubric, openSandbox }: typeof import("@playmark/grader") = await import(
  packageFile("dist/index.js")
);

const folder = packageFile("fixtures/chasing-alice/solutions");
const solutions = readdirSync(folder).map((name) => `${folder}/${name}`);
const batchOf = (count: number): string[] =>
  Array.from({ length: count }, (_, at) => solutions[at % solutions.length] as string);

async function cpuSecondsEach(): Promise<number> {
  const before = process.cpuUsage();
  const rubric = await loadRubric("chasing-alice");
  const sandbox = await openSandbox({ kind: "bubblewrap" });
  let sandboxMs = 0;
  for (const [seed, path] of batchOf(CPU.batch).entries()) {
    const { score, timings } = await grade(path, rubric, { seed, sandbox });
    if (score.earned !== score.max || !timings) throw new Error(`${path} got ${score.earned} with the seed ${seed}.`);
    sandboxMs += timings.sandboxCpuMs;
  }
  await sandbox.close();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / 1000 + sandboxMs) / 1000 / CPU.batch;
}

function wallMs(command: string, args: string[]): number {
  const startedMs = performance.now();
  execFileSync(command, args, { stdio: "ignore" });
  return performance.now() - startedMs;
}

const cpuSeconds = await cpuSecondsEach();
console.log(
  `CPU for each of ${CPU.batch}, grader and sandbox: ${cpuSeconds.toFixed(2)} s (target: at most ${CPU.targetSeconds})`,
);

const importTimes = (): number[] => Array.from({ length: 15 }, () => wallMs(PYTHON, ["-c", "import turtle"]));
const flags = ["--rubric", "chasing-alice", "--jobs", "1", "--sandbox", "bubblewrap", "--format", "json"];
const before = importTimes();
const eachMs =
  wallMs(process.execPath, [packageFile("services/cli/bin/playmark.js"), "grade", ...batchOf(WALL.batch), ...flags]) /
  WALL.batch;
const importMs = [...before, ...importTimes()].sort((a, b) => a - b)[before.length] as number;
console.log(
  `Wall for each of ${WALL.batch} with --jobs 1: ${eachMs.toFixed(0)} ms; import turtle: ${importMs.toFixed(0)} ms`,
);
console.log(`grade ÷ import: ${(eachMs / importMs).toFixed(1)} (target: at most ${WALL.targetRatio})`);
if (cpuSeconds > CPU.targetSeconds || eachMs / importMs > WALL.targetRatio) process.exitCode = 1;
