import { createContext, Script } from "node:vm";

/** How far wall time may run ahead of the CPU budget, on a busy machine, before the backstop ends a script. */
const BACKSTOP_FACTOR = 4;

let backstop: { script: Script; globals: { work?: () => unknown } } | undefined;

/** The CPU time that one submission's scripts may use. It counts only while they run, not while the game does. */
export class ScriptBudget {
  private usedMs = 0;
  private slice: { wallMs: number; cpu: NodeJS.CpuUsage } | undefined;

  constructor(private readonly limitMs: number) {}

  get isSpent(): boolean {
    if (this.usedMs + this.sliceWallMs() < this.limitMs) return false;
    return this.usedMs + this.sliceCpuMs() >= this.limitMs;
  }

  /**
   * QuickJS asks `isSpent` only between instructions, so a built-in such as `indexOf` on an endless list would never be
   * stopped. V8's own timeout can stop WebAssembly anywhere, and that is all that `node:vm` is used for here.
   */
  spend<T>(work: () => T): T {
    backstop ??= { script: new Script("work()"), globals: createContext({}) };
    const { script, globals } = backstop;
    globals.work = work;
    this.slice = { wallMs: performance.now(), cpu: process.cpuUsage() };
    try {
      const timeout = Math.ceil(Math.max(0, this.limitMs - this.usedMs) * BACKSTOP_FACTOR) + 1000;
      return script.runInContext(globals, { timeout, displayErrors: false });
    } catch (error) {
      if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") this.usedMs = this.limitMs;
      throw error;
    } finally {
      this.usedMs += this.sliceCpuMs();
      this.slice = undefined;
      globals.work = undefined;
    }
  }

  private sliceWallMs(): number {
    return this.slice ? performance.now() - this.slice.wallMs : 0;
  }

  /** The process's figure includes its other threads, and wall time includes other processes: take the lesser. */
  private sliceCpuMs(): number {
    if (!this.slice) return 0;
    const { user, system } = process.cpuUsage(this.slice.cpu);
    return Math.min((user + system) / 1000, this.sliceWallMs());
  }
}
