import { spawn } from "node:child_process";
import { messageOf } from "@playmark/grader/package";

export interface StepResult {
  ok: boolean;
  /** Both of its outputs, as they came. */
  output: string;
}

/** Runs a command to its end. Its output is kept and not shown, since steps run side by side. */
export function runStep([program = "", ...args]: string[], options: { cwd?: string; env?: object } = {}) {
  return new Promise<StepResult>((resolve) => {
    const env = { ...process.env, ...options.env };
    const child = spawn(program, args, { cwd: options.cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
    }
    child.on("error", (error) => resolve({ ok: false, output: messageOf(error) }));
    child.on("close", (status) => resolve({ ok: status === 0, output }));
  });
}

/** Tells on stderr how a step of set-up went. */
export async function announce(title: string, step: () => Promise<StepResult>): Promise<boolean> {
  const started = Date.now();
  console.error(`${title}…`);
  const { ok, output } = await step();
  const seconds = Math.round((Date.now() - started) / 1000);
  console.error(ok ? `${title}: done in ${seconds} s.` : `${title}: failed.\n${output.trim().slice(-3000)}`);
  return ok;
}
