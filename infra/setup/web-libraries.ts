import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import {
  BROWSER_DRIVER,
  folderOfLibrary,
  LIBRARIES,
  LIBRARIES_FOLDER,
  type LibraryId,
} from "@playmark/grader/runtimes";
import { toolsFolder } from "@playmark/grader/sandbox";
import type { Machine } from "./needs.ts";
import { announce, runStep } from "./run-step.ts";

/** Fetches the copies of the libraries that browser games are given in place of a CDN's. */
export async function installWebLibraries(machine: Machine): Promise<boolean> {
  const ids = Object.keys(LIBRARIES) as LibraryId[];
  if (ids.every((id) => machine.hasTool(join(LIBRARIES_FOLDER, folderOfLibrary(id))))) return true;
  const script = packageFile(BROWSER_DRIVER, "install-libraries.mjs");
  return announce("Fetching the libraries of browser games from npm", () =>
    runStep([process.execPath, script, join(toolsFolder(), LIBRARIES_FOLDER)]),
  );
}
