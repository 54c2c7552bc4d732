import { type Limits, limitSetting, PlaymarkError } from "../package/index.ts";

export const bytesInMb = 1024 * 1024;

export function refusal(code: string, message: string, cause?: unknown): PlaymarkError {
  return new PlaymarkError("submission", code, message, { cause });
}

const limitCodes = {
  uploadMb: "upload-too-large",
  unpackedMb: "unpacks-too-large",
  sourceFileMb: "source-too-large",
  files: "too-many-files",
  folderDepth: "folders-too-deep",
} satisfies Partial<Record<keyof Limits, string>>;

export function overLimit(limit: keyof typeof limitCodes, limits: Limits, problem: string): PlaymarkError {
  const amount = `${limits[limit]}${limit.endsWith("Mb") ? " MB" : ""}`;
  return refusal(limitCodes[limit], `${problem} The limit is ${amount} (${limitSetting(limit)}).`);
}

export function damaged(name: string, cause: unknown): PlaymarkError {
  if (cause instanceof PlaymarkError) return cause;
  return refusal("archive-damaged", `${quoted(name)} is cut off or damaged. Make the archive again.`, cause);
}

/** A name from outside, made fit for a message: short, and with nothing that a terminal would act on. */
export function quoted(name: string): string {
  const printable = name.replace(/\p{Cc}/gu, "?");
  return `"${printable.length > 120 ? `${printable.slice(0, 58)}…${printable.slice(-58)}` : printable}"`;
}
