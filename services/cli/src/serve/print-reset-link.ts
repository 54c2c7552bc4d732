import { existsSync } from "node:fs";
import { openData, resetPathFor } from "@playmark/api";
import { PlaymarkError } from "@playmark/grader/package";

export async function printResetLink(login: string, dataFolder: string): Promise<void> {
  if (!existsSync(dataFolder)) {
    throw new PlaymarkError("usage", "no-data", `There is no folder ${dataFolder}. Give the service's with --data.`);
  }
  const { db } = await openData(dataFolder, process.env);
  const path = await resetPathFor({ db, clock: Date }, login).finally(() => db.destroy());
  console.log(`${process.env.PLAYMARK_URL?.replace(/\/$/, "") || "http://127.0.0.1:3000"}${path}`);
}
