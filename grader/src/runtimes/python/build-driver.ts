import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { chmod, cp, mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf, PlaymarkError, packageFile } from "../../package/index.ts";
import { DRIVER_FOLDER, filesDigest, toolsFolder } from "../../sandbox/index.ts";
import type { Interpreter } from "./interpreter.ts";

async function build(folder: string, sources: string[], { program }: Interpreter): Promise<void> {
  await mkdir(toolsFolder(), { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    for (const source of sources) {
      await cp(packageFile(source), draft, { recursive: true, filter: (path) => !path.endsWith("__pycache__") });
    }
    const flags = ["-q", "--invalidation-mode=unchecked-hash", "-d", DRIVER_FOLDER];
    await promisify(execFile)(program, ["-I", "-m", "compileall", ...flags, draft]);
    // The sandbox's user is not this one.
    for (const path of ["", ...(await readdir(draft, { recursive: true }))]) await chmod(join(draft, path), 0o755);
    await rename(draft, folder);
  } catch (error) {
    // Another process may have got there first.
    if (existsSync(folder)) return;
    const message = `The Python driver could not be built in ${toolsFolder()}: ${messageOf(error)}`;
    throw new PlaymarkError("system", "driver-not-built", message, { cause: error });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/**
 * A folder with the driver's packages and their bytecode. A sandbox can't write its own, and compiling the driver takes
 * longer than playing a game.
 */
export async function buildDriver(sources: string[], interpreter: Interpreter): Promise<string> {
  const folder = join(toolsFolder(), `driver-python-${interpreter.version}-${filesDigest(...sources)}`);
  if (!existsSync(folder)) await build(folder, sources, interpreter);
  return folder;
}
