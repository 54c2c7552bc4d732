import type { StdioOptions } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";

const O_CLOEXEC = 0o2000000;

/** What Node opens is never passed on, so only what this process was started with can be, and that doesn't change. */
let inherited: number[] | undefined;

/**
 * Calls `spawn` with `count` pipes, and with /dev/null in the place of every open file that whoever started this
 * process left in it. Neither Node nor bubblewrap closes those, so a game would get them.
 */
export function withOnlyPipes<T>(count: number, spawn: (stdio: StdioOptions) => T): T {
  inherited ??= readdirSync("/proc/self/fd").map(Number).filter(isPassedOn);
  const nothing = openSync("/dev/null", "r");
  try {
    const length = Math.max(count, ...inherited.map((fd) => fd + 1));
    return spawn(
      Array.from({ length }, (_, fd) => (fd < count ? "pipe" : inherited?.includes(fd) ? nothing : "ignore")),
    );
  } finally {
    closeSync(nothing);
  }
}

function isPassedOn(fd: number): boolean {
  try {
    const flags = /^flags:\s+(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "utf8"))?.[1] ?? "0";
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch {
    return false;
  }
}
