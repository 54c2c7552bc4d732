import { z } from "zod";
import { PlaymarkError } from "../package/index.ts";
import type { SandboxProcess } from "../sandbox/sandbox.ts";
import type { StopCause } from "../scene/index.ts";
import { MAX_REPLY_MB, type Reply, type Request, replySchema } from "./protocol.ts";

const MAX_REPLY_BYTES = MAX_REPLY_MB * 1024 * 1024;
const KEPT_STDERR_CHARS = 2000;
/** A sandbox that owes a reply and uses next to no CPU for this many looks is blocked, however busy the machine is. */
const IDLE = { lookEveryMs: 2000, looks: 5, cpuMs: 30 };

/** The sandbox can't be spoken to any more. */
export interface Broken {
  type: "broken";
  cause: StopCause;
}

/** Compiled at the first reply, which makes it several times quicker. */
let compiledReplySchema: typeof replySchema | undefined;

/** One line from a driver as a reply, or nothing if it is none. */
export function parseReply(line: string): Reply | undefined {
  compiledReplySchema ??= z.compile(replySchema);
  try {
    return compiledReplySchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/** Requests and replies over a sandbox's pipes. Whatever arrives, each request settles. */
export class DriverChannel {
  /** The end of what the sandbox wrote outside the channel. */
  stderr = "";
  private pieces: Buffer[] = [];
  private pendingBytes = 0;
  private waiter: ((reply: Reply | Broken) => void) | undefined;
  /** The sandbox's CPU time at each look since the last request. */
  private cpuReadings: number[] = [];
  private broken: Broken | undefined;
  private lost = false;

  constructor(readonly process: SandboxProcess) {
    process.stdin.on("error", () => {}); // `ended` tells why.
    process.stderr.on("data", (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk.subarray(-KEPT_STDERR_CHARS).toString()).slice(-KEPT_STDERR_CHARS);
    });
  }

  /** Waits for the driver's first line. */
  greeting(): Promise<Reply | Broken> {
    const reply = this.nextReply();
    this.process.stdout.on("data", (chunk: Buffer) => this.receive(chunk));
    const watch = setInterval(() => void this.lookForBlocking().catch(() => {}), IDLE.lookEveryMs).unref();
    void this.process.ended.then(({ cause }) => {
      clearInterval(watch);
      this.lost = cause === "lost";
      this.break(cause === "exit" || cause === "stopped" || cause === "lost" ? "exited" : cause);
    });
    return reply;
  }

  request(request: Request): Promise<Reply | Broken> {
    if (!this.broken) this.process.stdin.write(`${JSON.stringify(request)}\n`);
    return this.nextReply();
  }

  break(cause: StopCause): Broken {
    this.broken ??= { type: "broken", cause };
    this.pieces = [];
    this.deliver(this.broken);
    return this.broken;
  }

  private async nextReply(): Promise<Reply | Broken> {
    this.cpuReadings = [];
    const reply =
      this.broken ??
      (await new Promise<Reply | Broken>((resolve) => {
        this.waiter = resolve;
      }));
    if (this.lost) throw new PlaymarkError("system", "sandbox-lost", "The sandbox was lost in the middle of grading.");
    return reply;
  }

  private async lookForBlocking(): Promise<void> {
    const { waiter, cpuReadings } = this;
    if (!waiter) return;
    const { cpuMs } = await this.process.usage();
    cpuReadings.push(cpuMs);
    const earlier = cpuReadings.at(-1 - IDLE.looks);
    if (earlier !== undefined && cpuMs - earlier < IDLE.cpuMs && waiter === this.waiter) this.break("stalled");
  }

  private receive(chunk: Buffer): void {
    if (this.broken) return;
    this.pendingBytes += chunk.length;
    const end = chunk.indexOf("\n");
    const unasked = !this.waiter || (end !== -1 && end !== chunk.length - 1);
    if (unasked || this.pendingBytes > MAX_REPLY_BYTES) {
      this.break(!unasked && this.isSendingScenes() ? "drawing" : "garbled");
      return;
    }
    this.pieces.push(chunk);
    if (end === -1) return;
    const reply = parseReply(Buffer.concat(this.pieces).toString());
    this.pieces = [];
    this.pendingBytes = 0;
    if (reply) this.deliver(reply);
    else this.break("garbled");
  }

  private isSendingScenes(): boolean {
    return this.pieces[0]?.subarray(0, 40).includes('"played"') ?? false;
  }

  private deliver(reply: Reply | Broken): void {
    const waiter = this.waiter;
    this.waiter = undefined;
    waiter?.(reply);
  }
}
