import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtInRubricIds } from "@playmark/grader/rubric";
import { afterAll, expect, test, vi } from "vitest";
import { runProgram } from "../program.ts";

const folder = mkdtempSync(join(tmpdir(), "rubric-command-"));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function rubric(...words) {
  const seen = { stdout: "", stderr: "" };
  const into = (stream) => (text) => Boolean(Object.assign(seen, { [stream]: `${seen[stream]}${text}\n` }));
  vi.spyOn(process.stdout, "write").mockImplementation(into("stdout"));
  vi.spyOn(console, "log").mockImplementation(into("stdout"));
  vi.spyOn(console, "error").mockImplementation(into("stderr"));
  await runProgram(["node", "playmark", "rubric", ...words]).finally(() => vi.restoreAllMocks());
  const exitCode = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { ...seen, exitCode };
}

test("what import prints passes check, and its notes stay out of it", async () => {
  const imported = await rubric("import", fileOf("frog.csv", "Item,Points\nJump,2\nSwim,1.5\nTotal,4"));
  expect(imported).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("frog.csv:4:") });
  const checked = await rubric("check", fileOf("frog.yaml", imported.stdout));
  expect(checked).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("3.5 points; 2 criteria, 2 manual") });
});

test("a bad rubric or a missing table exits 2, with the cause", async () => {
  const bad = await rubric("check", fileOf("bad.yaml", "categoris: []"));
  expect(bad).toEqual({
    exitCode: 2,
    stdout: "",
    stderr: 'bad.yaml:1: unknown key "categoris". Did you mean "categories"?\n',
  });
  expect(await rubric("import", join(folder, "gone.md"))).toMatchObject({ exitCode: 2, stdout: "" });
});

test("list names each built-in rubric, and schema knows the checks", async () => {
  expect((await rubric("list")).stdout.match(/^\S+/gm)).toEqual(builtInRubricIds());
  expect(JSON.stringify(JSON.parse((await rubric("schema")).stdout).definitions.check)).toContain('"moves"');
});
