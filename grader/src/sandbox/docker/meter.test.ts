import { expect, test } from "vitest";
import { parseCounters } from "./meter.ts";

const before = { cpuMs: 0, peakMemoryBytes: 700, memoryKills: 0, processRefusals: 0 };
const expected = { cpuMs: 1500, peakMemoryBytes: 900, memoryKills: 2, processRefusals: 3 };

test("the counters of cgroup v2 are read", () => {
  const line =
    ";cpu.stat usage_usec 1500000;cpu.stat user_usec 9;memory.events max 7;memory.events oom 5" +
    ";memory.events oom_kill 2;memory.events oom_group_kill 0;memory.peak 900;memory.current 100;pids.events max 3";
  expect(parseCounters(line, before)).toEqual(expected);
});

test("the counters of cgroup v1 are read", () => {
  const line =
    ";cpuacct/cpuacct.usage 1500000000;memory/memory.oom_control oom_kill_disable 0" +
    ";memory/memory.oom_control oom_kill 2;memory/memory.max_usage_in_bytes 900;pids/pids.events max 3";
  expect(parseCounters(line, before)).toEqual(expected);
});

test("where the kernel keeps no peak, the highest reading is kept", () => {
  expect(parseCounters(";memory.current 100", before).peakMemoryBytes).toBe(700);
});
