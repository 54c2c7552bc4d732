import type { Command } from "commander";
import { sandboxFlag, wholeNumber } from "../flags.ts";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("run the web service with a made-up course, and keep nothing")
    .option("--port <n>", "the port to listen on (default: any free one)", wholeNumber(0, 65_535))
    .addOption(sandboxFlag())
    .action(async (flags) => (await import("../serve/run-demo.ts")).runDemo(flags));
}
