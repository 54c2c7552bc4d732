import { statSync } from "node:fs";
import { backUp, type Manifest, restore } from "@playmark/api/backup";
import { PlaymarkError } from "@playmark/grader/package";

export async function runBackup(file: string, dataFolder: string): Promise<void> {
  report(`Wrote ${file}`, await backUp(dataFolder, process.env, file));
}

export async function runRestore(file: string, dataFolder: string): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new PlaymarkError("usage", "no-backup", `There is no file ${file}.`);
  }
  report(`Restored ${file}`, await restore(file, dataFolder, process.env));
}

function report(done: string, { takenAt, submissions, files, lostFiles }: Manifest): void {
  console.log(`${done}, as of ${takenAt}. Submissions: ${submissions}. Stored files: ${files}.`);
  if (lostFiles.length === 0) return;
  const message = "It lacks these stored files, which were gone or damaged. An older backup may have them:";
  throw new PlaymarkError("system", "files-lost", [message, ...lostFiles].join("\n"));
}
