import { describe, expect, test } from "vitest";
import { readLimits } from "../../package/index.ts";
import { fingerprintStarters } from "../index.ts";
import { runCheck } from "../testing/run-check.ts";
import { changed, sampleGame } from "../testing/sample-game.ts";

const starter = `class Cave {
  static final String TITLE = "Cave";

  // Tells whether a square of the cave is solid rock.
  boolean isRock(int x) {
    // TODO: look the square up in the grid, and compare it with the mark for rock.
    return false;
  }

  int dig(int x) {
    // TODO: clear the square.
    return 0;
  }

  void step(double time) {
    double reach = speed * time;
    if (reach > limit) reach = limit;
    position = position + reach * heading;
    play("step");
  }
}`;
const guide = "Digging works best when you first make sure that the square holds gold.";
const file = (path, text) => ({ path, bytes: Buffer.from(text) });
const folder = (name, ...files) => ({ name, files });
const asFiles = { starter: "given", files: [file("given/Cave.java", starter), file("given/guide.md", guide)] };
const prints = await fingerprintStarters([folder("given", ...asFiles.files)], readLimits());
const withPrints = (text) => ({ starterFingerprints: "prints.json", files: [file("prints.json", text)] });

const methods = ["Cave.isRock", "dig/1", "step"];
const solved = (rock = "", dig = "") =>
  starter
    .replace("return false;", `${rock}\nreturn grid[x] == ROCK;`)
    .replace("return 0;", `${dig}\ngrid[x] = EMPTY; return gold;`);
const explained = "// anything marked as stone blocks the miner";
const reformatted = starter
  .replace("the grid, and", "the\n    // grid, and")
  .replace("reach = limit;", "{\n reach = limit;\n }")
  .replaceAll("reach", "far");

describe.each([
  ["files", asFiles],
  ["fingerprints", withPrints(prints)],
])("with the starter as %s", (_, rubric) => {
  const run = (kind, code, settings) => runCheck(kind, { "src/Cave.java": code }, settings, rubric);

  test.each([
    ["an untouched starter", starter, 0],
    ["own comments on both written methods", solved(explained, "/* pay out, then leave a hole */"), 1],
    [
      "a comment over a method",
      solved(explained).replace("  int dig", "/** Pays out and leaves a hole. */\nint dig"),
      1,
    ],
    [
      "a comment beside the code",
      solved(explained).replace("return gold;", "return gold; // each nugget pays once"),
      1,
    ],
    ["one comment of two", solved(explained), 0.5],
    ["the starter's comments, wrapped anew", solved().replace("the grid, and", "the\n// grid, and"), 0],
    ["a sentence from the guide", solved("", "// first make sure that the square holds gold"), 0],
    ["status marks and dead code", solved("// DONE, works now", "// int old = grid[x] + bonus;"), 0],
    ["a stray brace", solved(`${explained}\n}`, "// pay out, then leave a hole"), 1],
  ])("%s earns its level for comments", async (_, code, credit) => {
    const result = await run("methods-commented", code, { methods });
    expect([result.credit, !!result.review]).toEqual([credit, false]);
  });

  test("comments that restate the code earn half and ask for review", async () => {
    const code = solved("// return if grid is rock", "// set the grid to empty and return gold");
    expect(await run("methods-commented", code, { methods })).toMatchObject({ credit: 0.5, review: true });
  });

  test("placeholders are told by their code, whatever the layout, the class's name or a TODO says", async () => {
    const settings = { methods: ["isRock", "dig"] };
    expect(await run("no-placeholders", reformatted.replace("class Cave", "class Mine"), settings)).toMatchObject({
      credit: 0,
      message: expect.stringContaining("Mine.isRock() and Mine.dig()"),
    });
    expect((await run("no-placeholders", solved(), settings)).credit).toBe(1);
    expect((await run("no-placeholders", "class Other {}", settings)).credit).toBe(0);
  });

  test("reformatting is no change, and a small change is no rewrite", async () => {
    const tweaked = starter.replace('play("step")', 'play("tap")');
    const rewritten = starter.replace(
      /double reach[^}]*/,
      "for (Cell cell : path()) { glideTo(cell.centre(), time); }",
    );
    const credits = (minShare) =>
      Promise.all(
        [reformatted, tweaked, rewritten].map(
          async (code) => (await run("method-changed", code, { method: "step", minShare })).credit,
        ),
      );
    expect(await credits(0)).toEqual([0, 1, 1]);
    expect(await credits(0.4)).toEqual([0, 0, 1]);
  });

  test("a constant has changed only with another value", async () => {
    expect((await run("constant-changed", reformatted, { name: "TITLE" })).credit).toBe(0);
    expect(
      (await run("constant-changed", starter.replace('"Cave"', '"Gold Rush"'), { name: "Cave.TITLE" })).credit,
    ).toBe(1);
  });

  test("a call counts only in the student's own methods", async () => {
    expect((await run("uses-call", solved("// play(x);"), { call: "play" })).credit).toBe(0);
    expect((await run("uses-call", solved("sound.play(x);"), { call: "play" })).credit).toBe(1);
    expect((await run("uses-call", solved("sound.play(x);"), { call: "play", in: "dig" })).credit).toBe(0);
  });
});

describe("fingerprints", () => {
  test("hold none of the starter's words", () => {
    expect(Buffer.from(Object.values(JSON.parse(prints)).join(""), "base64").toString("latin1") + prints).not.toMatch(
      /isRock|square/,
    );
  });

  test("of several versions merge, so that each counts as given", async () => {
    const second = starter.replace("return 0;", "return -1;");
    const sources = [{ name: "prints.json", bytes: Buffer.from(prints) }, folder("v2", file("Cave.java", second))];
    const merged = withPrints(await fingerprintStarters(sources, readLimits()));
    const isChanged = async (code, rubric) =>
      (await runCheck("method-changed", { "Cave.java": code }, { method: "dig" }, rubric)).credit;
    expect([
      await isChanged(second, withPrints(prints)),
      await isChanged(second, merged),
      await isChanged(starter, merged),
    ]).toEqual([1, 0, 0]);
  });

  test("that are damaged or missing are the rubric's fault", async () => {
    const run = (rubric) => runCheck("no-placeholders", { "Cave.java": starter }, { methods }, rubric);
    await expect(run(withPrints("{}"))).rejects.toMatchObject({ owner: "rubric", code: "bad-fingerprints" });
    await expect(run({})).rejects.toMatchObject({ owner: "rubric", code: "no-starter" });
  });
});

describe("a Python starter", () => {
  const flawed = changed(["forward(FOX_STEP)", "forward(25)"]);
  const rubric = { starter: "game.py", files: [file("game.py", flawed)] };
  const added = `${flawed}\ndef zigzag(pen):\n    leg = 8\n${"    pen.circle(leg)\n".repeat(10)}`;

  test("earns nothing when handed back", async () => {
    expect((await runCheck("modular", flawed, {}, rubric)).credit).toBe(0);
    expect((await runCheck("no-placeholders", flawed, { methods: ["move_fox"] }, rubric)).credit).toBe(0);
    expect((await runCheck("no-placeholders", sampleGame, { methods: ["move_fox"] }, rubric)).credit).toBe(1);
  });

  test("brings the student neither blame for its numbers nor credit for its comments", async () => {
    expect((await runCheck("no-magic-numbers", added, {}, rubric)).credit).toBe(1);
    expect((await runCheck("no-magic-numbers", `${added}    pen.left(70)\n`, {}, rubric)).message).toMatch(
      /name: 70 \(/,
    );
    expect((await runCheck("commented", added, {}, rubric)).credit).toBe(0);
  });
});
