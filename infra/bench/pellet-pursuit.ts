// A whole Pellet Pursuit grading against plain javac on the same sources, each in a fresh sandbox.
// Arguments: the submissions to measure. By default, the full fixture.
import { resolve } from "node:path";
import { grade, loadRubric, openSandbox } from "@playmark/grader";
import { readSubmission } from "@playmark/grader/intake";
import { packageFile, readLimits } from "@playmark/grader/package";
import { plainJavac } from "@playmark/grader/runtimes/javafx-testing";

const ROUNDS = 7;
const TARGET = { ratio: 1, memoryMb: 400 };

const given = process.argv.slice(2).map((path) => resolve(path));
const paths = given.length > 0 ? given : [packageFile("fixtures/pellet-pursuit/solutions/full")];
const rubric = await loadRubric("pellet-pursuit");
const sandbox = await openSandbox({ kind: "bubblewrap" });
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

async function grading(path: string) {
  const [startedMs, before] = [performance.now(), process.cpuUsage()];
  const { status, message, timings } = await grade(path, rubric, { sandbox });
  if (status !== "graded" || !timings) throw new Error(`${path} was not graded: ${message}`);
  const { user, system } = process.cpuUsage(before);
  const cpuMs = timings.sandboxCpuMs + (user + system) / 1000;
  return { wallMs: performance.now() - startedMs, cpuMs, peakMemoryMb: timings.sandboxPeakMb };
}

for (const path of paths) {
  const submission = await readSubmission(path, readLimits());
  // As in a worker, the driver is built and the grader's own code is loaded.
  await grading(path);
  const rounds: { javac: { wallMs: number; cpuMs: number }; grade: Awaited<ReturnType<typeof grading>> }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ javac: await plainJavac(submission, sandbox), grade: await grading(path) });
  }
  console.log(path);
  for (const measure of ["wallMs", "cpuMs"] as const) {
    const [ours, javac] = (["grade", "javac"] as const).map((side) => median(rounds.map((one) => one[side][measure])));
    const ratio = median(rounds.map((one) => one.grade[measure] / one.javac[measure]));
    const figures = `grading ${ours?.toFixed(0)} ms, javac ${javac?.toFixed(0)} ms`;
    console.log(
      `  ${measure === "cpuMs" ? "CPU " : "Wall"}: ${figures}, ratio ${ratio.toFixed(2)} (target: at most ${TARGET.ratio})`,
    );
    if (ratio > TARGET.ratio) process.exitCode = 1;
  }
  const peakMb = Math.max(...rounds.map((one) => one.grade.peakMemoryMb));
  console.log(`  Sandbox's peak: ${peakMb} MB (target: under ${TARGET.memoryMb})`);
  if (peakMb >= TARGET.memoryMb) process.exitCode = 1;
}
console.log(`The grader's own process peaked at ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB.`);
await sandbox.close();
