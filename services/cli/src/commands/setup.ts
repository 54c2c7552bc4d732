import type { SetUpOptions } from "@playmark/infra/setup";
import { type Command, Option } from "commander";
import { EXIT_CODE } from "../exit-code.ts";

export function addSetupCommand(program: Command): void {
  program
    .command("setup")
    .description("install what this machine lacks: the sandbox, Python, pygame, a JDK, OpenJFX and Redis")
    .addOption(
      new Option("--runtime <id...>", "also install runtimes that are left out at first").choices(["browser", "swing"]),
    )
    .option("--yes", "don't ask first")
    .option("--tests", "also install what Playmark's own tests need")
    .action(async (options: SetUpOptions) => {
      const { setUp } = await import("@playmark/infra/setup");
      if (await setUp(options)) console.error('Set-up is done. "playmark doctor" tries each runtime.');
      else process.exitCode = EXIT_CODE.failure;
    });
}
