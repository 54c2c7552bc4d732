import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runCheck } from "../testing/run-check.ts";
import { changed, sampleGame } from "../testing/sample-game.ts";

const styleChecks = [
  "modular",
  "no-globals",
  "no-magic-numbers",
  "commented",
  "meaningful-names",
  "consistent-names",
  "blank-lines",
];
const creditsOf = (code) => Promise.all(styleChecks.map(async (kind) => (await runCheck(kind, code)).credit));
const verdict = ({ credit, review }) => `${credit}${review ? " with review" : ""}`;
const noDocstrings = [/^ +""".*\n/gm, ""];
const noHeader = [/^#.*\n/gm, ""];

describe("every check of style", () => {
  test("passes the sample", async () => expect(await creditsOf(sampleGame)).toEqual(styleChecks.map(() => 1)));

  test("gives nothing to a program that does nothing", async () => {
    const idle = '# Name: A Sample\nSIZE = 500\n\ndef main():\n    """Play the whole game."""\n    pass\n\nmain()\n';
    expect(await creditsOf(idle)).toEqual(styleChecks.map(() => 0));
  });

  test.each([
    ["an open bracket before a colon", "distance(hen) >", "distance(hen >"],
    ["an open bracket before a comment", "pen.clear()", "pen.clear(  # wipe (all)"],
    ["an open string", 'input("Key: ")', 'input("Key: )'],

    ["Python 2's print", "pen.clear()", 'print "turn"'],
  ])("still passes good code with %s", async (_, from, to) => {
    expect(await creditsOf(changed([from, to]))).toEqual(styleChecks.map(() => 1));
  });

  test("still passes good code with the last colon or bracket of any one line missing", async () => {
    for (const { index } of sampleGame.matchAll(/(?<=^[^#].*)[:)]$/gm)) {
      const code = sampleGame.slice(0, index) + sampleGame.slice(index + 1);
      expect(await runCheck("modular", code), code).toMatchObject({ credit: 1 });
    }
  });

  test("gives a credit for any mangled code", async () => {
    const cut = fc.tuple(fc.nat(sampleGame.length), fc.nat(60), fc.string({ maxLength: 4 }));
    const property = fc.asyncProperty(cut, async ([at, length, put]) => {
      const credits = await creditsOf(sampleGame.slice(0, at) + put + sampleGame.slice(at + length));
      expect(credits.every((credit) => credit >= 0 && credit <= 1)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test("copes with endless nesting, and hands endless code to a person", async () => {
    expect((await runCheck("modular", `${sampleGame}DEEP = ${"(".repeat(9000)}1${")".repeat(9000)}`)).credit).toBe(1);
    for (const endless of ["a=1\n".repeat(70_000), sampleGame + "# a b c\n".repeat(100_000)]) {
      expect(await runCheck("modular", endless)).toMatchObject({
        credit: 0,
        review: true,
        message: expect.stringContaining("too much code"),
      });
    }
  });
});

test.each([
  ["comments over each function", changed([/^(def .*\n) +"""(.*)"""\n/gm, "# $2\n$1"]), "1"],
  [
    "two short comments",
    changed(noDocstrings, ["def main", "# main\ndef main"], ["def keep", "# edges\ndef keep"]),
    "0.5",
  ],
  [
    "a few words on each function but main()",
    changed([/^(def (?!main).*\n) +"""(\S+ \S+ \S+).*\n/gm, "# $2\n$1"], noDocstrings),
    "1",
  ],
  ["only a header", changed(noDocstrings), "0.5 with review"],
  ["no comments", changed(noDocstrings, noHeader), "0"],
  [
    "only code switched off",
    changed(noDocstrings, noHeader, ["def main", "# fox.left(90)\n# x = 3\n#-----\ndef main"]),
    "0",
  ],
])("code with %s earns its level for comments", async (_, code, expected) => {
  expect(verdict(await runCheck("commented", code))).toBe(expected);
});

