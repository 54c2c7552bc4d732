import type { Command } from "commander";
import { serverFlag } from "../flags.ts";

export function addPushCommand(rubric: Command): void {
  rubric
    .command("push")
    .description("upload a rubric to a course as a draft, with the token in PLAYMARK_TOKEN")
    .argument("<path>", "a YAML or JSON file, a folder or a zip")
    .requiredOption("--course <id|url>", "the course's id, or the address of its page")
    .addOption(serverFlag())
    .option("--publish", "publish it too, so that assignments can use it")
    .action(async (path, flags) => (await import("../remote/run-push.ts")).runPush(path, flags));
}
