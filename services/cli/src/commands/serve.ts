import { type Command, Option } from "commander";
import { sandboxFlag, wholeNumber } from "../flags.ts";

export function dataFlag(): Option {
  return new Option("--data <dir>", "the folder for the database and the stored files").default("data");
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the web service, with its own queue and workers")
    .option("--port <n>", "the port to listen on; 0 takes any free one", wholeNumber(0, 65_535), 3000)
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in", "127.0.0.1")
    .addOption(dataFlag())
    .option("--jobs <n>", "how many to grade at once here (default: one for each core)", wholeNumber(0, 256))
    .addOption(sandboxFlag())
    .action(async (flags) => (await import("../serve/run-serve.ts")).runServe(flags));
}
