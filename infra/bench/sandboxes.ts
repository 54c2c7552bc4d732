// A grade in Docker against one in bubblewrap, each from a warm pool with nothing else to do.
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { grade, loadRubric, openSandbox, type SandboxKind } from "@playmark/grader";
import { packageFile } from "@playmark/grader/package";
import { buildTestImage, findTestEngine } from "@playmark/grader/sandbox/testing";

const TARGET_RATIO = 1.5;
const ROUNDS = 5;
/** Long enough for the pool to fill again and the last container to go. */
const IDLE_MS = 1000;

const engine = await findTestEngine();
if (!engine) process.exit(0);

const rubric = await loadRubric("chasing-alice");
const folder = packageFile("fixtures/chasing-alice/solutions");
const solutions = readdirSync(folder).map((name) => `${folder}/${name}`);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

await buildTestImage(engine, "python-turtle");
const contender = async (kind: SandboxKind) => ({
  kind,
  sandbox: await openSandbox({ kind, warm: 1, env: engine.env }),
  timesMs: [] as number[],
});
const [bubblewrap, docker] = [await contender("bubblewrap"), await contender("docker")];

try {
  // Round 0 fills the pools and warms up this process.
  for (let round = 0; round <= ROUNDS; round += 1) {
    for (const solution of solutions) {
      for (const { sandbox, timesMs } of [bubblewrap, docker]) {
        await setTimeout(round > 0 ? IDLE_MS : 0);
        const startedMs = performance.now();
        const { score, message } = await grade(solution, rubric, { sandbox });
        if (round > 0) timesMs.push(performance.now() - startedMs);
        if (score.earned !== score.max) throw new Error(`${solution} got ${score.earned}. ${message ?? ""}`);
      }
    }
  }
} finally {
  await Promise.all([bubblewrap.sandbox.close(), docker.sandbox.close()]);
  await engine.stop();
}

for (const { kind, timesMs } of [bubblewrap, docker]) {
  console.log(`${kind}: median ${median(timesMs).toFixed(0)} ms over ${timesMs.length} grades`);
}
const ratio = median(docker.timesMs.map((ms, index) => ms / (bubblewrap.timesMs[index] ?? 0)));
console.log(`docker ÷ bubblewrap, median of the pairs: ${ratio.toFixed(2)} (target: at most ${TARGET_RATIO})`);
if (ratio > TARGET_RATIO) process.exitCode = 1;
