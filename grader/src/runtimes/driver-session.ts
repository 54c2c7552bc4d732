import type { Submission } from "../intake/submission.ts";
import { type Limits, PlaymarkError } from "../package/index.ts";
import type { Sandbox, SandboxProgram } from "../sandbox/sandbox.ts";
import type { GameError, StopCause } from "../scene/index.ts";
import { type Broken, DriverChannel } from "./driver-channel.ts";
import type { Reply, Request } from "./protocol.ts";
import { stopMessage } from "./stop-messages.ts";

/** How many sandboxes one submission may wreck before the rest of its playthroughs count as stopped. */
const MAX_SANDBOXES = 4;

export interface Stop {
  type: "stop";
  cause: StopCause;
}

export interface SessionSetup {
  sandbox: Sandbox;
  program: SandboxProgram;
  submission: Submission;
  entry?: string;
  sources?: string[];
  limits: Limits;
}

type ReplyOf<Type extends Reply["type"]> = Extract<Reply, { type: Type }>;

/** One submission, loaded in a driver. A sandbox that the game wrecks is replaced for the next playthrough. */
export class DriverSession {
  version = "";
  loadErrors: GameError[] = [];
  /** What our side may be to blame for. */
  readonly gaps = new Set<string>();
  readonly usage = { cpuMs: 0, peakMemoryMb: 0 };
  private channel: DriverChannel | undefined;
  private sandboxes = 0;
  private lastStop: Stop = { type: "stop", cause: "exited" };

  constructor(private readonly setup: SessionSetup) {}

  async open(): Promise<void> {
    const { sandbox, program, submission, entry, sources, limits } = this.setup;
    this.sandboxes += 1;
    const channel = new DriverChannel(await sandbox.start(program, limits));
    this.channel = channel;
    const greeting = await channel.greeting();
    if (greeting.type !== "ready") throw driverFailure(channel);
    this.version = greeting.version;
    const loaded = await this.ask("loaded", {
      op: "load",
      files: submission.files.map(({ path, bytes }) => ({
        path,
        base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"),
      })),
      entry,
      sources,
      limits: { stallCpuMs: limits.stallCpuSeconds * 1000, outputBytes: limits.outputKb * 1024 },
    });
    if (loaded.type === "loaded") {
      this.loadErrors = loaded.errors;
      return;
    }
    // None of the game has run yet, so only a limit can be its doing.
    if (["exited", "garbled", "wall"].includes(loaded.cause)) throw driverFailure(channel);
    this.loadErrors = [{ message: `The files could not be loaded: ${this.explain(loaded.cause)}` }];
    this.sandboxes = MAX_SANDBOXES;
    await this.close();
  }

  /** Begins a playthrough, or says why there can be none. */
  async start(request: Extract<Request, { op: "start" }>): Promise<Stop | undefined> {
    if (!this.channel && this.sandboxes < MAX_SANDBOXES) await this.open();
    const reply = await this.ask("played", request);
    return reply.type === "stop" ? reply : undefined;
  }

  async ask<Type extends Reply["type"]>(type: Type, request: Request): Promise<ReplyOf<Type> | Stop> {
    const { channel } = this;
    if (!channel) return this.lastStop;
    const reply = await channel.request(request);
    if ("gaps" in reply) for (const gap of reply.gaps ?? []) this.addGap(gap);
    if (reply.type === type) return reply as ReplyOf<Type>;
    if (reply.type !== "died") return this.giveUp(channel, reply.type === "broken" ? reply : channel.break("garbled"));
    const limit = await channel.process.limitReached();
    this.lastStop = { type: "stop", cause: reply.cause ?? limit ?? "exited" };
    return this.lastStop;
  }

  /** Ends the sandbox after a reply that was well formed and can't be true. */
  async distrust(): Promise<Stop> {
    return this.channel ? this.giveUp(this.channel, this.channel.break("garbled")) : this.lastStop;
  }

  explain(cause: StopCause): string {
    const { limits, program } = this.setup;
    return stopMessage(cause, { ...limits, memoryMb: limits.memoryMb ?? program.memoryMb });
  }

  async close(): Promise<void> {
    const { channel } = this;
    this.channel = undefined;
    if (!channel) return;
    try {
      const { cpuMs, peakMemoryMb } = await channel.process.usage();
      this.usage.cpuMs += cpuMs;
      this.usage.peakMemoryMb = Math.max(this.usage.peakMemoryMb, peakMemoryMb);
    } finally {
      await channel.process.stop();
    }
  }

  private addGap(gap: string): void {
    if (this.gaps.size < 20) this.gaps.add(gap);
  }

  private async giveUp(channel: DriverChannel, broken: Broken): Promise<Stop> {
    const limit = broken.cause === "exited" ? await channel.process.limitReached() : undefined;
    const cause = limit ?? broken.cause;
    if (cause === "cpu" || cause === "wall") {
      // The budget is the submission's, not one sandbox's, and a slow game may still be a right one.
      this.sandboxes = MAX_SANDBOXES;
      this.addGap(`Grading was cut short: ${this.explain(cause)}.`);
    }
    await this.close();
    this.lastStop = { type: "stop", cause };
    return this.lastStop;
  }
}

function driverFailure({ stderr }: DriverChannel): PlaymarkError {
  return new PlaymarkError("system", "driver-failed", `The runtime did not start. ${stderr.trim()}`.trim());
}
