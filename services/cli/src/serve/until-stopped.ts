import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
// npm passes on a Ctrl-C that the terminal has also sent us directly.
const ECHO_MS = 500;

export type OnStop = (step: () => Promise<unknown>) => void;

/** Runs `start`, waits for a stop signal, then takes its steps in reverse. A second signal ends the process at once. */
export async function untilStopped(start: (onStop: OnStop) => Promise<void>): Promise<void> {
  const steps: Parameters<OnStop>[0][] = [];
  let firstAt: number | undefined;
  const signalled = new Promise<void>((resolve) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        firstAt ??= performance.now();
        if (performance.now() - firstAt > ECHO_MS) process.exit(128 + constants.signals[signal]);
        resolve();
      });
    }
  });
  try {
    await start((step) => steps.push(step));
    await signalled;
    console.error("Stopping once the gradings in hand are done. Press Ctrl-C again to stop now: nothing is lost.");
  } finally {
    for (const step of steps.reverse()) await step();
  }
}
