import { existsSync } from "node:fs";
import { mkdir, open, readFile, rename, rm, stat, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PlaymarkError } from "@playmark/grader/package";
import { digestOf, newId } from "../database/ids.ts";

export function isDigest(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** Beside the stored files: the key with which secrets in the database are sealed. */
export const SEALING_KEY = "sealing.key";

/** Files named by the SHA-256 of their bytes. A stored file never changes. */
export class FileStore {
  constructor(readonly folder: string) {}

  /** Resolves to the digest once the file would survive a power cut. */
  async put(bytes: Uint8Array): Promise<string> {
    const digest = digestOf(bytes);
    const path = this.pathOf(digest);
    const partial = `${path}.${newId()}.partial`;
    if (await mkdir(dirname(path), { recursive: true, mode: 0o700 })) await syncToDisk(this.folder);
    try {
      await writeSynced(partial, bytes);
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true });
      throw error;
    }
    await syncToDisk(dirname(path));
    return digest;
  }

  async get(digest: string): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(digest));
    if (digestOf(bytes) === digest) return bytes;
    throw new PlaymarkError(
      "system",
      "file-damaged",
      `The stored file ${digest} is damaged. Restore it from a backup.`,
    );
  }

  async getIfSmaller(digest: string, maxBytes: number): Promise<Buffer | undefined> {
    return (await stat(this.pathOf(digest))).size < maxBytes ? this.get(digest) : undefined;
  }

  has(digest: string): boolean {
    return existsSync(this.pathOf(digest));
  }

  /** Those of these files that are gone or damaged. */
  async findLost(digests: Iterable<string>): Promise<string[]> {
    const lost: string[] = [];
    for (const digest of digests) {
      await this.get(digest).catch((error) => {
        if (!["ENOENT", "file-damaged"].includes(error.code)) throw error;
        lost.push(digest);
      });
    }
    return lost;
  }

  /** Only for a file that no row names: see `removeUnreferenced`. */
  remove(digest: string): Promise<void> {
    return rm(this.pathOf(digest), { force: true });
  }

  async space(): Promise<{ freeBytes: number; totalBytes: number }> {
    const { bsize, bavail, blocks } = await statfs(this.folder);
    return { freeBytes: bsize * bavail, totalBytes: bsize * blocks };
  }

  pathOf(digest: string): string {
    if (!isDigest(digest)) throw new PlaymarkError("system", "bad-digest", `"${digest}" is no digest.`);
    return join(this.folder, digest.slice(0, 2), digest);
  }
}

async function writeSynced(path: string, bytes: Uint8Array): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A file's bytes, or a folder's list of names. */
export async function syncToDisk(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}
