import { draftRubric, formatInspection, inspect } from "@playmark/grader/authoring";
import { oneLine } from "@playmark/grader/report";
import { type SolutionFlags, withSolution } from "./with-solution.ts";

export function runInspect(path: string, flags: SolutionFlags & { format: "text" | "json" }): Promise<void> {
  return withSolution(path, flags, async (options) => {
    const inspection = await inspect(path, options);
    process.stdout.write(flags.format === "json" ? `${JSON.stringify(inspection)}\n` : formatInspection(inspection));
  });
}

export function runRubricInit(flags: SolutionFlags & { from: string }): Promise<void> {
  return withSolution(flags.from, flags, async (options) => {
    const { yaml, notes } = await draftRubric(flags.from, options);
    for (const note of notes) console.error(oneLine(note));
    process.stdout.write(yaml);
  });
}
