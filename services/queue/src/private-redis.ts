import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PlaymarkError } from "@playmark/grader/package";

// A socket's whole path must fit in 104 bytes on macOS and 108 on Linux.
const LONGEST_PARENT_BYTES = 64;
const COMMAND_NOT_FOUND = 127;
const RESTART_MS = 200;
// The pipe on stdin closes however this process ends, so not even a SIGKILL leaves a Redis behind. If Redis died first,
// the kill fails, and its folder stays for the next one.
const TIED_TO_PARENT = 'exec 3<&0; (read _ <&3; kill $$ && rm -rf "$FOLDER") >/dev/null 2>&1 & exec redis-server "$@"';

export interface PrivateRedis {
  /** The path of its socket, in a folder that only this user can enter. */
  address: string;
  pid(): number | undefined;
  stop(): Promise<void>;
}

/** Starts a redis-server that has no port and saves nothing, and starts it again if it dies. */
export async function startPrivateRedis(): Promise<PrivateRedis> {
  const parent = Buffer.byteLength(tmpdir()) <= LONGEST_PARENT_BYTES ? tmpdir() : "/tmp";
  const folder = await mkdtemp(join(parent, "playmark-redis-"));
  const address = join(folder, "socket");
  const flags = ["--port", "0", "--unixsocket", address, "--unixsocketperm", "700", "--save", "", "--dir", folder];
  let restart: NodeJS.Timeout | undefined;
  let server = launch();

  function launch(): ChildProcess {
    // Detached, so that Ctrl-C leaves it running while the service drains.
    const child = spawn("/bin/sh", ["-c", TIED_TO_PARENT, "redis-server", ...flags], {
      detached: true,
      env: { ...process.env, FOLDER: folder },
    });
    child.stdout.resume();
    return child.on("exit", () => {
      restart = setTimeout(() => {
        server = launch();
      }, RESTART_MS);
    });
  }

  async function stop(): Promise<void> {
    clearTimeout(restart);
    server.removeAllListeners("exit");
    if (server.kill()) await once(server, "exit");
    await rm(folder, { recursive: true, force: true });
  }

  await whenReady(server).catch(async (error) => {
    await stop();
    throw error;
  });
  return { address, pid: () => server.pid, stop };
}

function whenReady(server: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk: Buffer) => {
      output = (output + chunk).slice(-2000);
      if (/ready to accept connections/i.test(output)) resolve();
    };
    server.stdout?.on("data", read);
    server.stderr?.on("data", read);
    server.on("error", reject).on("exit", (code) => {
      const message =
        code === COMMAND_NOT_FOUND
          ? "redis-server is not installed. Install it (apt install redis-server), or set REDIS_URL."
          : `redis-server stopped as it started:\n${output.trim()}`;
      reject(new PlaymarkError("system", "redis-not-started", message));
    });
  });
}
