import { buffer } from "node:stream/consumers";
import type { PlainFile } from "@playmark/grader/intake";
import { ZipFile } from "yazl";

/** The same files always give the same bytes. */
export function zipFiles(files: PlainFile[]): Promise<Buffer> {
  const zip = new ZipFile();
  const options = { mtime: new Date(2000, 0), forceDosTimestamp: true };
  for (const { path, bytes } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    zip.addBuffer(Buffer.from(bytes), path, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}
