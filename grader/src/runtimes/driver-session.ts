import type { Submission } from "../intake/submission.ts";
import { type Limits, PlaymarkError } from "../package/index.ts";
import type { Sandbox, SandboxProgram } from "../sandbox/sandbox.ts";
import type { GameError, StopCause } from "../scene/index.ts";
import { type Broken, DriverChannel } from "./driver-channel.ts";
import { FailureLog } from "./failures.ts";
import { batchesOf, splitFiles, withRoomFor } from "./file-batches.ts";
import type { Reply, Request } from "./protocol.ts";
import type { Abilities } from "./runtime.ts";
import { stopMessage } from "./stop-messages.ts";

/** How many sandboxes one submission may wreck before the rest of its playthroughs count as stopped. */
const MAX_SANDBOXES = 4;
/** A right game may run into these on our machine and not on its author's. */
const LIMITS_OF_OURS: StopCause[] = ["cpu", "wall", "memory", "drawing", "garbled"];
/** Past this share of the CPU limit, what is left is kept for the playthroughs that every check needs. */
const SPARE_CPU_SHARE = 0.6;
const CPU_LOOK_EVERY_MS = 1000;
const CRASH_SIGNALS = ["SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGSYS"];

export interface Stop {
  type: "stop";
  cause: StopCause;
}

export interface SessionSetup {
  sandbox: Sandbox;
  program: SandboxProgram;
  abilities: Abilities;
  submission: Submission;
  entry?: string;
  sources?: string[];
  inPixels?: boolean;
  limits: Limits;
}

type ReplyOf<Type extends Reply["type"]> = Extract<Reply, { type: Type }>;

/** One submission, loaded in a driver. A sandbox that the game wrecks is replaced for the next playthrough. */
export class DriverSession {
  version = "";
  /** The other libraries that the game uses, with their versions. */
  libraries: string[] = [];
  loadErrors: GameError[] = [];
  /** What our side may be to blame for. */
  readonly gaps = new Set<string>();
  /** What the driver has to say of how it ran the game. */
  remarks: string[] = [];
  readonly usage = { cpuMs: 0, peakMemoryMb: 0 };
  private readonly log = new FailureLog();
  /** The different errors that the game has given so far. */
  readonly failures = this.log.failures;
  /** Told of each request that the driver has answered. */
  onReply?: (request: Request, reply: Reply) => void;
  private channel: DriverChannel | undefined;
  private sandboxes = 0;
  private cpuLook = { atMs: performance.now(), isShort: false };
  private lastStop: Stop = { type: "stop", cause: "exited" };

  constructor(readonly setup: SessionSetup) {}

  async open(): Promise<void> {
    const { sandbox, program, submission, entry, sources, limits } = this.setup;
    this.sandboxes += 1;
    const { small, large } = splitFiles(submission.files);
    const channel = new DriverChannel(await sandbox.start(program, withRoomFor(large, limits, program.memoryMb)));
    this.channel = channel;
    const greeting = await channel.greeting();
    if (greeting.type !== "ready") throw driverFailure(channel);
    this.version = greeting.version;
    const loaded = await this.ask("loaded", {
      op: "load",
      files: small,
      entry,
      sources,
      inPixels: this.setup.inPixels,
      limits: { stallCpuMs: limits.stallCpuSeconds * 1000, outputBytes: limits.outputKb * 1024 },
    });
    if (loaded.type === "stop") throw this.loadFailure(channel, loaded);
    this.loadErrors = loaded.errors;
    this.libraries = loaded.libraries ?? [];
    for (const files of batchesOf(large)) {
      const stored = await this.ask("stored", { op: "store", files });
      if (stored.type === "stop") throw this.loadFailure(channel, stored);
    }
  }

  /** None of the game has run yet, so whatever went wrong is ours. */
  private loadFailure(channel: DriverChannel, { cause }: Stop): PlaymarkError {
    if (cause === "exited" || cause === "garbled") return driverFailure(channel);
    return new PlaymarkError("system", "load-failed", `Playmark could not load the files: ${this.explain(cause)}.`);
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
    if (reply.type === "played") this.remarks = reply.remarks ?? this.remarks;
    if (reply.type !== "broken") {
      this.log.record(request, reply);
      this.onReply?.(request, reply);
    }
    if (reply.type === type) return reply as ReplyOf<Type>;
    if (reply.type !== "died") return this.giveUp(channel, reply.type === "broken" ? reply : channel.break("garbled"));
    const limit = await channel.process.limitReached();
    const cause = reply.cause ?? limit ?? "exited";
    if (cause === "exited" && reply.signal && CRASH_SIGNALS.includes(reply.signal)) {
      this.addGap(`A library crashed under the program (${reply.signal}), which may not happen on another computer.`);
    }
    // The driver could not get a word in, so this was one long call into a library, and no loop of the game's.
    if (reply.cause === "stalled") this.addGap(`Grading was cut short: ${this.explain(cause)}.`);
    return this.stopFor(cause);
  }

  /** Ends the sandbox after a reply that was well formed and can't be true. */
  async distrust(): Promise<Stop> {
    return this.channel ? this.giveUp(this.channel, this.channel.break("garbled")) : this.lastStop;
  }

  /** Whether so much of the CPU limit is used that play which is only a further try should stop. */
  async isShortOfCpu(): Promise<boolean> {
    const { channel, cpuLook } = this;
    if (cpuLook.isShort || !channel || performance.now() - cpuLook.atMs < CPU_LOOK_EVERY_MS) return cpuLook.isShort;
    const { cpuMs } = await channel.process.usage();
    this.cpuLook = { atMs: performance.now(), isShort: cpuMs > this.setup.limits.cpuSeconds * 1000 * SPARE_CPU_SHARE };
    return this.cpuLook.isShort;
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

  addGap(gap: string): void {
    if (this.gaps.size < 20) this.gaps.add(gap);
  }

  private async giveUp(channel: DriverChannel, broken: Broken): Promise<Stop> {
    const limit = broken.cause === "exited" ? await channel.process.limitReached() : undefined;
    const cause = limit ?? broken.cause;
    // The budget is the submission's, not one sandbox's. A game that draws too much would do so again, at great cost.
    if (cause === "cpu" || cause === "wall" || cause === "drawing") this.sandboxes = MAX_SANDBOXES;
    await this.close();
    return this.stopFor(cause);
  }

  private stopFor(cause: StopCause): Stop {
    if (LIMITS_OF_OURS.includes(cause)) this.addGap(`Grading was cut short: ${this.explain(cause)}.`);
    this.lastStop = { type: "stop", cause };
    return this.lastStop;
  }
}

function driverFailure({ stderr }: DriverChannel): PlaymarkError {
  return new PlaymarkError("system", "driver-failed", `The runtime did not start. ${stderr.trim()}`.trim());
}
