import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { GradingQueue, startPrivateRedis } from "@playmark/queue";
import { expect, onTestFinished, test } from "vitest";

// These run the built command, as `npm test` leaves it. After a change, run `npm run build` first.

const GAME = readFileSync(packageFile("fixtures/chasing-alice/solutions/input-loop/ChasingAlice.py"));
const ACCOUNT = { name: "Test Admin", login: "admin@example.edu", password: "a made-up password" };
const PATIENTLY = { timeout: 200_000, interval: 100 };

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "playmark-serve-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function run(args, env = {}, wrapper = []) {
  const unset = { DATABASE_URL: "", REDIS_URL: "", PLAYMARK_URL: "" };
  const [program, ...rest] = [...wrapper, process.execPath, packageFile("services/cli/bin/playmark.js"), ...args];
  const child = spawn(program, rest, {
    env: { ...process.env, ...unset, ...env },
  });
  const ended = once(child, "exit");
  let output = "";
  const printed = new Promise((resolve) =>
    child.stdout.once("data", (data) => resolve(`${data}`)).once("end", resolve),
  );
  child.stderr.on("data", (data) => {
    output += data;
  });
  onTestFinished(async () => void (child.kill() && (await ended)));
  return { child, ended, log: () => output, printed: printed.then((text) => text ?? ended.then(() => output)) };
}

/** Makes the administrator by the printed link, and gives a way to call the API as them. */
async function setUpBy(printed) {
  expect(printed).toMatch(/^Playmark is running at http:\/\/127\.0\.0\.1:\d+\n/);
  const redeem = () =>
    fetch(/http\S+\/welcome\/\S+/.exec(printed)[0].replace("/welcome/", "/api/v1/auth/links/"), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(ACCOUNT),
    });
  const cookie = (await redeem()).headers.get("set-cookie").split(";")[0];
  expect((await redeem()).status).toBe(410);
  return async (server, path, body = undefined) => {
    const url = `${/http\S+/.exec(server)[0]}/api/v1${path}`;
    return (await fetch(url, { method: body ? "POST" : "GET", body, headers: { cookie } })).json();
  };
}

function trial(padding = undefined) {
  const form = new FormData();
  form.append("rubric", "chasing-alice");
  form.append("files", new Blob([GAME]), "ChasingAlice.py");
  if (padding) form.append("files", new Blob([padding]), "picture.gif");
  return form;
}

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("serve, killed right after a receipt, leaves nothing running, and grades the work when it starts again", async () => {
  const deep = join(scratchFolder(), "a-folder-with-a-long-name-".repeat(5));
  mkdirSync(deep);
  const start = () =>
    run(["serve", "--port", "0", "--data", deep, "--jobs", "1", "--sandbox", "bubblewrap"], { TMPDIR: deep });
  const first = start();
  const call = await setUpBy(await first.printed);
  const children = childrenOf(first.child.pid);
  const redisFolder = children.map((pid) => readlinkSync(`/proc/${pid}/cwd`)).find((path) => path.includes("-redis-"));
  const { id } = await call(await first.printed, "/trials", trial());
  first.child.kill("SIGKILL");
  expect(children.length).toBeGreaterThanOrEqual(2);
  await expect.poll(() => children.filter(isRunning), PATIENTLY).toEqual([]);
  expect(redisFolder).toBeDefined();
  await expect.poll(() => existsSync(redisFolder), PATIENTLY).toBe(false);

  const second = start();
  const address = await second.printed;
  expect(address).not.toContain("welcome");
  await expect.poll(async () => (await call(address, `/trials/${id}`)).report?.score.earned, PATIENTLY).toBe(20);
  second.child.kill("SIGINT");
  expect(await second.ended).toEqual([0, null]);
});

