// The CPU time of the whole Turtle Crossing rubric, grader and sandbox together, for the median submission.
// It grades the fixtures' solutions, or every submission in a folder given after the benchmark's name.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { grade, loadRubric, openSandbox } from "@playmark/grader";
import { packageFile } from "@playmark/grader/package";

const TARGET_SECONDS = 2;
const LEAST_GRADINGS = 15;

const folder = process.argv[2] ?? packageFile("fixtures/turtle-crossing/solutions");
const paths = readdirSync(folder).map((name) => join(folder, name));
const rubric = await loadRubric("turtle-crossing");
const sandbox = await openSandbox({ kind: "bubblewrap" });

const seconds: number[] = [];
for (let seed = 1; seconds.length < LEAST_GRADINGS && paths.length > 0; seed++) {
  for (const path of paths) {
    const before = process.cpuUsage();
    const { status, message, timings } = await grade(path, rubric, { seed, sandbox });
    const { user, system } = process.cpuUsage(before);
    if (status !== "graded" || !timings) throw new Error(`${path} wasn't graded: ${message}`);
    seconds.push(((user + system) / 1000 + timings.sandboxCpuMs) / 1000);
  }
}
await sandbox.close();

seconds.sort((a, b) => a - b);
const median = seconds[seconds.length >> 1] ?? Number.NaN;
console.log(`${seconds.length} gradings of ${paths.length} submissions, in CPU seconds`);
console.log(`median: ${median.toFixed(2)} (target: at most ${TARGET_SECONDS}); most: ${seconds.at(-1)?.toFixed(2)}`);
if (!(median <= TARGET_SECONDS)) process.exitCode = 1;
