import type { Readable, Writable } from "node:stream";
import type { Limits } from "../package/index.ts";

export type SandboxKind = "docker" | "bubblewrap";

/** The one writable folder inside a sandbox. It is the working folder and `HOME`, and it starts empty. */
export const SCRATCH_FOLDER = "/tmp";
/** Where a runtime's driver is inside a sandbox, read-only. */
export const DRIVER_FOLDER = "/opt/playmark/driver";

export interface Launch {
  command: string[];
  env: Record<string, string>;
}

/** How to start one runtime's driver, in each kind of sandbox. */
export interface SandboxProgram {
  /** Programs with the same id are interchangeable, so one started ahead can serve the next submission. */
  id: string;
  /** The memory limit where the operator sets none. */
  memoryMb: number;
  docker: () => Launch & { image: string };
  /** Finds the runtime on this machine, or throws an error that says what to install. */
  bubblewrap: () => Promise<Launch & { folders: { host: string; inside: string }[] }>;
}

/** A limit of the whole sandbox. */
export type SandboxLimit = "memory" | "processes" | "cpu" | "wall";

export interface SandboxEnd {
  /** `exit`: its first process ended. `stopped`: we ended it. `lost`: the engine failed, which is our fault. */
  cause: "exit" | "stopped" | "lost" | SandboxLimit;
  exitCode?: number;
}

export interface SandboxProcess {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Never rejects. */
  ended: Promise<SandboxEnd>;
  /** The limit, if any, that has killed or refused something inside since the last call. */
  limitReached(): Promise<SandboxLimit | undefined>;
  /** Of every process inside, ended ones included. */
  usage(): Promise<{ cpuMs: number; peakMemoryMb: number }>;
  /** Ends everything inside and leaves nothing behind. Safe to call twice. */
  stop(): Promise<void>;
}

export interface Sandbox {
  /** A fresh sandbox that is running `program`, used for one submission and never again. */
  start(program: SandboxProgram, limits: Limits): Promise<SandboxProcess & { kind: SandboxKind }>;
  /** Ends every sandbox, also those started ahead, and leaves nothing behind. */
  close(): Promise<void>;
}
