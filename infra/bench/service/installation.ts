import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openData } from "@playmark/api";
import { startTestPostgres } from "@playmark/api/testing/postgres";
import { freePort, PLAYMARK, Program, playmark } from "./program.ts";

export type DatabaseKind = "SQLite" | "PostgreSQL";

export interface Layout {
  database: DatabaseKind;
  /** With this, it is one `playmark serve` with its private Redis. Without, APIs and workers share a Redis. */
  jobs?: number;
  apis?: number;
  /** A backup to start from. */
  backup?: string;
}

export interface WorkerLayout {
  core?: number;
  /** The environment that leads to a Docker engine. Without it, games run in bubblewrap. */
  docker?: NodeJS.ProcessEnv;
}

export type Installation = Awaited<ReturnType<typeof install>>;

/** Runs `work` on the built service, as real processes on loopback, and then removes it all. */
export async function withInstallation<T>(
  layout: Layout,
  work: (installation: Installation) => Promise<T>,
): Promise<T> {
  const steps: (() => unknown)[] = [];
  try {
    return await work(await install(layout, (step) => steps.push(step)));
  } finally {
    for (const step of steps.reverse()) await step();
  }
}

export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "playmark-bench-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

async function install({ database, jobs, apis: apiCount = 1, backup }: Layout, onEnd: (step: () => unknown) => void) {
  const folder = mkdtempSync(join(tmpdir(), "playmark-bench-"));
  onEnd(() => rmSync(folder, { recursive: true, force: true }));
  const dataFolder = join(folder, "data");
  mkdirSync(dataFolder);
  const start = (...parts: ConstructorParameters<typeof Program>) => {
    const program = new Program(...parts);
    onEnd(() => program.stop());
    return program.start();
  };

  const postgres = database === "PostgreSQL" ? await startTestPostgres({ durable: true }) : undefined;
  if (database === "PostgreSQL" && !postgres) throw new Error("PostgreSQL's server is not installed.");
  onEnd(() => postgres?.stop());
  const [redisPort, password] = [await freePort(), randomUUID()];
  // It saves each second, so after a kill it comes back with a state that is slightly out of date.
  const redisFlags = [
    "--bind",
    "127.0.0.1",
    "--port",
    `${redisPort}`,
    "--requirepass",
    password,
    "--dir",
    folder,
    "--save",
    "",
    "--appendonly",
    "yes",
  ];
  const redis = jobs
    ? undefined
    : await start("Redis", ["redis-server", ...redisFlags], process.env, "Ready to accept");
  const redisUrl = redis ? `redis://:${password}@127.0.0.1:${redisPort}` : "";
  const env = { ...process.env, DATABASE_URL: postgres?.url ?? "", REDIS_URL: redisUrl, PLAYMARK_URL: "" };
  if (backup) await playmark(["restore", backup, "--data", dataFolder], env);

  const ports: number[] = [];
  const apis: Program[] = [];
  while (apis.length < apiCount) {
    const port = await freePort();
    const flags = ["--port", `${port}`, "--data", dataFolder, "--jobs", `${jobs ?? 0}`, "--sandbox", "bubblewrap"];
    apis.push(await start("an API", [...PLAYMARK, "serve", ...flags], env, "is running"));
    ports.push(port);
  }
  const { db, files } = await openData(dataFolder, env);
  onEnd(() => db.destroy());

  /** A `playmark worker --jobs 1`. It has no DATABASE_URL, and sees an empty folder where the API has its data. */
  function addWorker({ core, docker }: WorkerLayout = {}): Promise<Program> {
    const asRoot = process.getuid?.() === 0 ? [] : ["--map-current-user", "--keep-caps"];
    const hide = 'mount -t tmpfs none "$0" && exec setpriv --ambient-caps -all --pdeathsig KILL "$@"';
    const command = [
      ...(core === undefined ? [] : ["taskset", "--cpu-list", `${core}`]),
      ...["unshare", "--mount", ...asRoot, "sh", "-c", hide, folder],
      ...[...PLAYMARK, "worker", "--jobs", "1", "--sandbox", docker ? "docker" : "bubblewrap"],
    ];
    return start("a worker", command, { ...env, ...docker, DATABASE_URL: "", REDIS_URL: redisUrl }, "is waiting");
  }

  const backUp = (archive: string) => playmark(["backup", archive, "--data", dataFolder], env);
  return { folder, apis, ports, redis, redisUrl, db, files, addWorker, backUp };
}
