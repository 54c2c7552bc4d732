import { type Limits, type Owner, PlaymarkError } from "../package/index.ts";
import { clutterFinder } from "./clutter.ts";
import { formatOf, isArchive } from "./file-format.ts";
import type { Entry, Listing, PlainFile } from "./listing.ts";
import { bytesInMb, overLimit, quoted, refusal } from "./refusal.ts";
import { unreadableFile } from "./unreadable-file.ts";

const longestNameBytes = 255;
const longestPathBytes = 1024;

/** Takes files out of listings. Its limits hold for all of them together, so nesting archives gains nothing. */
export class Unpacker {
  /** The kinds of clutter that it has passed over. */
  readonly leftOut = new Set<string>();
  private readonly taken = { files: 0, bytes: 0 };

  constructor(private readonly limits: Limits) {}

  async unpackArchive(name: string, bytes: Uint8Array): Promise<PlainFile[]> {
    const list = formatOf(bytes) === "zip" ? (await import("./zip.ts")).listZip : (await import("./tar.ts")).listTar;
    return this.unpack(name, await list(name, bytes, this.limits));
  }

  async unpack(name: string, listing: Listing): Promise<PlainFile[]> {
    const entries = listing.entries.map((entry, index) => ({ ...entry, path: safePath(entry.path), index }));
    const clutterOf = clutterFinder(entries.map(({ path }) => path));
    const wanted = entries.filter(({ path }) => {
      const clutter = clutterOf(path);
      if (clutter) this.leftOut.add(clutter);
      return !clutter;
    });
    for (const entry of wanted) this.admit(name, entry);
    refuseClashes(wanted.map(({ path }) => path));
    const contents = await listing.read(wanted.map(({ index }) => index));
    return wanted.map(({ path }, index) => ({ path, bytes: contents[index] ?? new Uint8Array() }));
  }

  private admit(name: string, { path, kind, size }: Entry): void {
    const { limits, taken } = this;
    if (kind === "link") throw refusal("link", `${quoted(path)} is a link to another file. Put the file itself there.`);
    if (kind === "device") throw refusal("special-file", `${quoted(path)} is a device or a pipe. Take it out.`);
    if (kind === "encrypted") {
      throw refusal("archive-encrypted", `${quoted(name)} is locked with a password. Make it again without one.`);
    }
    if (/\p{Cc}/u.test(path)) throw refusal("bad-path", `The name ${quoted(path)} has a control character. Rename it.`);
    if (path.split("/").length - 1 > limits.folderDepth) {
      throw overLimit("folderDepth", limits, `${quoted(path)} lies inside too many folders.`);
    }
    taken.files++;
    taken.bytes += size;
    if (taken.files > limits.files) throw overLimit("files", limits, `${quoted(name)} holds too many files.`);
    if (taken.bytes > limits.unpackedMb * bytesInMb) {
      throw overLimit("unpackedMb", limits, `${quoted(name)} is too large once unpacked.`);
    }
  }
}

function safePath(given: string): string {
  const names = given.normalize("NFC").split(/[\\/]/);
  if (/^([\\/]|[a-z]:[\\/])/i.test(given) || names.includes("..")) {
    throw refusal("path-escapes", `The path ${quoted(given)} leads out of its folder. Zip the folder itself.`);
  }
  const path = names.filter((name) => name !== "" && name !== ".").join("/");
  if (path === "") throw refusal("bad-path", "A file has no name.");
  if (Buffer.byteLength(path) > longestPathBytes || names.some((name) => Buffer.byteLength(name) > longestNameBytes)) {
    throw refusal("bad-path", `The name ${quoted(path)} is too long. Shorten it.`);
  }
  return path;
}

/** Every folder that `paths` lie in. */
export function foldersOf(paths: string[]): Set<string> {
  return new Set(paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))));
}

function refuseClashes(paths: string[]): void {
  const used = foldersOf(paths);
  for (const path of paths) {
    if (used.has(path)) throw refusal("duplicate-path", `Two things are named ${quoted(path)}. Keep only one.`);
    used.add(path);
  }
}

/**
 * The files of a zip, jar, tar or tar.gz, unchanged and with their full paths, less the clutter of tools. Archives
 * inside it stay packed. A refusal is a `PlaymarkError` of `owner`.
 */
export async function readArchive(
  { name, bytes }: { name: string; bytes: Uint8Array },
  limits: Limits,
  owner: Owner = "submission",
): Promise<PlainFile[]> {
  try {
    refuseLargeUpload(name, bytes.length, limits);
    if (isArchive(bytes)) return await new Unpacker(limits).unpackArchive(name, bytes);
    throw (
      unreadableFile({ path: name, bytes }, "") ?? refusal("not-an-archive", `${quoted(name)} is no zip or tar.gz.`)
    );
  } catch (error) {
    if (!(error instanceof PlaymarkError)) throw error;
    throw new PlaymarkError(owner, error.code, error.message, { cause: error.cause });
  }
}

export function refuseLargeUpload(name: string, size: number, limits: Limits): void {
  if (size > limits.uploadMb * bytesInMb) throw overLimit("uploadMb", limits, `${quoted(name)} is too large.`);
}
