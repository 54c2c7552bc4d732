import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, toolsFolder } from "@playmark/grader/sandbox";
import { until } from "./test-grading.ts";

const NOBODY = 65534;

export const giteaProgram = findProgram("gitea", { PATH: `${join(toolsFolder(), "gitea/bin")}:${process.env.PATH}` });

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real Gitea on loopback that calls no other host, with the made-up user `cs1` and a token of theirs. */
export async function startGitea(port: number) {
  const home = await mkdtemp(join(tmpdir(), "playmark-gitea-"));
  const url = `http://127.0.0.1:${port}`;
  const config = join(home, "app.ini");
  const sections = {
    server: ["HTTP_ADDR=127.0.0.1", `HTTP_PORT=${port}`, `ROOT_URL=${url}`, "DISABLE_SSH=true", "OFFLINE_MODE=true"],
    database: ["DB_TYPE=sqlite3", `PATH=${home}/gitea.db`],
    security: ["INSTALL_LOCK=true"],
    "cron.update_checker": ["ENABLED=false"],
  };
  await writeFile(
    config,
    Object.entries(sections)
      .flatMap(([name, keys]) => [`[${name}]`, ...keys])
      .join("\n"),
  );
  // Gitea is not meant to run as root.
  const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (account.uid) for (const path of [home, config]) await chown(path, NOBODY, NOBODY);
  const options = { ...account, cwd: home, env: { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home } };
  const run = (line) => promisify(execFile)(giteaProgram, ["--config", config, ...line.split(" ")], options);

  await run("migrate");
  const { stdout } = await run(
    "admin user create --username cs1 --email cs1@example.edu --random-password --must-change-password=false --access-token",
  );
  const token = /\b[0-9a-f]{40}\b/.exec(stdout)[0];
  const server = spawn(giteaProgram, ["--config", config, "web"], { ...options, stdio: "ignore" });
  const ended = once(server, "exit");

  async function api(path, body) {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    const method = body ? "POST" : "GET";
    return (await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })).json();
  }

  async function stop() {
    server.kill("SIGKILL");
    await ended;
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }

  await until(() => api("/version").catch(() => server.exitCode !== null));
  return { url, token, api, stop };
}
