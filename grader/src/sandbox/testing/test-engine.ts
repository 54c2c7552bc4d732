import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type Docker from "dockerode";
import { connectEngine } from "../docker/engine.ts";
import { findProgram } from "../find-program.ts";
import type { Environment } from "../tools-folder.ts";
import { findRootfsObstacle } from "./base-image.ts";

export interface TestEngine {
  /** For `openSandbox`, `buildImage` or a child process. */
  env: Environment;
  docker: Docker;
  stop(): Promise<void>;
}

/** The engine that `DOCKER_HOST` names or, as root, a private one. Where there can be none, says why on stderr. */
export async function findTestEngine(): Promise<TestEngine | undefined> {
  const engine = findRootfsObstacle() ?? (await (process.env.DOCKER_HOST ? namedEngine() : privateEngine()));
  if (typeof engine !== "string") return engine;
  console.error(`Skipping what needs Docker: ${engine}`);
  return undefined;
}

async function namedEngine(): Promise<TestEngine> {
  return { env: process.env, docker: await connectEngine(process.env), stop: async () => {} };
}

async function privateEngine(): Promise<TestEngine | string> {
  const dockerd = findProgram("dockerd");
  if (!dockerd || process.getuid?.() !== 0) return "set DOCKER_HOST, or run as root with dockerd installed.";
  const folder = mkdtempSync(join(tmpdir(), "playmark-engine-"));
  const env = { ...process.env, DOCKER_HOST: `unix://${folder}/docker.sock` };
  writeFileSync(join(folder, "daemon.json"), "{}");
  const flags = [
    ...["--host", env.DOCKER_HOST, "--config-file", `${folder}/daemon.json`, "--pidfile", `${folder}/pid`],
    ...["--data-root", `${folder}/data`, "--exec-root", `${folder}/exec`],
    // It leaves the machine's network settings alone.
    ...["--bridge=none", "--iptables=false", "--ip-forward=false", "--ip-masq=false"],
  ];
  // It ends with this process, however that ends, and its mounts end with it.
  const daemon = spawn("setpriv", ["--pdeathsig", "TERM", "unshare", "--mount", dockerd, ...flags], {
    env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/bin" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  daemon.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-500);
  });
  const closed = once(daemon, "exit");
  async function stop(): Promise<void> {
    daemon.kill();
    await closed;
    rmSync(folder, { recursive: true, force: true });
  }
  while (daemon.exitCode === null && daemon.signalCode === null) {
    const docker = await connectEngine(env).catch(() => undefined);
    if (docker) return { env, docker, stop };
    await setTimeout(100);
  }
  await stop();
  return `dockerd did not start. ${log}`;
}
