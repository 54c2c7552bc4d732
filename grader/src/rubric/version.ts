import { createHash } from "node:crypto";
import type { RubricFile } from "./rubric.ts";

export function versionOf(files: RubricFile[], settings: unknown): string {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const { path, bytes } of files) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  return hash.digest("hex").slice(0, 16);
}
