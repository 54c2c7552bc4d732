import { crc32 } from "node:zlib";
import { z } from "zod";
import { decodeText } from "../../intake/text.ts";
import { type Owner, PlaymarkError } from "../../package/index.ts";

/** What is known of the code and the guides that students were given, in any number of versions: 32-bit hashes only. */
export interface Fingerprints {
  /** The names of methods and constants, alone and with their code. */
  members: Set<number>;
  /** Every run of `runLength.tokens` tokens. */
  code: Set<number>;
  /** Every run of `runLength.words` words in comments and guides. */
  prose: Set<number>;
}

// These, the hashes below and the rules of `tokensOf` and `wordsOf` are all part of format 1.
export const runLength = { tokens: 10, words: 3 };
const hashBytes = 4;

export function hashOf(parts: string[]): number {
  return crc32(parts.join("\0"));
}

/** The hash of each run of `length` parts, by where it starts. */
export function runHashes(parts: string[], length: number): number[] {
  const hashes = parts.map((part) => crc32(part));
  return hashes.slice(length - 1).map((_, start) => {
    let run = 0;
    for (let at = start; at < start + length; at++) run = Math.imul(run ^ (run >>> 15) ^ (hashes[at] ?? 0), 0x2c1b3c6d);
    return run >>> 0;
  });
}

export function mergeFingerprints(all: Fingerprints[]): Fingerprints {
  const union = (kind: keyof Fingerprints) => new Set(all.flatMap((one) => [...one[kind]]));
  return { members: union("members"), code: union("code"), prose: union("prose") };
}

const packedHashes = z
  .base64()
  .transform((text) => Buffer.from(text, "base64"))
  .refine(({ length }) => length % hashBytes === 0)
  .transform(
    (bytes) => new Set(Array.from({ length: bytes.length / hashBytes }, (_, at) => bytes.readUInt32BE(at * hashBytes))),
  );

const fileSchema = z.object({ format: z.literal(1), members: packedHashes, code: packedHashes, prose: packedHashes });

/** As JSON. The hashes are sorted, so their order tells nothing of the code. */
export function formatFingerprints({ members, code, prose }: Fingerprints): string {
  const packed = (hashes: Set<number>) => {
    const bytes = Buffer.alloc(hashes.size * hashBytes);
    for (const [at, hash] of Uint32Array.from(hashes).sort().entries()) bytes.writeUInt32BE(hash, at * hashBytes);
    return bytes.toString("base64");
  };
  return `${JSON.stringify({ format: 1, members: packed(members), code: packed(code), prose: packed(prose) }, null, 2)}\n`;
}

export function parseFingerprints({ path, bytes }: { path: string; bytes: Uint8Array }, owner: Owner): Fingerprints {
  try {
    const { members, code, prose } = fileSchema.parse(JSON.parse(decodeText(bytes)));
    return { members, code, prose };
  } catch (cause) {
    const message = `${path} holds no fingerprints that can be read. Make it with "playmark rubric fingerprint".`;
    throw new PlaymarkError(owner, "bad-fingerprints", message, { cause });
  }
}
