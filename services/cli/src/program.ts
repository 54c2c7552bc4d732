import type { Command } from "commander";
import { addBackupCommands } from "./commands/backup.ts";
import { addBuildImagesCommand } from "./commands/build-images.ts";
import { addCalibrateCommand } from "./commands/calibrate.ts";
import { addDemoCommand } from "./commands/demo.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addGradeCommand } from "./commands/grade.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addResetLinkCommand } from "./commands/reset-link.ts";
import { addRubricCommand } from "./commands/rubric.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSetupCommand } from "./commands/setup.ts";
import { addSubmitCommand } from "./commands/submit.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { runCommands } from "./run-commands.ts";

// A command's file declares its flags and nothing more. Its action imports the code that does the work, so that no
// command pays for another's start-up. An action fails by throwing a PlaymarkError, or by setting `process.exitCode`.
const COMMANDS: ((program: Command) => void)[] = [
  // In the order of the help text.
  addGradeCommand,
  addSubmitCommand,
  addCalibrateCommand,
  addInspectCommand,
  addRubricCommand,
  addDemoCommand,
  addServeCommand,
  addWorkerCommand,
  addResetLinkCommand,
  addBackupCommands,
  addSetupCommand,
  addDoctorCommand,
  addBuildImagesCommand,
];

export function runProgram(argv: string[]): Promise<void> {
  return runCommands(COMMANDS, argv);
}
