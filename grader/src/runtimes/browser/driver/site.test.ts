import { expect, test } from "vitest";
import { ORIGIN } from "../page-link.ts";
import { Site } from "./site.ts";

function siteOf(entry: string, files: Record<string, string>): Site {
  const site = new Site(entry, "/no-libraries");
  site.add(Object.entries(files).map(([path, text]) => ({ path, base64: Buffer.from(text).toString("base64") })));
  return site;
}

test("a file is found in the folder that the game's own server would take it from, and a module without its ending", () => {
  const site = siteOf("app/views/index.html", { "app/public/js/game.js": "play()", "app/views/ball.js": "roll()" });
  const textAt = (path: string) => Buffer.from(site.answer(`${ORIGIN}/${path}`, "Script").base64, "base64").toString();
  expect(["app/views/js/game.js", "app/views/ball"].map(textAt)).toEqual([
    "play()",
    'export * from "/app/views/ball.js";',
  ]);
});

test("a missing sound and ornaments from another site are no gaps, but another picture and a Sass file are", () => {
  const site = siteOf("index.html", {
    "style.css": "body { background: url('https://pictures.invalid/sky.png') }",
    "index.html":
      '<img src="https://pictures.invalid/logo.png"><img src="https://pictures.invalid/bird.png" id="bird">',
  });
  site.answer("https://pictures.invalid/logo.png", "Image");
  expect(site.answer(`${ORIGIN}/music.mp3`, "XHR").status).toBe(200);
  site.answer("https://pictures.invalid/sky.png", "Image");
  site.answer("https://pictures.invalid/bird.png", "Image");
  site.answer(`${ORIGIN}/style.scss`, "Stylesheet");
  expect([...site.gaps]).toEqual([expect.stringContaining("bird.png"), expect.stringContaining("style.scss")]);
});

test("an address from the site's root may count from a folder that was not handed in, and a wrong relative one may not", () => {
  const page = '<script src="/week-3/game.js"></script><script src="js/ball.js"></script>';
  const site = siteOf("index.html", { "index.html": page, "game.js": "play()", "ball.js": "roll()" });
  const statusOf = (path: string) => site.answer(`${ORIGIN}/${path}`, "Script").status;
  expect(["week-3/game.js", "js/ball.js"].map(statusOf)).toEqual([200, 404]);
});

test("a Sass file is a gap only if it has more than nested rules", () => {
  const site = siteOf("index.html", { "nested.scss": "p { b { color: red } }", "sass.scss": "p { color: $red }" });
  for (const name of ["nested", "sass"]) site.answer(`${ORIGIN}/${name}.scss`, "Script");
  expect([...site.gaps]).toEqual([expect.stringContaining("sass.scss")]);
});

test("a missing library that a game must call is a gap only once the page raises an error", () => {
  const site = siteOf("index.html", {});
  site.answer("https://cdn.invalid/lodash.min.js", "Script");
  expect(site.gaps.size).toBe(0);
  site.noteError();
  expect([...site.gaps]).toEqual([expect.stringContaining("lodash")]);
});

test("an async script waits for the rest of its page", () => {
  const { base64 } = siteOf("index.html", { "index.html": '<script async src="async.js">' }).answer(ORIGIN, "Document");
  expect(Buffer.from(base64, "base64").toString()).toBe('<script defer src="async.js">');
});
