import { loadRubric, PlaymarkError, readLimits } from "@playmark/grader";
import { testRubric } from "@playmark/grader/authoring";
import { formatRubricTest, referenceHolds } from "@playmark/grader/report";
import { EXIT_CODE } from "../exit-code.ts";
import type { GradingFlags } from "../flags.ts";
import { withSolution } from "./with-solution.ts";

interface Flags extends Omit<GradingFlags, "rubric"> {
  solution?: string;
  seeds: number;
  faults: number;
  format: "text" | "json";
}

export async function runRubricTest(source: string, { solution, seeds, faults, ...flags }: Flags): Promise<void> {
  const rubric = await loadRubric(source, { options: flags.option, limits: readLimits(process.env) });
  const tell = (line: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
  };
  await withSolution(solution, flags, async (options) => {
    const onProgress = ({ done, total, title }: { done: number; total: number; title: string }) =>
      tell(`${done + 1}/${total}: ${title.split(",")[0]}`);
    const report = await testRubric(rubric, { ...options, solution, seeds, faults, onProgress });
    tell("");
    const { rubricTest, fault } = report;
    if (!rubricTest) {
      throw new PlaymarkError(
        fault?.owner ?? "system",
        fault?.code ?? "internal",
        `The solution was not graded. ${report.message}`,
      );
    }
    process.stdout.write(flags.format === "json" ? `${JSON.stringify(report)}\n` : formatRubricTest(rubricTest));
    if (!referenceHolds(rubricTest)) process.exitCode = EXIT_CODE.belowBar;
  });
}
