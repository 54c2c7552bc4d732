import type { Stop } from "./feature.ts";
import type { Services } from "./services.ts";

/** Runs `work` now, and again `pauseMs` after each run ends. A failed run is logged. Stopping waits for the run in hand. */
export function repeat({ log }: Services, name: string, pauseMs: number, work: () => Promise<void>): Stop {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void>;
  const run = () => {
    running = work()
      .catch((error) => log.warn({ err: error }, `${name} failed, and will run again`))
      .then(() => {
        timer = setTimeout(run, pauseMs);
      });
  };
  run();
  return async () => {
    await running;
    clearTimeout(timer);
  };
}
