import { createGunzip } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import type { Limits } from "../package/index.ts";
import { formatOf } from "./file-format.ts";
import { clutterAllowance, type Entry, type Listing, refuseEndlessListing } from "./listing.ts";
import { bytesInMb, damaged, overLimit, quoted, refusal } from "./refusal.ts";

const kinds: Partial<Record<ReadEntry["type"], Entry["kind"]>> = {
  File: "file",
  OldFile: "file",
  ContiguousFile: "file",
  Link: "link",
  SymbolicLink: "link",
};

/** A tar has no index, so it is streamed twice: once to list it, and once for the files that are wanted. */
export async function listTar(name: string, bytes: Uint8Array, limits: Limits): Promise<Listing> {
  const entries: Entry[] = [];
  await scan(name, bytes, limits, ({ path, type, size }) =>
    entries.push({ path, kind: kinds[type] ?? "device", size }),
  );
  return {
    entries,
    async read(indexes) {
      const chunks = new Map<number, Buffer[]>(indexes.map((index) => [index, []]));
      await scan(name, bytes, limits, (member, index) => member.on("data", (chunk) => chunks.get(index)?.push(chunk)));
      return [...chunks.values()].map((parts) => Buffer.concat(parts));
    },
  };
}

async function scan(
  name: string,
  bytes: Uint8Array,
  limits: Limits,
  visit: (member: ReadEntry, index: number) => void,
): Promise<void> {
  const seen = { members: 0, files: 0, bytes: 0, end: false };
  let failure: unknown;
  const parser = new Parser({
    strict: true,
    onReadEntry(member) {
      seen.members++;
      if (member.type !== "Directory") visit(member, seen.files++);
      member.resume();
    },
  });
  parser.on("error", (error) => (failure ??= error));
  parser.on("eof", () => (seen.end = true));
  try {
    for await (const chunk of chunksOf(bytes)) {
      // The parser would inflate a second layer of compression by itself, out of sight of the count below.
      if (seen.bytes === 0 && formatOf(chunk) !== "tar") {
        throw refusal("archive-unsupported", `${quoted(name)} is compressed, but holds no tar archive. Use a zip.`);
      }
      seen.bytes += chunk.length;
      if (seen.bytes > limits.unpackedMb * bytesInMb * clutterAllowance.bytes) {
        throw overLimit("unpackedMb", limits, `${quoted(name)} is too large once unpacked.`);
      }
      if (!seen.end) parser.write(chunk);
      refuseEndlessListing(name, seen.members, limits);
      if (failure) throw failure;
    }
    parser.end();
    if (failure || !seen.end) throw failure ?? new Error("The archive has no end mark.");
  } catch (error) {
    throw damaged(name, error);
  }
}

function chunksOf(bytes: Uint8Array): AsyncIterable<Buffer> | Buffer[] {
  if (formatOf(bytes) === "gzip") return createGunzip({ chunkSize: 256 * 1024 }).end(bytes);
  return [Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)];
}
