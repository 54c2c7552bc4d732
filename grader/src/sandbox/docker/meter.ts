import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import type { Reading } from "../box.ts";
import { splitOutput } from "./split-output.ts";

/** Of cgroup v2, then of v1. A container sees its own under /sys/fs/cgroup. */
const COUNTER_FILES = [
  ...["cpu.stat", "memory.events", "memory.peak", "memory.current", "pids.events"],
  ...["cpuacct/cpuacct.usage", "memory/memory.oom_control", "memory/memory.max_usage_in_bytes", "pids/pids.events"],
];

/**
 * A container's main process: for each line that it is sent, it prints the container's counters as one line. The
 * engine's own statistics come a second late and miss refused processes. It uses only the shell's built-ins, so it works
 * with no process to spare. It ends, and the container with it, when our connection does.
 */
export const METER_COMMAND = [
  "/bin/sh",
  "-c",
  `while read -r _; do
    counters=
    for file in ${COUNTER_FILES.join(" ")}; do
      [ -r /sys/fs/cgroup/$file ] && while read -r line; do counters="$counters;$file $line"; done </sys/fs/cgroup/$file
    done
    echo "$counters"
  done`,
];

export function parseCounters(line: string, before: Reading): Reading {
  const counter = (name: string) => Number(new RegExp(`;${name} (\\d+)`).exec(line)?.[1] ?? 0);
  return {
    cpuMs: Math.round(counter("cpu.stat usage_usec") / 1e3 + counter("cpuacct/cpuacct.usage") / 1e6),
    // Linux has `memory.peak` from 5.19 on.
    peakMemoryBytes: Math.max(
      before.peakMemoryBytes,
      ...["memory.peak", "memory.current", "memory/memory.max_usage_in_bytes"].map(counter),
    ),
    memoryKills: counter("memory.events oom_kill") + counter("memory/memory.oom_control oom_kill"),
    processRefusals: counter("pids.events max") + counter("pids/pids.events max"),
  };
}

/** Our end of the connection to `METER_COMMAND`. */
export class Meter {
  isGone = false;
  private reading: Reading = { cpuMs: 0, peakMemoryBytes: 0, memoryKills: 0, processRefusals: 0 };
  private readonly waiting: ((reading: Reading) => void)[] = [];

  constructor(private readonly connection: Duplex) {
    const { stdout, stderr } = splitOutput(connection);
    stderr.resume();
    createInterface({ input: stdout })
      .on("line", (line) => {
        this.reading = parseCounters(line, this.reading);
        this.waiting.shift()?.(this.reading);
      })
      .on("close", () => this.close());
  }

  async read(): Promise<Reading> {
    if (this.isGone) return this.reading;
    this.connection.write("\n");
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  close(): void {
    this.isGone = true;
    this.connection.destroy();
    for (const resolve of this.waiting.splice(0)) resolve(this.reading);
  }
}
