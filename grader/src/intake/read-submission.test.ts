import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readLimits } from "../package/index.ts";
import { readSubmission } from "./index.ts";
import { patched, tarGzOf, tarOf, zipOf } from "./testing/archives.ts";

const game = 'import turtle\nprint("café – “hi” €")\n';
const limits = readLimits();
const read = async (name, bytes) => readSubmission({ name, bytes: Buffer.from(await bytes) }, limits);
const pathsIn = async (contents) => (await read("work.zip", zipOf(contents))).files.map(({ path }) => path);
const bare = await read("Game.py", game);

function folderOf(contents) {
  const root = mkdtempSync(join(tmpdir(), "playmark-intake-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content.linkTo) symlinkSync(content.linkTo, join(root, path));
    else writeFileSync(join(root, path), content);
  }
  return root;
}

const cluttered = {
  "Week 2/final/Game.py": game,
  "Week 2/final/.DS_Store": "x",
  "Week 2/final/get-pip.py": "x",
  "Week 2/final/__pycache__/Game.cpython-310.pyc": "x",
  "Week 2/.git/HEAD": "x",
  "Week 2/node_modules/left/index.js": "x",
  "Week 2/my env/pyvenv.cfg": "home = /usr/bin",
  "Week 2/my env/bin/python": { linkTo: "/usr/bin/python3" },
  "Week 2/my env/lib64": { linkTo: "lib" },
  "Week 2/my env/lib/python3.10/site-packages/pip/main.py": "x",
  "__MACOSX/Week 2/final/._Game.py": "x",
};

describe("the same submission as the bare file", () => {
  test.each([
    ["a zip", () => zipOf(cluttered)],
    ["a tar.gz", () => tarGzOf(cluttered)],
    ["a tar", () => tarOf(cluttered)],
    ["a zip inside a zip", async () => zipOf({ "hand in/inner.zip": await zipOf(cluttered) })],
    ["a zip with backslashes", async () => patched(await zipOf({ "work/Game.py": game }), "work/", "work\\")],
    ["a tar of the current folder", () => tarOf({ "./Game.py": game })],
    ["a zip with an identical second download", () => zipOf({ "Game.py": game, "Game (1).py": game })],
  ])("%s, whatever its name", async (_, make) => {
    expect((await read("Game.py", make())).digest).toBe(bare.digest);
  });

  test("a folder, with a remark on what was left out", async () => {
    const { digest, remarks } = await readSubmission(folderOf(cluttered), limits);
    expect(digest).toBe(bare.digest);
    expect(remarks.join()).toMatch(/Left out: .*__MACOSX.*a virtual environment/);
  });

  test("the files of a dropped folder", async () => {
    const files = [{ path: "work/Game.py", bytes: Buffer.from(game) }];
    expect((await readSubmission({ name: "work", files }, limits)).digest).toBe(bare.digest);
  });

  test.each([
    "Game (1).py",
    "Game(2).py",
    "Game.py.txt",
    "Game.py (1).txt",
    "Game.py.py",
    "Game.PY",
    "C:\\work\\Game.py",
  ])("a file named %s", async (name) => expect((await read(name, game)).digest).toBe(bare.digest));

  test.each([
    ["a BOM", `\uFEFF${game}`],
    ["CRLF", game.replaceAll("\n", "\r\n")],
    ["lone CR", game.replaceAll("\n", "\r")],
    ["Windows-1252", Buffer.from('import turtle\nprint("caf\xe9 \x96 \x93hi\x94 \x80")\n', "latin1")],
    ["UTF-16", Buffer.from(`\uFEFF${game}`, "utf16le")],
    ["UTF-16 with no BOM", Buffer.from(game, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${game}`, "utf16le").swap16()],
  ])("a file saved with %s", async (_, bytes) => expect((await read("Game.py", bytes)).digest).toBe(bare.digest));
});

test("other code gives another digest", async () => {
  expect((await read("Game.py", `${game}pass\n`)).digest).not.toBe(bare.digest);
});

test.each([
  ["# -*- coding: cp1251 -*-\nx = '\xe4\xe0'\n", "# -*- coding: utf-8 -*-\nx = 'да'\n"],
  ["#!/bin/python\r\n# coding=latin_1\r\nx = '\xe9'\r\n", "#!/bin/python\n# coding=utf-8\nx = 'é'\n"],
  ["# coding: utf-8\nx = '\xe9'\n", "# coding: utf-8\nx = 'é'\n"],
  ["# coding: ascii\nx = '\xc3\xa9'\n", "# coding: utf-8\nx = 'é'\n"],
  ["x = 1\n# coding: fun\n", "x = 1\n# coding: fun\n"],
])("a coding line is honoured and then holds for the new bytes: %j", async (saved, text) => {
  expect((await read("Game.py", Buffer.from(saved, "latin1"))).files[0].text).toBe(text);
});

test.each([
  ["code page 437", "caf\x82s.py"],
  ["decomposed UTF-8, as macOS writes it", "cafe\xcc\x81s.py"],
])("a zip's names may be in %s", async (_, saved) => {
  const standIn = "Q".repeat(saved.length);
  expect((await read("a.zip", patched(await zipOf({ [standIn]: game }), standIn, saved))).files[0].path).toBe(
    "cafés.py",
  );
});

test("a virtual environment counts towards no limit", async () => {
  const packages = Array.from({ length: 300 }, (_, at) => [`.venv/Lib/site-packages/p${at}.py`, "x".repeat(99)]);
  const contents = { "Game.py": game, ".venv/Scripts/activate.bat": "x", ...Object.fromEntries(packages) };
  for (const bytes of [await zipOf(contents), tarGzOf(contents)]) {
    const { digest } = await readSubmission({ name: "a", bytes }, { ...limits, files: 20, unpackedMb: 0.1 });
    expect(digest).toBe(bare.digest);
  }
});

test("a game kept in a virtual environment's own folder is found", async () => {
  expect(await pathsIn({ "venv/pyvenv.cfg": "x", "venv/bin/pip": "x", "venv/Game.py": game })).toEqual(["Game.py"]);
});

test("Maven's target folder goes, and a package named target stays", async () => {
  const own = { "pom.xml": "x", "src/main/java/target/Aim.java": "package target;" };
  expect(await pathsIn({ ...own, "target/classes/a.png": "x", "target/Old.java": "x" })).toEqual(Object.keys(own));
});

test("a jar gives its sources and resources, and no classes", async () => {
  const own = { "game/App.java": "package game;", "game/images/a.png": "x" };
  expect(await pathsIn({ ...own, "game/App.class": "x" })).toEqual(Object.keys(own));
});

test("a folder that the code imports by name is no wrapper", async () => {
  const contents = { "work/arcade/main.py": "from arcade.car import Car", "work/arcade/car.py": "class Car: pass" };
  expect(await pathsIn(contents)).toEqual(["arcade/car.py", "arcade/main.py"]);
});

test("differing copies, a backup, a report and an empty module are all kept beside code", async () => {
  const contents = {
    "Game (1).py": "pass",
    "Game.py": game,
    "__init__.py": "",
    "old.zip": await zipOf({ "a.py": "x" }),
    "report.pdf": "%PDF-1.4",
  };
  expect(await pathsIn(contents)).toEqual(Object.keys(contents));
});

test("a file that isn't source is left byte for byte", async () => {
  const { files } = await read("a.zip", zipOf({ "Game.py": game, "scores.txt": "\uFEFF1\r\n" }));
  expect(Buffer.from(files[1].bytes).toString()).toBe("\uFEFF1\r\n");
});

test("a link in a folder is refused, not followed", async () => {
  await expect(readSubmission(folderOf({ "a.py": game, "b.py": { linkTo: "a.py" } }), limits)).rejects.toMatchObject({
    code: "link",
  });
});

test("a path that doesn't exist says so", async () => {
  await expect(readSubmission(join(folderOf({}), "gone.py"), limits)).rejects.toThrow(/no such file/);
});
