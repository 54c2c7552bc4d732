import { grade, openSandbox, PlaymarkError, type Sandbox } from "@playmark/grader";
import type { Lane, LaneSettings } from "./lane.ts";

/** A lane in this process. It opens a sandbox only when a submission needs one. */
export function openLocalLane({ rubric, seed, limits, sandbox: kind, warm }: LaneSettings): Lane {
  let opening: Promise<Sandbox> | undefined;
  let closed = false;
  const starts = new Set<Promise<unknown>>();
  const sandbox: Sandbox = {
    async start(program, programLimits) {
      if (closed) throw new PlaymarkError("system", "stopped", "Grading was stopped.");
      opening ??= openSandbox({ kind, warm });
      const starting = opening.then((opened) => opened.start(program, programLimits));
      starts.add(starting);
      return starting.finally(() => starts.delete(starting));
    },
    async close() {
      closed = true;
      // A sandbox that is still starting would outlive the rest.
      await Promise.allSettled(starts);
      await (await opening?.catch(() => undefined))?.close();
    },
  };
  return { grade: (source) => grade(source, rubric, { seed, limits, sandbox }), close: sandbox.close };
}
