// Machines differ, and a shared one changes its speed by the minute. So a grade's cost is told as a multiple of this.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { percentile } from "./results.ts";

/** The system's own, since a version manager's shim on the PATH would make the yardstick slower. */
const PYTHON = "/usr/bin/python3";
const RUNS = 15;

export function wallMsOf(command: string, args: string[]): number {
  const startedMs = performance.now();
  execFileSync(command, args, { stdio: "ignore" });
  return performance.now() - startedMs;
}

const timeImports = (): number[] => Array.from({ length: RUNS }, () => wallMsOf(PYTHON, ["-c", "import turtle"]));

/** Runs `measure`, and gives the median time of `python3 -c 'import turtle'` just before and after it. */
export async function besideTurtleImport<T>(measure: () => T | Promise<T>): Promise<{ result: T; importMs: number }> {
  const before = timeImports();
  const result = await measure();
  return { result, importMs: percentile([...before, ...timeImports()], 0.5) };
}

/** The mean CPU time, grader and sandbox together, of grading each of these right games with a seed of its own. */
export async function cpuMsOfGrading(rubricId: string, paths: string[], checkout = packageFile()): Promise<number> {
  // The built library, as users run it.
  const { grade, loadRubric, openSandbox }: typeof import("@playmark/grader") = await import(
    join(checkout, "dist/index.js")
  );
  const before = process.cpuUsage();
  const rubric = await loadRubric(rubricId);
  const sandbox = await openSandbox({ kind: "bubblewrap" });
  let sandboxMs = 0;
  for (const [seed, path] of paths.entries()) {
    const { score, timings } = await grade(path, rubric, { seed, sandbox });
    if (score.earned !== score.max || !timings) throw new Error(`${path} got ${score.earned} with the seed ${seed}.`);
    sandboxMs += timings.sandboxCpuMs;
  }
  await sandbox.close();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / 1000 + sandboxMs) / paths.length;
}
