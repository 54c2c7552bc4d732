import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { PlaymarkError } from "./errors.ts";

/** The path of a file that ships with Playmark, from the package's root. The same in the source tree and the bundle. */
export function packageFile(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "services/cli/bin/playmark.js"))) {
    if (dirname(folder) === folder) {
      throw new PlaymarkError("system", "package-incomplete", "Playmark's own files are missing. Install it again.");
    }
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}
