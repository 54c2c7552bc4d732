import type { Command } from "commander";
import { dataFlag } from "./serve.ts";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the service's database and files to one archive, while it runs")
    .argument("<file>", "the tar file to make")
    .addOption(dataFlag())
    .action(async (file, { data }) => (await import("../serve/run-backup.ts")).runBackup(file, data));

  program
    .command("restore")
    .description("fill a new data folder, and the database at DATABASE_URL if that is set, from a backup")
    .argument("<file>", "the archive that `playmark backup` made")
    .addOption(dataFlag())
    .action(async (file, { data }) => (await import("../serve/run-backup.ts")).runRestore(file, data));
}
