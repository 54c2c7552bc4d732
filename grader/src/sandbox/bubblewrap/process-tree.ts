import { readdirSync, readFileSync, readlinkSync, statfsSync } from "node:fs";
import type { Reading } from "../box.ts";
import type { Quota } from "../quota.ts";
import { SCRATCH_FOLDER } from "../sandbox.ts";

/** `/proc` counts time in hundredths of a second on every architecture that we run on. */
const TICK_MS = 10;
/** Roughly what the kernel holds for one file in scratch space, apart from its contents. */
const INODE_BYTES = 1024;

interface Member {
  /** As seen inside. */
  pid: string;
  threads: number;
  ownCpuMs: number;
  reapedCpuMs: number;
  residentBytes: number;
}

/**
 * The watchdog's view of one sandbox, through the sandbox's own `/proc`. That lists every process inside, however
 * detached, and no other. The game can't mount or rename anything on the paths that are read here.
 */
export class ProcessTree {
  readonly reading: Reading = { cpuMs: 0, peakMemoryBytes: 0, memoryKills: 0, processRefusals: 0 };
  private readonly root: string;
  private readonly namespace: string | undefined;
  private lastCpuMs = new Map<string, number>();
  private seenCpuMs = 0;
  private wasFull = false;

  constructor(
    private readonly initPid: number,
    private readonly quota: Quota,
  ) {
    this.root = `/proc/${initPid}/root`;
    this.namespace = pidNamespace(initPid);
  }

  /** Updates `reading`, and kills what is over the quota. */
  inspect(): void {
    // Until bubblewrap has changed its root, this is still the host's `/proc`.
    if (!this.namespace || pidNamespace(1, this.root) !== this.namespace) return;
    const members = listPids(this.root).flatMap((pid) => this.findMember(pid) ?? []);
    this.countCpu(members);
    this.holdMemory(members);
    this.holdProcesses(members);
  }

  private findMember(pid: string): Member | undefined {
    const stat = readProc(`${this.root}/proc/${pid}/stat`);
    if (!stat) return undefined;
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const field = (number: number) => Number(fields[number - 3]);
    const residentKb = this.findKb(pid, "status", "VmRSS") ?? 0;
    return {
      pid,
      threads: field(20),
      ownCpuMs: (field(14) + field(15)) * TICK_MS,
      reapedCpuMs: (field(16) + field(17)) * TICK_MS,
      residentBytes: residentKb * 1024,
    };
  }

  private findKb(pid: string, file: string, name: string): number | undefined {
    const folder = `${this.root}/proc/${pid}`;
    const find = (path: string) => new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readProc(`${path}/${file}`) ?? "")?.[1];
    // A process whose first thread has ended shows its memory only under the others.
    const kb = find(folder) ?? find(`${folder}/task/${attempt(() => readdirSync(`${folder}/task`))?.at(-1)}`);
    return kb === undefined ? undefined : Number(kb);
  }

  private countCpu(members: Member[]): void {
    // The time of a child that nobody waits for is added to no parent, so what was seen of each is summed as well.
    this.seenCpuMs += sum(members, ({ pid, ownCpuMs }) => Math.max(0, ownCpuMs - (this.lastCpuMs.get(pid) ?? 0)));
    this.lastCpuMs = new Map(members.map(({ pid, ownCpuMs }) => [pid, ownCpuMs]));
    const accountedMs = sum(members, ({ ownCpuMs, reapedCpuMs }) => ownCpuMs + reapedCpuMs);
    this.reading.cpuMs = Math.max(this.reading.cpuMs, this.seenCpuMs, accountedMs);
  }

  private holdMemory(members: Member[]): void {
    const scratch = attempt(() => statfsSync(this.root + SCRATCH_FOLDER));
    const scratchBytes = scratch
      ? (scratch.blocks - scratch.bfree) * scratch.bsize + (scratch.files - scratch.ffree) * INODE_BYTES
      : 0;
    const total = () => scratchBytes + sum(members, ({ residentBytes }) => residentBytes);
    if (total() > this.quota.memoryBytes) {
      // Forks share most of their pages. Counting each page once is dear, so it is done only when it matters.
      for (const member of members) {
        member.residentBytes = (this.findKb(member.pid, "smaps_rollup", "Pss") ?? member.residentBytes / 1024) * 1024;
      }
    }
    let bytes = total();
    this.reading.peakMemoryBytes = Math.max(this.reading.peakMemoryBytes, bytes);
    if (bytes <= this.quota.memoryBytes) return;
    const victims: Member[] = [];
    for (const member of members.toSorted((a, b) => b.residentBytes - a.residentBytes)) {
      if (bytes > this.quota.memoryBytes) victims.push(member);
      bytes -= member.residentBytes;
    }
    this.reading.memoryKills += 1;
    this.kill(victims);
  }

  private holdProcesses(members: Member[]): void {
    const tasks = sum(members, ({ threads }) => threads);
    const isFull = tasks >= this.quota.processes;
    if (isFull && !this.wasFull) this.reading.processRefusals += 1;
    this.wasFull = isFull;
  }

  private kill(victims: Member[]): void {
    const insidePids = new Set(victims.map(({ pid }) => pid));
    for (const pid of listPids("")) {
      if (pidNamespace(pid) !== this.namespace) continue;
      const insidePid = /^NSpid:.*\s(\d+)$/m.exec(readProc(`/proc/${pid}/status`) ?? "")?.[1];
      if (insidePid && insidePids.has(insidePid)) attempt(() => process.kill(Number(pid), "SIGKILL"));
    }
  }

  /** The kernel ends every process of a namespace with its first. */
  killAll(): boolean {
    if (!this.namespace || pidNamespace(this.initPid) !== this.namespace) return false;
    return attempt(() => process.kill(this.initPid, "SIGKILL")) ?? false;
  }
}

/** Any process may be gone by the time that we look at it. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function readProc(path: string): string | undefined {
  return attempt(() => readFileSync(path, "utf8"));
}

function pidNamespace(pid: number | string, root = ""): string | undefined {
  return attempt(() => readlinkSync(`${root}/proc/${pid}/ns/pid`));
}

function listPids(root: string): string[] {
  return (attempt(() => readdirSync(`${root}/proc`)) ?? []).filter((name) => /^\d+$/.test(name));
}

function sum(members: Member[], valueOfMember: (member: Member) => number): number {
  return members.reduce((total, member) => total + valueOfMember(member), 0);
}
