import { expect, test } from "vitest";
import { readSubmission } from "../../intake/index.ts";
import { readLimits } from "../../package/index.ts";
import { sourceOf } from "../python/testing/play.ts";
import { findProject } from "./find-project.ts";

const find = async (files, title) => findProject(await readSubmission(sourceOf(files), readLimits()), undefined, title);
const page = (...scripts) => scripts.map((script) => `<script src="${script}"></script>`).join("");
const UNBUILT = { "index.html": page("/src/main.ts"), "src/main.ts": "let x: number;" };

test("the sources are the page and what it leads to, without libraries and unused scripts", async () => {
  const files = { "game.html": page("p5.js", "js/Main.js"), "js/main.js": 'import "./ball.js";' };
  expect(await find({ ...files, "js/ball.js": "go()", "p5.js": "go()", "old.js": "go()" })).toEqual({
    entry: "game.html",
    sources: ["game.html", "js/main.js", "js/ball.js"],
  });
});

test("a project in TypeScript is played from its dist folder, and without one as it is", async () => {
  const built = { "dist/index.html": page("/assets/main.js"), "dist/assets/main.js": "go()" };
  expect((await find({ ...UNBUILT, ...built })).entry).toBe("dist/index.html");
  expect(await find(UNBUILT)).toEqual({ entry: "index.html", sources: ["index.html", "src/main.ts"] });
});

test("a page with no script is given its project's main module, with a doubt if that has an unusual name", async () => {
  const files = { "package.json": "{}", "index.html": "<canvas>", "src/ball.js": "go()", "src/app.js": "go()" };
  expect(await find(files)).toMatchObject({ entry: "src/app.js", doubt: expect.stringContaining("not built") });
  expect(await find({ ...files, "src/index.js": "go()" })).not.toHaveProperty("doubt");
});

test.each([
  ["an import of a package", "needs-build", { ...UNBUILT, "src/main.ts": 'import Phaser from "phaser";' }],
  ["a component of Vue", "needs-build", { ...UNBUILT, "src/main.ts": 'import App from "./App.vue";' }],
  ["a PHP page", "needs-server", { "index.php": page("game.js"), "game.js": "go()" }],
  ["a script that is no sketch", "no-page", { "game.js": "go()" }],
])("%s is refused as %s", async (_, code, files) => {
  await expect(find(files)).rejects.toMatchObject({ code });
});

test("two pages that don't lead to each other are refused by name", async () => {
  await expect(find({ "a.html": page("x.js"), "b.html": page("x.js") })).rejects.toThrow(/a\.html and b\.html/);
});

test("of two games, the one that names the assignment is played", async () => {
  const files = { "maze/index.html": page("x.js"), "catch/index.html": page("x.js") };
  expect(await find(files, "Catch")).toEqual({ entry: "catch/index.html", sources: ["catch/index.html"] });
});

test("of two versions, the longer is played, with a doubt", async () => {
  const files = { "monday/index.html": page("x.js"), "tuesday/index.html": page("x.js", "y.js") };
  expect(await find(files)).toMatchObject({ entry: "tuesday/index.html", doubt: expect.stringContaining("monday") });
});