test.each([
  ["# Author: sample student", "1"],
  ['"""A chase.\n\nWritten by Sample Student\n"""', "1"],
  ["import math\n####\n#  Sample Person  #\n#  00012345  #\n####", "1"],
  ['__author__ = "Sample"', "1"],
  ["# Sample Person, CS 101", "1 with review"],
  ["# Fox Hunt\n# Assignment Two\n# The fox is moved by the player", "0"],
  ["# Name:\n# Student ID:", "0"],
  ["# Name: <your name here>", "0"],
  ["# File name: game.py", "0"],
  ["", "0"],
])("the header %j earns %s", async (header, expected) => {
  expect(verdict(await runCheck("header-comment", `${header}\n${changed(noHeader)}`))).toBe(expected);
});

test("a header may have to give more than a name", async () => {
  expect((await runCheck("header-comment", sampleGame, { needs: ["name", "id"] })).message).toMatch(
    /gives your student ID\.$/,
  );
});

test("poor names fail and are listed, and one alone passes", async () => {
  const poor = changed(
    [/make_animal/g, "f1"],
    [/move_fox/g, "do_stuff"],
    [/\bfox\b/g, "t"],
    [/\bhen\b/g, "t2"],
    [/\bkey\b/g, "temp"],
  );
  expect(await runCheck("meaningful-names", poor)).toMatchObject({
    credit: 0,
    message: expect.stringContaining("f1, do_stuff"),
  });
  expect(verdict(await runCheck("meaningful-names", changed([/\banimal\b/g, "t"])))).toBe("1");
});

test("names may keep to any one style, unless the rubric names one", async () => {
  const camel = sampleGame.replace(/([a-z])_([a-z])/g, (_, end, start) => end + start.toUpperCase());
  const mixed = changed([/make_animal/g, "makeAnimal"], [/move_fox/g, "Move_Fox"], [/turn_count/g, "TurnCount"]);
  expect(verdict(await runCheck("consistent-names", camel))).toBe("1");
  expect(verdict(await runCheck("consistent-names", camel, { style: "snake_case" }))).toBe("0");
  expect(verdict(await runCheck("consistent-names", mixed))).toBe("0");
});

test("no blank lines fails, and one missing passes", async () => {
  expect(verdict(await runCheck("blank-lines", changed([/\n+/g, "\n"])))).toBe("0");
  expect(verdict(await runCheck("blank-lines", changed(["\n\n\ndef main", "\ndef main"])))).toBe("1");
});

test.each([
  ["work/foxhunt.py", "1"],
  ["FoxHunt-2.py", "1"],
  ["studentsample_1234_56789_FoxHunt-1.py", "1"],
  ["1234-567 - Sample Student - Oct 3, 2026 1159 PM - FoxHunt.py", "1"],
  ["Sample_FoxHunt.py", "1 with review"],
  ["fox_hunt.py", "0"],
  ["MyFoxHunt.py", "0"],
  ["FoxHunt2.py", "0"],
])("the file name %s earns %s for FoxHunt.py", async (path, expected) => {
  expect(verdict(await runCheck("file-name", { [path]: "" }, {}, { entry: "FoxHunt.py" }))).toBe(expected);
});

describe("a class", () => {
  const files = {
    "label.py": "from turtle import Turtle as Pen\nclass Label(Pen):\n    def hide(self):\n        self.ht()\n",
    "board.py": "class Board(Label):\n    def show(self):\n        self.write('', font=FONT)  # SIZE\n",
  };

  test("may have its base, methods and names from another of the student's", async () => {
    const settings = { name: "Board", base: "Turtle", methods: ["show", "hide"], uses: ["FONT", ["hideturtle", "ht"]] };
    expect((await runCheck("defines-class", files, settings)).credit).toBe(1);
  });

  test("is told all that it lacks", async () => {
    expect(
      await runCheck("defines-class", files, { name: "Board", base: "Sprite", methods: ["end"], uses: ["SIZE"] }),
    ).toMatchObject({
      credit: 0,
      message: "The class Board (board.py, line 1) is no subclass of Sprite, has no method end() and doesn't use SIZE.",
    });
    expect((await runCheck("defines-class", files, { name: "Car" })).credit).toBe(0);
  });
});
