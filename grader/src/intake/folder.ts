import { lstat, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Limits } from "../package/index.ts";
import { isToolFolder } from "./clutter.ts";
import { type Entry, type Listing, refuseEndlessListing } from "./listing.ts";

/** Lists a folder on this machine. Links are listed and never followed. */
export async function listFolder(name: string, root: string, limits: Limits): Promise<Listing> {
  const entries: Entry[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const child of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = folder + child.name;
      if (child.isFile()) entries.push({ path, kind: "file", size: (await lstat(join(root, path))).size });
      else if (!child.isDirectory()) entries.push({ path, kind: child.isSymbolicLink() ? "link" : "device", size: 0 });
      // One entry stands for the thousands of files in there, so that it is still reported as left out.
      else if (isToolFolder(child.name)) entries.push({ path: `${path}/…`, kind: "file", size: 0 });
      else folders.push(`${path}/`);
      refuseEndlessListing(name, entries.length + folders.length, limits);
    }
  }
  return {
    entries,
    async read(indexes) {
      const files: Uint8Array[] = [];
      for (const { path, size } of indexes.flatMap((index) => entries[index] ?? [])) {
        files.push((await readFile(join(root, path))).subarray(0, size));
      }
      return files;
    },
  };
}
