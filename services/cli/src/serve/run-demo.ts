import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDemo } from "@playmark/api";
import { startPrivateRedis } from "@playmark/queue";
import { startGrading, type WorkerFlags } from "./run-worker.ts";
import { untilStopped } from "./until-stopped.ts";

export function runDemo({ port = 0, sandbox }: WorkerFlags & { port?: number }): Promise<void> {
  return untilStopped(async (onStop) => {
    const dataFolder = await mkdtemp(join(tmpdir(), "playmark-demo-"));
    onStop(() => rm(dataFolder, { recursive: true, force: true }));
    const redis = await startPrivateRedis();
    onStop(redis.stop);
    const demo = await startDemo({ port, dataFolder, redis: redis.address });
    onStop(demo.stop);
    onStop((await startGrading(redis.address, { sandbox, jobs: 2 })).stop);

    console.error("Making up a course, and playing its students' games…");
    const links = (await demo.furnish()).map(({ role, url }) => `  ${role.padEnd(11)}${url}`);
    console.log(["The demo is ready. Each link logs you in:", ...links].join("\n"));
    console.error("Ctrl-C ends it, and deletes all of it.");
  });
}
