import type { Readable, Writable } from "node:stream";
import type { Quota } from "./quota.ts";
import type { SandboxEnd, SandboxKind, SandboxProgram } from "./sandbox.ts";

/** Totals since the start. */
export interface Reading {
  cpuMs: number;
  peakMemoryBytes: number;
  memoryKills: number;
  processRefusals: number;
}

/** A running program behind walls: all that differs between the kinds of sandbox. */
export interface Box {
  kind: SandboxKind;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Never rejects. */
  exited: Promise<SandboxEnd>;
  /** How often to call `read` while a submission is inside. */
  readEveryMs: number;
  /** Takes a reading, and enforces what the kernel doesn't. Never rejects; once the box is gone, gives the last one. */
  read(): Promise<Reading>;
  /** Never rejects. */
  kill(): Promise<void>;
}

export interface Backend {
  /** What keeps `program` from running here, with its fix; nothing if it can run. */
  findObstacle(program: SandboxProgram): Promise<string | undefined>;
  launch(program: SandboxProgram, quota: Quota): Promise<Box>;
  /** Waits until every killed box is cleared away. */
  close(): Promise<void>;
}
