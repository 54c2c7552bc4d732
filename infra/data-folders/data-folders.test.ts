import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "@playmark/api";
import { restore } from "@playmark/api/backup";
import { Client, until } from "@playmark/api/testing";
import { startPrivateRedis } from "@playmark/queue";
import { extract } from "tar";
import { describe, expect, onTestFinished, test } from "vitest";

// Each folder here is a release's. Never make one again: it stands for the data that people have.

const versions = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
const WAYS = {
  "opens as a data folder": (file, cwd) => extract({ file, cwd }),
  "is restored as a backup": (file, folder) => restore(file, folder, {}),
};

describe.each(versions)("the data of Playmark %s", (version) => {
  const folder = join(import.meta.dirname, version);
  const { now, credentials, queued, pages, answers } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

  test.each(Object.keys(WAYS))("%s, with its logins, grades and queue as they were", async (way) => {
    const dataFolder = mkdtempSync(join(tmpdir(), "playmark-test-"));
    onTestFinished(() => rmSync(dataFolder, { recursive: true, force: true }));
    await WAYS[way](join(folder, "data.tar.gz"), dataFolder);
    const redis = await startPrivateRedis();
    onTestFinished(redis.stop);
    const where = { host: "127.0.0.1", port: 0, dataFolder, redis: redis.address };
    const { app, stop } = await startServer({ ...where, env: {}, clock: { now: () => now } });
    onTestFinished(stop);

    const instructor = new Client(app);
    await instructor.json("/api/v1/auth/login", "POST", credentials);
    for (const [path, answer] of Object.entries(answers))
      expect(await instructor.json(path), path).toMatchObject(answer);
    for (const path of pages) expect((await instructor.get(path)).statusCode, path).toBe(200);
    expect((await instructor.json(`/api/v1/submissions/${queued}`)).status).toBe("queued");
    await until(() => app.services.queue.jobs.count());
  });
});
