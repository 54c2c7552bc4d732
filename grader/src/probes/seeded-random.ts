import { createHash } from "node:crypto";

/** A whole number below 2^32 that depends on the seed and the purpose alone. */
export function deriveSeed(seed: number, purpose: string): number {
  return createHash("sha256").update(`${seed}\n${purpose}`).digest().readUInt32BE();
}

/** Numbers from 0 up to 1: a counter put through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
