import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { PlaymarkError, packageFile } from "@playmark/grader/package";
import type { Report } from "@playmark/grader/report";
import type { SandboxKind } from "@playmark/grader/sandbox";
import type { Progress } from "@playmark/queue";
import type { SlotAnswer, SlotTask } from "./slot-messages.ts";

const SECRET_SETTINGS = /^(DATABASE_URL|REDIS_URL|PG[A-Z]+|PLAYMARK_.*(SECRET|TOKEN).*)$/;

/** Room for one grading at a time, in a child process, so that grading never holds up this process's event loop. */
export class Slot {
  private child?: ChildProcess;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly timeLimitMs: number,
    private readonly sandbox?: SandboxKind,
  ) {
    this.running();
  }

  grade(task: SlotTask, onProgress: (progress: Progress) => void): Promise<Report> {
    const child = this.running();
    const backstop = setTimeout(() => child.kill("SIGKILL"), this.timeLimitMs);
    return new Promise<Report>((resolve, reject) => {
      const fail = (reason: string) => reject(new PlaymarkError("system", "grading-process-failed", reason));
      child.on("exit", (code, signal) => fail(`The grading process ended (${signal ?? `exit code ${code}`}).`));
      child.on("message", (answer: SlotAnswer) => {
        if (answer.kind === "progress") onProgress(answer.progress);
        else if (answer.kind === "report") resolve(answer.report);
        else fail(answer.reason);
      });
      child.send(task, (error) => error && fail(error.message));
    }).finally(() => {
      clearTimeout(backstop);
      child.removeAllListeners("message").removeAllListeners("exit");
    });
  }

  async close(): Promise<void> {
    if (!this.child?.connected) return;
    this.child.disconnect();
    await once(this.child, "exit");
  }

  private running(): ChildProcess {
    if (this.child?.connected) return this.child;
    this.child = fork(packageFile("dist/grading-process.js"), this.sandbox ? [this.sandbox] : [], {
      execArgv: [],
      env: Object.fromEntries(Object.entries(this.env).filter(([name]) => !SECRET_SETTINGS.test(name))),
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      // Out of Ctrl-C's reach, so that the grading in hand can finish. It ends when its channel closes.
      detached: true,
    });
    // A process that could not start fails the task that is sent to it.
    return this.child.on("error", () => {});
  }
}
