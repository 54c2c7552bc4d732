/**
 * A sandbox runs one driver, with one submission, and is then thrown away. Only its three pipes cross the wall.
 *
 *   openSandbox ─► WarmPool ─► Backend.launch ─► Box ─► supervise ─► SandboxProcess
 *
 *   bubblewrap   bwrap ─► first process of fresh namespaces ─► prlimit ─► driver ─► playthroughs
 *   docker       engine ─► container: a meter of its use and, as another user, driver ─► playthroughs
 *
 * Past the memory limit the largest process is killed, and past the limit on processes a new one is refused, so a
 * driver that forks its playthroughs lives on. Past the CPU or wall time, the whole sandbox ends.
 */
import { messageOf, PlaymarkError } from "../package/index.ts";
import type { Backend } from "./box.ts";
import { openBubblewrap } from "./bubblewrap/backend.ts";
import { openDocker } from "./docker/backend.ts";
import { quotaOf } from "./quota.ts";
import type { Sandbox, SandboxKind, SandboxProcess, SandboxProgram } from "./sandbox.ts";
import { supervise } from "./supervise.ts";
import type { Environment } from "./tools-folder.ts";
import { WarmPool } from "./warm-pool.ts";

export interface SandboxOptions {
  /** Unset: Docker where an engine answers and has the runtime's image, or else bubblewrap. */
  kind?: SandboxKind;
  /** How many sandboxes to keep started ahead, for each runtime that has been used. None by default. */
  warm?: number;
  /** Where settings are read; `process.env` by default. None of it reaches a game. */
  env?: Environment;
}

/** In order of preference. */
const BACKENDS: Record<SandboxKind, (env: Environment) => Promise<Backend>> = {
  docker: openDocker,
  bubblewrap: openBubblewrap,
};

/** Throws a `system` error that says what to install where no sandbox can be had. */
export async function openSandbox({ kind, warm = 0, env = process.env }: SandboxOptions = {}): Promise<Sandbox> {
  const opened = kind
    ? [await BACKENDS[kind](env)]
    : await Promise.all(Object.values(BACKENDS).map((open) => open(env).catch(messageOf)));
  const backends = opened.filter((backend) => typeof backend !== "string");
  if (backends.length === 0) throw refusal(opened.map(String));

  const pool = new WarmPool(warm);
  const chosen = new Map<string, Backend>();
  const running = new Set<SandboxProcess>();

  async function choose(program: SandboxProgram): Promise<Backend> {
    const obstacles: string[] = [];
    for (const backend of opened) {
      if (typeof backend === "string") {
        obstacles.push(backend);
        continue;
      }
      const obstacle = await backend.findObstacle(program);
      if (obstacle === undefined) return backend;
      obstacles.push(obstacle);
    }
    throw refusal(obstacles.reverse());
  }

  return {
    async start(program, limits) {
      const backend = chosen.get(program.id) ?? (await choose(program));
      chosen.set(program.id, backend);
      const quota = quotaOf(program, limits);
      const box = await pool
        .take(JSON.stringify([program.id, quota]), () => backend.launch(program, quota))
        .catch((cause) => {
          chosen.delete(program.id);
          throw new PlaymarkError("system", "sandbox-failed", `No sandbox started: ${messageOf(cause)}`, { cause });
        });
      const started = supervise(box, quota);
      running.add(started);
      const stop = () => started.stop().finally(() => running.delete(started));
      return { ...started, stop, kind: box.kind };
    },
    async close() {
      await Promise.all([pool.close(), ...[...running].map((started) => started.stop())]);
      await Promise.all(backends.map((backend) => backend.close()));
    },
  };
}

function refusal(obstacles: string[]): PlaymarkError {
  return new PlaymarkError(
    "system",
    "no-sandbox",
    ["There is no sandbox to run the game in.", ...obstacles].join("\n"),
  );
}
