/** A little over 1/60 s, as a real browser's rounding makes it. Games that wait for 1/60 s to pass would skip frames otherwise. */
export const FRAME_MS = 16.7;
/** Browsers run a repeating timer no faster than this. */
const SHORTEST_DELAY_MS = 4;
/** A timer that is faster than this runs twice for each frame. No screen could show each of its steps. */
const FAST_TIMER_MS = 8;
const EPOCH_MS = 1_700_000_000_000;
/** A game that reads the clock this often in one callback is waiting for it to move. */
const BUSY_READS = 2000;

interface Timer {
  dueMs: number;
  everyMs?: number;
  /** What the game asked of `setTimeout` or `setInterval`. */
  delayMs?: number;
  /** The function that the game gave. */
  callback?: unknown;
  run(): unknown;
}

/** Game time, with every timer and clock that a page can use. */
export class Clock {
  private readonly timers = new Map<number, Timer>();
  private lastId = 0;
  private reads = 0;
  /** A page's own clock starts anew when the page is loaded. */
  private readonly loadedMs: number;

  constructor(public nowMs: number) {
    this.loadedMs = nowMs;
  }

  /** When the next timer is due, if any is set. */
  nextDueMs(): number | undefined {
    let soonest: number | undefined;
    for (const { dueMs } of this.timers.values()) if (soonest === undefined || dueMs < soonest) soonest = dueMs;
    return soonest;
  }

  /** The game's functions that wait for their time. */
  listCallbacks(): unknown[] {
    return [...new Set(Array.from(this.timers.values(), ({ callback }) => callback))].filter(Boolean);
  }

  /** The least time between two frames, with the timers that are set now. */
  shortestFrameMs(): number {
    let fastestMs = Infinity;
    for (const { delayMs = Infinity } of this.timers.values()) fastestMs = Math.min(fastestMs, delayMs);
    return fastestMs < FAST_TIMER_MS ? fastestMs * 2 : 0;
  }

  /** The callbacks that are due now, in order. One that an earlier one cancels is left out. */
  *due(): Generator<() => unknown> {
    const { nowMs } = this;
    const due = [...this.timers].filter(([, { dueMs }]) => dueMs <= nowMs).sort(([, a], [, b]) => a.dueMs - b.dueMs);
    for (const [id, timer] of due) {
      if (!this.timers.has(id)) continue;
      if (timer.everyMs === undefined) this.timers.delete(id);
      else timer.dueMs = nowMs + timer.everyMs;
      this.reads = 0;
      yield timer.run;
    }
  }

  after(delayMs: number, run: () => unknown, details?: Omit<Timer, "dueMs" | "run">): number {
    this.timers.set(++this.lastId, { dueMs: this.nowMs + delayMs, run, ...details });
    return this.lastId;
  }

  cancel = (id: unknown): void => {
    this.timers.delete(Number(id));
  };

  install(seed: number): void {
    const timer =
      (repeats: boolean) =>
      (handler: unknown, delay: unknown = 0, ...rest: unknown[]): number => {
        const delayMs = Math.max(SHORTEST_DELAY_MS, Math.trunc(Number(delay)) || 0);
        // Like a browser, this takes anything but a function for source code.
        const run = () => (typeof handler === "function" ? handler : new Function(String(handler))).apply(window, rest);
        return this.after(delayMs, run, { delayMs, everyMs: repeats ? delayMs : undefined, callback: handler });
      };
    const requestAnimationFrame = (callback: FrameRequestCallback): number => {
      if (typeof callback !== "function") {
        throw new TypeError(
          "Failed to execute 'requestAnimationFrame' on 'Window': parameter 1 is not of type 'Function'.",
        );
      }
      return this.after(this.untilNextFrameMs(), () => callback(this.nowMs - this.loadedMs), { callback });
    };
    Object.assign(window, {
      setTimeout: timer(false),
      setInterval: timer(true),
      requestAnimationFrame,
      webkitRequestAnimationFrame: requestAnimationFrame,
      requestIdleCallback: (callback: IdleRequestCallback) =>
        this.after(FRAME_MS, () => callback({ didTimeout: false, timeRemaining: () => 1 })),
      clearTimeout: this.cancel,
      clearInterval: this.cancel,
      cancelAnimationFrame: this.cancel,
      cancelIdleCallback: this.cancel,
    });
    performance.now = () => this.read() - this.loadedMs;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => this.nowMs - this.loadedMs });
    // The date differs from seed to seed, and with it a game that seeds its randomness by the clock.
    installDate(() => Math.floor(EPOCH_MS + (seed % 10_000_019) * 997 + this.read()));
  }

  untilNextFrameMs(): number {
    return (Math.floor(this.nowMs / FRAME_MS + 1e-6) + 1) * FRAME_MS - this.nowMs;
  }

  private read(): number {
    if (++this.reads > BUSY_READS) this.nowMs += 0.05;
    return this.nowMs;
  }
}

function installDate(now: () => number): void {
  window.Date = new Proxy(Date, {
    construct: (RealDate, parts, Subclass) => Reflect.construct(RealDate, parts.length > 0 ? parts : [now()], Subclass),
    apply: (RealDate) => new RealDate(now()).toString(),
  });
  Date.now = now;
}
