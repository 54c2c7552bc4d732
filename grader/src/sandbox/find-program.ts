import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "./tools-folder.ts";

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];

/** The full path of a program on `PATH` or in the system's own folders. */
export function findProgram(name: string, env: Environment = process.env): string | undefined {
  return [...(env.PATH ?? "").split(delimiter).filter(isAbsolute), ...SYSTEM_PATH]
    .map((folder) => join(folder, name))
    .find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
