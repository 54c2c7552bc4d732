import type { Command } from "commander";
import { jobsFlag, sandboxFlag } from "../flags.ts";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("grade for a service on another machine, through the Redis at REDIS_URL")
    .addOption(jobsFlag())
    .addOption(sandboxFlag())
    .action(async (flags) => (await import("../serve/run-worker.ts")).runWorker(flags));
}
