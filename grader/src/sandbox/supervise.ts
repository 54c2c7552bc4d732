import type { Box, Reading } from "./box.ts";
import { MB, type Quota } from "./quota.ts";
import type { SandboxEnd, SandboxLimit, SandboxProcess } from "./sandbox.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Holds a box to its CPU and wall time from now on, and names the limit behind whatever dies in it. */
export function supervise(box: Box, quota: Quota): SandboxProcess {
  let verdict: SandboxEnd["cause"] | undefined;
  let isOver = false;
  const told = { memoryKills: 0, processRefusals: 0, verdict: false };

  async function end(cause: SandboxEnd["cause"]): Promise<void> {
    if (!isOver) verdict ??= cause;
    await box.kill();
  }

  async function read(): Promise<Reading> {
    const reading = await box.read();
    if (reading.cpuMs > quota.cpuMs) await end("cpu");
    return reading;
  }

  function untoldLimit({ memoryKills, processRefusals }: Reading): SandboxLimit | undefined {
    if (memoryKills > told.memoryKills) return "memory";
    return processRefusals > told.processRefusals ? "processes" : undefined;
  }

  const watchdog = setInterval(read, box.readEveryMs).unref();
  const backstop = setTimeout(end, Math.min(quota.wallMs, LONGEST_TIMER_MS), "wall").unref();

  const ended = box.exited.then(async (exit): Promise<SandboxEnd> => {
    isOver = true;
    clearInterval(watchdog);
    clearTimeout(backstop);
    if (verdict) return { cause: verdict };
    if (exit.cause !== "exit" || exit.exitCode === 0) return exit;
    return { ...exit, cause: untoldLimit(await box.read()) ?? "exit" };
  });

  return {
    stdin: box.stdin,
    stdout: box.stdout,
    stderr: box.stderr,
    ended,
    async limitReached() {
      const reading = await read();
      if ((verdict === "cpu" || verdict === "wall") && !told.verdict) {
        told.verdict = true;
        return verdict;
      }
      if (isOver) await ended;
      const limit = untoldLimit(reading);
      told.memoryKills = reading.memoryKills;
      told.processRefusals = reading.processRefusals;
      return limit;
    },
    async usage() {
      const { cpuMs, peakMemoryBytes } = await read();
      return { cpuMs, peakMemoryMb: Math.round(peakMemoryBytes / MB) };
    },
    stop: () => end("stopped"),
  };
}
