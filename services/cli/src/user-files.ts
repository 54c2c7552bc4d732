import { readFile, stat } from "node:fs/promises";
import { type Limits, limitSetting, messageOf, PlaymarkError } from "@playmark/grader/package";

export function unreadable(path: string, cause: unknown): PlaymarkError {
  const missing = (cause as NodeJS.ErrnoException).code === "ENOENT";
  const problem = missing ? "does not exist." : `can't be read: ${messageOf(cause)}`;
  return new PlaymarkError("usage", "bad-path", `${JSON.stringify(path)} ${problem}`, { cause });
}

/** Reads a file that a flag names, such as a table of marks. */
export async function readUserFile(path: string, limits: Limits): Promise<{ name: string; bytes: Uint8Array }> {
  try {
    if ((await stat(path)).size > limits.uploadMb * 1024 * 1024) {
      throw new Error(`it is over the limit of ${limits.uploadMb} MB (${limitSetting("uploadMb")}).`);
    }
    return { name: path, bytes: await readFile(path) };
  } catch (error) {
    throw unreadable(path, error);
  }
}
