import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN_HOME = "/usr/lib/postgresql";
const NOBODY = 65534;

export interface TestPostgres {
  /** Of its `postgres` database, on a Unix socket. It has no port. */
  url: string;
  stop(): Promise<void>;
}

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN_HOME) ? readdirSync(DEBIAN_HOME).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...versions.map((each) => join(DEBIAN_HOME, each, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  return folders.find((folder) => existsSync(join(folder, "initdb")));
}

/** A new server that ends with this process, or `undefined` if none is installed. Only a `durable` one syncs. */
export async function startTestPostgres({ durable = false } = {}): Promise<TestPostgres | undefined> {
  const programs = findPrograms();
  if (!programs) return undefined;
  // Short enough for a socket's path, and within the reach of another user.
  const folder = mkdtempSync("/tmp/playmark-postgres-");
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" }, ...user };
  const data = ["-D", join(folder, "data")];
  const access = ["--auth=trust", "--username=postgres"];
  await promisify(execFile)(join(programs, "initdb"), [...data, ...access, "--encoding=UTF8", "--no-sync"], options);

  const settings = ["listen_addresses=", `unix_socket_directories=${folder}`, `fsync=${durable}`];
  const command = [join(programs, "postgres"), ...data, ...settings.flatMap((setting) => ["-c", setting])];
  const server = spawn("setpriv", ["--pdeathsig", "QUIT", ...command], {
    ...options,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "exit");
  let log = "";
  await new Promise<void>((resolve, reject) => {
    server.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-2000);
      if (log.includes("ready to accept connections")) resolve();
    });
    ended.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)), reject);
  });
  return {
    url: `postgres://postgres@localhost/postgres?host=${folder}`,
    async stop() {
      server.kill("SIGQUIT");
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
