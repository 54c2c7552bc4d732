import type { Limits } from "../package/index.ts";
import type { SandboxProgram } from "./sandbox.ts";

/** The user and group that a game runs as. */
export const NOBODY = 65534;
export const MB = 2 ** 20;
export const OPEN_FILES = 1024;

/** What one sandbox may use. */
export interface Quota {
  memoryBytes: number;
  scratchBytes: number;
  processes: number;
  cpuMs: number;
  wallMs: number;
}

export function quotaOf(program: Pick<SandboxProgram, "memoryMb">, limits: Limits): Quota {
  return {
    memoryBytes: Math.ceil((limits.memoryMb ?? program.memoryMb) * MB),
    scratchBytes: Math.ceil(limits.scratchMb * MB),
    processes: limits.processes,
    cpuMs: limits.cpuSeconds * 1000,
    wallMs: limits.wallSeconds * 1000,
  };
}

/** The kernel's limit on each process, which holds even if our own watch on the whole sandbox is held up. */
export function backstopCpuSeconds(quota: Quota): number {
  return Math.ceil(quota.cpuMs / 1000) + 10;
}
