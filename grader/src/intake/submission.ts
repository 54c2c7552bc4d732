export interface SubmissionFile {
  /** Relative, with forward slashes, and with no `..`. */
  path: string;
  /** As handed in, except that a source file is re-encoded as UTF-8 with no BOM and with LF line ends. */
  bytes: Uint8Array;
  /** The decoded text, for a source file. */
  text?: string;
  /** The path as it was handed in, where intake changed it (`Game.py.txt`). */
  originalPath?: string;
}

/** What a student handed in, unpacked in memory, without wrapping folders or the clutter of tools. */
export interface Submission {
  name: string;
  /** SHA-256, in hex, over the paths and bytes of `files`. */
  digest: string;
  files: SubmissionFile[];
  /** What intake changed or left out, in words for the student. */
  remarks: string[];
}

/** A submission as it arrives: a path on this machine, one uploaded file or archive, or the files of a folder. */
export type SubmissionSource =
  string | { name: string; bytes: Uint8Array } | { name: string; files: { path: string; bytes: Uint8Array }[] };
