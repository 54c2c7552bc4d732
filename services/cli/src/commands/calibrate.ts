import { type Command, Option } from "commander";
import { jobsFlag, rubricFlag, rubricOptionFlag, sandboxFlag, seedFlag } from "../flags.ts";

export function addCalibrateCommand(program: Command): void {
  program
    .command("calibrate")
    .description("grade a folder of submissions and compare with marks that you trust")
    .argument("<dir>", "each file or folder in it is one submission")
    .addOption(rubricFlag())
    .requiredOption("--expect <file>", "the known marks, as CSV or JSON")
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .addOption(seedFlag())
    .addOption(sandboxFlag())
    .addOption(jobsFlag())
    .addOption(rubricOptionFlag())
    .action(async (folder, flags) => (await import("../calibrate/run-calibrate.ts")).runCalibrate(folder, flags));
}
