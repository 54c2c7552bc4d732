import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type Docker from "dockerode";
import { messageOf, PlaymarkError } from "../../package/index.ts";
import type { Environment } from "../tools-folder.ts";

const ANSWER_WITHIN_MS = 20_000;

/** The engine that `DOCKER_HOST` names, or else this machine's. Throws, with the fix, where none answers. */
export async function connectEngine(env: Environment): Promise<Docker> {
  const address = env.DOCKER_HOST || findLocalEngine();
  if (!address) throw unavailable("No Docker engine is running. Start one, or name one in DOCKER_HOST.");
  try {
    const options = connectionOptions(address, env);
    const { default: Client } = await import("dockerode");
    await new Client({ ...options, timeout: ANSWER_WITHIN_MS }).ping();
    return new Client(options);
  } catch (cause) {
    const fix = "Start it, check DOCKER_HOST, and check that this user may use it (the group docker).";
    throw unavailable(`The Docker engine at ${address} doesn't answer (${messageOf(cause)}). ${fix}`, { cause });
  }
}

function findLocalEngine(): string | undefined {
  if (process.platform === "win32") return "npipe:////./pipe/docker_engine";
  const socket = [join(homedir(), ".docker/run/docker.sock"), "/var/run/docker.sock"].find(existsSync);
  return socket && `unix://${socket}`;
}

/** Dockerode fills whatever is left out from `process.env`, so `host` is always given. */
function connectionOptions(address: string, env: Environment): Docker.DockerOptions {
  const socketPath = /^(?:unix|npipe):\/\/(.+)/.exec(address)?.[1];
  if (socketPath) return { host: undefined, protocol: "http", socketPath };
  const { protocol, hostname: host, port, username } = new URL(address.includes("://") ? address : `tcp://${address}`);
  if (protocol === "ssh:") return { protocol: "ssh", host, port: port || 22, username };
  if (!env.DOCKER_TLS_VERIFY && port !== "2376") return { protocol: "http", host, port: port || 2375 };
  const pem = (name: string) => readFileSync(join(env.DOCKER_CERT_PATH || join(homedir(), ".docker"), `${name}.pem`));
  return { protocol: "https", host, port: port || 2376, ca: pem("ca"), cert: pem("cert"), key: pem("key") };
}

/** The HTTP status of an error from the engine. */
export function statusOf(error: unknown): number | undefined {
  return (error as { statusCode?: number } | undefined)?.statusCode;
}

export function unavailable(message: string, options?: ErrorOptions): PlaymarkError {
  return new PlaymarkError("system", "no-sandbox", message, options);
}
