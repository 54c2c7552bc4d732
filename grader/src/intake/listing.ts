import type { Limits } from "../package/index.ts";
import { overLimit, quoted } from "./refusal.ts";

export interface PlainFile {
  path: string;
  bytes: Uint8Array;
}

export interface Entry {
  path: string;
  kind: "file" | "link" | "device" | "encrypted";
  /** In bytes. A reader never gives more than it listed here. */
  size: number;
}

/** What an archive or a folder holds. Listing comes apart from reading, so that clutter is never unpacked. */
export interface Listing {
  entries: Entry[];
  /** The contents of the entries at these places in `entries`, which are in rising order. */
  read(indexes: number[]): Promise<Uint8Array[]>;
}

/** Clutter counts towards no limit, but listing it takes time. It may be this many times what the limits allow. */
export const clutterAllowance = { entries: 20, bytes: 5 };

export function refuseEndlessListing(name: string, count: number, limits: Limits): void {
  if (count > limits.files * clutterAllowance.entries) {
    throw overLimit("files", limits, `${quoted(name)} holds far too many files.`);
  }
}

export function listFiles(files: PlainFile[]): Listing {
  return {
    entries: files.map(({ path, bytes }) => ({ path, kind: "file", size: bytes.length })),
    read: async (indexes) => indexes.map((index) => files[index]?.bytes ?? new Uint8Array()),
  };
}
