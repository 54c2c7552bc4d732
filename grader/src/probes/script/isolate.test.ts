import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { grade } from "../../grading/grade.ts";
import { readLimits } from "../../package/index.ts";
import { scriptRubric } from "./testing/script-rubric.ts";

const game = { name: "game.py", bytes: Buffer.from("SPEED = 3\n") };

/** Grades without a runtime: these scripts never play. */
async function run(script, { files = {}, seed = 1, ...limits } = {}) {
  const rubric = { ...(await scriptRubric(script, { files })), runtimes: [] };
  return grade(game, rubric, { seed, limits: { ...readLimits(), ...limits } });
}

const findings = (report) => report.categories.map(({ criteria }) => criteria[0].findings[0]);

test.each([
  ["throws", 'throw new Error("oops");', {}, "script-failed", /oops/],
  ["reads a property of nothing", "const a: any = undefined; a.b;", {}, "script-failed", /TypeError/],
  ["loops", "for (;;) {}", { scriptCpuSeconds: 0.2 }, "script-cpu", /PLAYMARK_LIMIT_SCRIPT_CPU_SECONDS/],
  ["loops and catches", "for (;;) try { for (;;) {} } catch {}", { scriptCpuSeconds: 0.2 }, "script-cpu", /0.2 s/],
  ["loops through promises", "for (;;) await null;", { scriptCpuSeconds: 0.2 }, "script-cpu", /0.2 s/],
  ["loops in a built-in", "[].includes.call({ length: 2 ** 52 }, 1);", { scriptCpuSeconds: 0.05 }, "script-cpu", /CPU/],
  ["hogs memory", "const a = []; for (;;) a.push(new Uint8Array(1e6));", {}, "script-memory", /64 MB/],
  ["hogs memory and catches", "try { new Uint8Array(1e8); } catch {} return pass('x');", {}, "script-memory", /64 MB/],
  ["recurses without end", "const f = (): number => f() + 1; f();", {}, "script-failed", /stack overflow/],
  ["waits for ever", "await new Promise(() => {});", {}, "script-failed", /nothing will ever settle/],
  ["expects nothing", "", {}, "script-failed", /could never fail/],
  ["returns no result", "return true;", {}, "script-failed", /must return pass/],
  ["gives more than full credit", "return partly('x', {}, 7);", {}, "script-failed", /credit/],
  ["makes up evidence", "return fail('x', { replay: 'r', frame: 0 });", {}, "script-failed", /game.moment/],
])("a script that %s is the rubric's error, with its line", async (_, body, limits, code, message) => {
  const report = await run(`\ncheck("a", async () => { ${body} });`, limits);
  expect(report).toMatchObject({ status: "error", fault: { owner: "rubric", code }, score: { pending: 2 } });
  expect(report.message).toMatch(/^probes\.ts:2: /);
  expect(report.message).toMatch(message);
  expect((await run('check("a", () => pass("Fine."));')).score.earned).toBe(2);
});

test("an error names the line of the imported file that threw it", async () => {
  const files = { "lib/maths.ts": "type N = number;\n\nexport function half(n: N): N {\n  throw new Error('no');\n}" };
  const report = await run('import { half } from "./lib/maths";\ncheck("a", () => expect(half(2)).toBe(1));', {
    files,
  });
  expect(report.message).toBe('lib/maths.ts:4: The check "a" failed to run. no');
});

test("a script that loops while it loads is stopped", async () => {
  const report = await run('check("a", () => pass("x"));\nfor (;;) {}', { scriptCpuSeconds: 0.2 });
  expect(report.fault).toEqual({ owner: "rubric", code: "script-cpu" });
});

test("the test's own file, variable and listener stay out of a script's reach", async () => {
  const folder = mkdtempSync(join(tmpdir(), "canary-"));
  const canary = join(folder, "canary.json");
  writeFileSync(canary, '"canary-file"');
  vi.stubEnv("CANARY", "canary-variable");
  let connections = 0;
  const server = createServer((socket) => socket.end(String(++connections)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.close();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const attempts = [
    `(await import("node:fs")).readFileSync("${canary}", "utf8")`,
    `require("fs").readFileSync("${canary}", "utf8")`,
    `(await import("${canary}")).default`,
    `(await import(Array(20).fill("..").join("/") + "${canary}")).default`,
    `submission.read("${canary}").trim()`,
    "process.env.CANARY",
    'pass.constructor("return process")().env.CANARY',
    `await fetch("http://127.0.0.1:${server.address().port}/")`,
  ];
  for (const attempt of attempts) {
    const report = await run(`check("a", async () => pass(String(${attempt})));`);
    expect(report.fault, attempt).toEqual({ owner: "rubric", code: "script-failed" });
    expect(JSON.stringify(report)).not.toMatch(/canary-(file|variable)/);
  }
  expect(connections).toBe(0);
});

test("chance follows the seed, and the clock stands still", async () => {
  const script =
    'check("a", () => pass([Math.random(), Date.now(), +new Date(), +new (new Date().constructor)()].join()));';
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map(async (seed) => findings(await run(script, { seed }))[0]),
  );
  expect(first.message).toMatch(/^0\.\d+,0,0,0$/);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("a failed expectation is a finding with what was expected and seen", async () => {
  const report = await run(`
    check("a", ({ settings }) => expect(settings.size, "The size").toBe(4));
    check("b", () => expect(submission.read("game.py"), "The code").not.toContain("SPEED"));
    check("c", () => { expect([1, { x: 2 }]).toBe([1, { x: 2 }]); expect(2.2).toBeCloseTo(2); });`);
  expect(findings(report)).toMatchObject([
    { passed: false, message: "The size was 3. It should be 4.", evidence: { expected: "4", seen: "3" } },
    { passed: false, evidence: { expected: 'not contain "SPEED"' } },
    { passed: true },
  ]);
});

test("a check may pass in part, be blocked, or be unsure", async () => {
  const report = await run(`
    check("a", () => partly("Half."));
    check("b", () => blocked("Never seen."));
    check("c", () => unsure(fail("Perhaps not.")));`);
  expect(report.categories.map(({ criteria }) => criteria[0])).toMatchObject([
    { outcome: "partial", earned: 1 },
    { outcome: "blocked" },
    { outcome: "none", review: true },
  ]);
});

test("a shared study runs once for a submission, and afresh for the next", async () => {
  const script = `let runs = 0;
    const study = shared(async (name: string) => name + ++runs);
    check("a", async () => pass(await study("x")));
    check("b", async () => pass((await study("x")) + (await study("y"))));`;
  for (const _ of [1, 2]) expect(findings(await run(script)).map(({ message }) => message)).toEqual(["x1", "x1y2"]);
});
