import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT_CODE } from "./exit-code.ts";

export async function runCommands(commands: ((program: Command) => void)[], argv: string[]): Promise<void> {
  const program = new Command("playmark")
    .description("An autograder that plays students' games")
    .version(manifest.version)
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const addCommand of commands) addCommand(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = await reportFailure(error);
  }
}

async function reportFailure(error: unknown): Promise<number> {
  // Commander has printed its own message already.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_CODE.done : EXIT_CODE.usage;

  const { PlaymarkError } = await import("@playmark/grader/package");
  if (error instanceof PlaymarkError) {
    console.error(error.message);
    return error.owner === "system" ? EXIT_CODE.failure : EXIT_CODE.usage;
  }
  console.error("Playmark failed, through no fault of your input:", error);
  return EXIT_CODE.failure;
}
