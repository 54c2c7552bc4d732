import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { expect, onTestFinished, test } from "vitest";

// This runs the built command. After a change, run `npm run build` first.

test("the demo's links open a graded, made-up course, and it leaves nothing behind", async () => {
  const scratch = mkdtempSync(join(tmpdir(), "pm-"));
  const child = spawn(process.execPath, [packageFile("services/cli/bin/playmark.js"), "demo"], {
    // No such database could be opened, so the demo starts only if it leaves the setting alone.
    env: { ...process.env, TMPDIR: scratch, DATABASE_URL: "not-a-database" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  onTestFinished(async () => {
    if (child.kill()) await ended;
    rmSync(scratch, { recursive: true, force: true });
  });
  const [printed] = await Promise.race([once(child.stdout, "data"), ended]);
  const links = `${printed}`.match(/http\S+/g);
  expect(links).toHaveLength(3);

  const { headers } = await fetch(links[0], { redirect: "manual" });
  const cookie = headers.get("set-cookie").split(";")[0];
  const get = (path) => fetch(new URL(path, links[0]), { headers: { cookie } });
  expect(await (await get(headers.get("location"))).text()).toContain("all made up");
  const api = async (path) => (await get(`/api/v1${headers.get("location")}/${path}`)).json();
  const students = await api("students");
  expect(students.map(({ points }) => points)).toEqual([18, 24, 20, 18, 23, 19, null]);
  await expect.poll(async () => (await api("similarity")).state, { timeout: 200_000 }).toBe("done");
  const [{ left, right }] = (await api("similarity")).pairs;
  expect([left.userId, right.userId]).toEqual([students[1].userId, students[5].userId]);
  expect((await get("/login/demo/another")).status).toBe(404);

  child.kill();
  expect(await ended).toEqual([0, null]);
  expect(readdirSync(scratch).filter((name) => name.startsWith("playmark-demo"))).toEqual([]);
});
