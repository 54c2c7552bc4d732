import type { Box } from "./box.ts";

interface Waiting {
  /** Unset where it failed to start. */
  box: Promise<Box | undefined>;
  hasExited: boolean;
}

/** Boxes started ahead. Each is handed out once, and its program's first output waits in the pipe till then. */
export class WarmPool {
  private readonly queues = new Map<string, Waiting[]>();
  private isClosed = false;

  constructor(private readonly size: number) {}

  /** A box as `launch` makes it. Boxes with the same `key` are interchangeable. */
  async take(key: string, launch: () => Promise<Box>): Promise<Box> {
    const queue = this.queues.get(key) ?? [];
    this.queues.set(key, queue);
    const box = (await takeAlive(queue)) ?? (await launch());
    while (!this.isClosed && queue.length < this.size) queue.push(startAhead(launch));
    return box;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const waiting = [...this.queues.values()].flatMap((queue) => queue.splice(0));
    await Promise.all(waiting.map(async ({ box }) => (await box)?.kill()));
  }
}

function startAhead(launch: () => Promise<Box>): Waiting {
  // A failure that lasts shows again, to a caller, when a box is launched on demand.
  const waiting: Waiting = { box: launch().catch(() => undefined), hasExited: false };
  void waiting.box.then(async (box) => {
    await box?.exited;
    waiting.hasExited = true;
  });
  return waiting;
}

async function takeAlive(queue: Waiting[]): Promise<Box | undefined> {
  for (let waiting = queue.shift(); waiting; waiting = queue.shift()) {
    const box = await waiting.box;
    if (box && !waiting.hasExited) return box;
    await box?.kill();
  }
  return undefined;
}