test("two APIs start at once on new data, and with a worker and then Redis killed in mid-job, the work is graded", async () => {
  const redis = await startPrivateRedis();
  onTestFinished(() => redis.stop());
  const env = { REDIS_URL: redis.address };
  const data = scratchFolder();
  const [one, two] = await Promise.all(
    [1, 2].map(() => run(["serve", "--port", "0", "--data", data, "--jobs", "0"], env).printed),
  );
  const call = await setUpBy(one);
  const { id } = await call(two, "/trials", trial());

  const startWorker = () => run(["worker", "--jobs", "1", "--sandbox", "bubblewrap"], env);
  const doomed = startWorker();
  await expect
    .poll(async () => (await call(one, `/trials/${id}`)).line.state, { ...PATIENTLY, interval: 20 })
    .toBe("running");
  doomed.child.kill("SIGKILL");
  process.kill(redis.pid(), "SIGKILL");
  await expect.poll(async () => (await call(one, `/trials/${id}`)).line.state, PATIENTLY).toBe("queued");
  startWorker();
  await expect.poll(async () => (await call(two, `/trials/${id}`)).report?.score.earned, PATIENTLY).toBe(20);
});

test("a full disk refuses the upload and loses nothing, and a worker that is told to stop finishes what it has", async () => {
  const redis = await startPrivateRedis();
  onTestFinished(() => redis.stop());
  const env = { REDIS_URL: redis.address, PLAYMARK_LOG_LEVEL: "info" };
  const data = scratchFolder();
  const mount = 'mount -t tmpfs -o size=8m none "$0" && exec "$@"';
  const smallDisk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, data];
  const api = run(["serve", "--port", "0", "--data", data, "--jobs", "0"], env, smallDisk);
  const call = (await setUpBy(await api.printed)).bind(undefined, await api.printed);
  const trials = [await call("/trials", trial()), await call("/trials", trial("second"))];
  expect(await call("/trials", trial(randomBytes(8_000_000)))).toMatchObject({ code: "disk-full" });
  const disk = `/proc/${api.child.pid}/root${data}`;
  const filler = `${disk}/filler`;
  // The refusal may arrive before the part that was written has been removed, which would make room again.
  await expect.poll(() => statfsSync(disk).bavail / statfsSync(disk).blocks, PATIENTLY).toBeGreaterThan(0.3);
  expect(() => writeFileSync(filler, Buffer.alloc(9_000_000))).toThrow("ENOSPC");
  expect(await call("/trials", trial("third"))).toMatchObject({ code: "disk-full" });
  expect(
    await call("/courses", new Blob(['{"title":"No room","timeZone":"UTC"}'], { type: "application/json" })),
  ).toMatchObject({ code: "disk-full" });
  rmSync(filler);

  // The grading process is frozen until the signal has landed, so that it lands in mid-job.
  const queue = await GradingQueue.open(redis.address);
  onTestFinished(() => queue.close());
  await queue.jobs.pause();
  const worker = run(["worker", "--jobs", "1", "--sandbox", "bubblewrap"], env);
  await worker.printed;
  const grader = childrenOf(worker.child.pid).find((pid) => readFileSync(`/proc/${pid}/cmdline`).includes("grading-"));
  process.kill(Number(grader), "SIGSTOP");
  const outcomes = async () =>
    (await Promise.all(trials.map(({ id }) => call(`/trials/${id}`))))
      .map(({ line, report }) => report?.score.earned ?? line.state)
      .sort();
  try {
    await queue.jobs.resume();
    await expect.poll(outcomes, PATIENTLY).toEqual(["queued", "running"]);
    worker.child.kill("SIGTERM");
    await expect.poll(worker.log, PATIENTLY).toContain("Stopping");
  } finally {
    process.kill(Number(grader), "SIGCONT");
  }
  expect(await worker.ended).toEqual([0, null]);
  await expect.poll(outcomes, PATIENTLY).toEqual([20, "queued"]);
  const { gradingId } = JSON.parse(/^.*a run ended.*$/m.exec(worker.log())[0]);
  await expect.poll(api.log, PATIENTLY).toMatch(new RegExp(`"gradingId":"${gradingId}".*a report was stored`));
});
