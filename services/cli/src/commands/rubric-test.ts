import { type Command, Option } from "commander";
import { rubricOptionFlag, sandboxFlag, seedFlag, wholeNumber } from "../flags.ts";

export function addRubricTestCommand(rubric: Command): void {
  rubric
    .command("test")
    .description("grade a right solution on many seeds, then plant faults in it and list those that the rubric misses")
    .argument("<id|path>", "a built-in rubric's id, or a YAML or JSON file, a folder or a zip")
    .option("--solution <path>", "a solution that earns full marks (default: the rubric's reference)")
    .addOption(new Option("--seeds <n>", "how many seeds to grade it on").argParser(wholeNumber(1, 1000)).default(10))
    .addOption(new Option("--faults <n>", "the most faults to plant").argParser(wholeNumber(0, 5000)).default(60))
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .addOption(seedFlag())
    .addOption(sandboxFlag())
    .addOption(rubricOptionFlag())
    .action(async (source, flags) => (await import("../authoring/run-rubric-test.ts")).runRubricTest(source, flags));
}
