import { type ChildProcess, fork } from "node:child_process";
import type { Report, SubmissionSource } from "@playmark/grader";
import { PlaymarkError } from "@playmark/grader/package";
import type { Lane, LaneSettings } from "./lane.ts";
import { openLocalLane } from "./local-lane.ts";

// Probes use as much CPU as games do, so each lane after the first is a process of its own: this same command, run as
// `playmark lane`. It says "ready", then answers each request with a report, and cleans up when its parent goes away.

interface Request {
  settings: LaneSettings;
  source: SubmissionSource;
}

function nextMessage<T>(child: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    const lost = () => reject(new PlaymarkError("system", "lane-lost", "A grading process ended before it was done."));
    if (!child.connected) return lost();
    child.once("disconnect", lost).once("message", (message) => {
      child.off("disconnect", lost);
      resolve(message as T);
    });
  });
}

/** `ready` settles once the process can take work without making it wait. A process that dies is replaced. */
export function openForkedLane(settings: LaneSettings): Lane & { ready: Promise<unknown> } {
  const start = () => {
    const child = fork(process.argv[1] as string, ["lane"], {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      // Ctrl-C then reaches only the parent, which ends each lane in order.
      detached: true,
    });
    const ended = new Promise((resolve) => child.once("exit", resolve).on("error", resolve));
    return { child, ended, ready: nextMessage(child), used: false };
  };
  let current = start();
  return {
    ready: current.ready,
    async grade(source) {
      if (!current.child.connected) current = start();
      const { child, ready } = current;
      current.used = true;
      await ready;
      child.send({ settings, source } satisfies Request);
      return nextMessage<Report>(child);
    },
    async close() {
      const { child, used, ended } = current;
      if (!used) child.kill();
      else if (child.connected) child.disconnect();
      await ended;
    },
  };
}

export function serveLane(): void {
  if (!process.send) throw new PlaymarkError("usage", "not-a-lane", "Only playmark itself runs this command.");
  let lane: Lane | undefined;
  process.on("message", async ({ settings, source }: Request) => {
    lane ??= openLocalLane(settings);
    const report = await lane.grade(source);
    if (process.connected) process.send?.(report);
  });
  process.once("disconnect", async () => {
    await lane?.close();
    process.exit();
  });
  if (process.connected) process.send("ready");
}
