import { type Command, InvalidArgumentError } from "commander";
import { formatFlag, serverFlag, wholeNumber } from "../flags.ts";

function points(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of points, such as 12 or 17.5.");
}

export function addSubmitCommand(program: Command): void {
  program
    .command("submit")
    .description("hand work in to a Playmark service, with the token in PLAYMARK_TOKEN")
    .argument("[path]", "a file, or a folder: in a git repository, the files that git tracks", ".")
    .requiredOption("--assignment <id|url>", "the assignment's id, or the address of its page")
    .addOption(serverFlag())
    .option("--wait", "wait for the report, and print it")
    .addOption(formatFlag())
    .option("--fail-under <points>", "wait, and exit with 1 if the attempt has fewer points", points)
    .option("--timeout <seconds>", "how long to keep trying and waiting", wholeNumber(1, 86_400), 1800)
    .option("--idempotency-key <key>", "the same key with the same files makes no second attempt")
    .option("--repository <owner/name>", "where HEAD gets its status (default: the pipeline's repository)")
    .option("--student <login>", "for staff: whose work it is")
    .option("--received-at <time>", "for staff: when the student handed it in, in ISO 8601 with an offset")
    .action(async (path, flags) => (await import("../remote/run-submit.ts")).runSubmit(path, flags));
}
