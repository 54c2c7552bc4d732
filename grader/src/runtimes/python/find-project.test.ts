import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findProject } from "./find-project.ts";

const GAME = "import turtle\nturtle.forward(1)\nturtle.done()\n";
const OTHER_GAME = "from turtle import *\nwhile True:\n    left(1)\n";
const CLASS = "from turtle import Turtle\nclass Player(Turtle):\n    pass\n";
const PYGAME = "import pygame as pg\npg.display.set_mode((9, 9))\nwhile True: pass\n";

function find(files: Record<string, string>, hint?: string, library = "turtle", title?: string) {
  const handedIn = Object.entries(files).map(([path, text]) => ({ path, text, bytes: Buffer.from(text) }));
  return findProject({ files: handedIn }, library, hint, title);
}

describe("the entry file", () => {
  test.each([
    [
      "under any name, beside notes and tests",
      { "a b.py": GAME, "notes.py": "print(1)", "test_a.py": OTHER_GAME },
      "a b.py",
    ],
    [
      "in a folder named like a file",
      { "x.py/player.py": CLASS, "x.py/go.py": `import player\n${GAME}` },
      "x.py/go.py",
    ],
    ["above a second solution", { "road.py": GAME, "old/main.py": OTHER_GAME }, "road.py"],
    ["as the file that starts another", { "loop.py": OTHER_GAME, "go.py": "import loop\nloop.run()" }, "go.py"],
    [
      "as the file that adds the others' folder to the path",
      { "parts/loop.py": OTHER_GAME, "go.py": "import sys\nsys.path.append('parts')\nimport loop\nloop.run()" },
      "go.py",
    ],
    ["beside a sketch that never waits", { "a.py": "import turtle\nturtle.fd(1)", "b.py": GAME }, "b.py"],
    ["when it does nothing at all", { "a.py": "" }, "a.py"],
    [
      "past imports in strings and comments",
      { "a.py": '"""\nimport turtle\n"""\n# import turtle\nf()', "b.py": CLASS },
      "b.py",
    ],
  ])("is found %s", (_, files, entry) => expect(find(files).entry).toBe(entry));

  test.each(["RoadGame.py", "roadgame (1).py", "12345-678 - Ann Example - Road_Game.py", "work/RoadGame-2.py"])(
    "%s is taken for the rubric's RoadGame.py",
    (path) => expect(find({ "main.py": OTHER_GAME, [path]: GAME }, "RoadGame.py").entry).toBe(path),
  );

  test("brings what it imports, and nothing else", () => {
    const files = {
      "src/main.py": `from src.parts import (\n    car,\n)\nimport level as l, os\n${GAME}`,
      "src/level.py": "",
      "src/parts/__init__.py": "",
      "src/parts/car.py": "from .wheel import Wheel",
      "src/parts/wheel.py": "",
    };
    expect(find({ ...files, "src/unused.py": CLASS }).sources.toSorted()).toEqual(Object.keys(files).toSorted());
  });

  test("two that are equally possible are both named, unless one is a copy", () => {
    expect(() => find({ "a.py": GAME, "b.py": OTHER_GAME })).toThrow(/a\.py, b\.py/);
    expect(find({ "a.py": GAME, "b.py": GAME }).entry).toBe("a.py");
  });

  test("belongs to the library that opens the window", () => {
    const refusal = expect.objectContaining({ code: "other-runtime" });
    expect(() => find({ "a.py": `from turtle import width\n${PYGAME}` })).toThrow(refusal);
    expect(() => find({ "a.py": `import pygame\n${GAME}` }, undefined, "pygame")).toThrow(refusal);
    expect(find({ "a.py": GAME, "b.py": PYGAME }, undefined, "pygame").entry).toBe("b.py");
  });

  test("is only a guess where a game in another library speaks of the rubric's title, and this one doesn't", () => {
    const files = { "juggle.py": GAME, "maze_run.py": PYGAME };
    const rival = "maze_run.py";
    expect(find(files, undefined, "turtle", "Maze Run")).toMatchObject({ entry: "juggle.py", isGuess: true, rival });
    expect(find(files, undefined, "pygame", "Maze Run")).toEqual({
      entry: "maze_run.py",
      sources: ["maze_run.py"],
      remarks: [],
    });
  });

  test("of two games is the one that has the rubric's title for its name", () => {
    const files = { "juggle.py": GAME, "Maze_Run.py": OTHER_GAME };
    expect(find(files, undefined, "turtle", "Maze Run").entry).toBe("Maze_Run.py");
    expect(() => find(files, undefined, "turtle", "Chess")).toThrow("More than one file");
  });

  test("is the game that speaks of the rubric's title, with a rival where that passes over a main.py", () => {
    const files = { "main.py": GAME, "week 2/second.py": `${OTHER_GAME}title("Maze run!")` };
    const project = find(files, undefined, "turtle", "Maze Run");
    expect(project).toMatchObject({ entry: "week 2/second.py", rival: "main.py" });
  });

  test("is the game that is named for the rubric, and not a main.py that offers it among other games", () => {
    const game =
      'import turtle\ndef play():\n    turtle.onkey(print, "w")\n    turtle.done()\nif __name__ == "__main__":\n    play()\n';
    const files = {
      "main.py": "import maze, rally, quiz\nmaze.play()\n",
      "maze.py": game,
      "rally.py": game,
      "quiz.py": game,
    };
    expect(find(files, undefined, "turtle", "Maze").entry).toBe("maze.py");
    expect(find(files, undefined, "turtle", "Arcade").entry).toBe("main.py");
  });

  test("is main.py, with a rival, where it and another game both keep silent about the rubric's title", () => {
    const files = { "main.py": GAME, "rally.py": `${OTHER_GAME}onkey(print, "a")` };
    const project = find(files, undefined, "turtle", "Maze Run");
    expect(project).toMatchObject({ entry: "main.py", rival: "rally.py" });
  });

  test("comes with a rival where the work went on in a file that is named like a test", () => {
    const outline = `${GAME}turtle.onclick(print)\n`;
    const finished = outline + Array.from({ length: 40 }, (_, step) => `turtle.left(${step})\n`).join("");
    const project = find({ "outline.py": outline, "my_test.py": finished });
    expect(project).toMatchObject({ entry: "outline.py", rival: "my_test.py" });
  });

  test("of two versions of one game is the longer, with the other as its rival", () => {
    const project = find({ "maze.py": GAME, "maze_v2.py": `${GAME}\nprint("Well done")` });
    expect(project).toMatchObject({ entry: "maze_v2.py", rival: "maze.py" });
  });

  test("of two files whose names differ by a last digit is the longer, with a rival", () => {
    const project = find({ "maze.py": GAME, "maze2.py": `${OTHER_GAME}\nprint("Well done")` });
    expect(project).toMatchObject({ entry: "maze2.py", rival: "maze.py" });
  });

  test("of numbered versions is the last, however short", () => {
    expect(find({ "maze_v9.py": `${GAME}\nprint(1)`, "MazeV10.py": GAME }).entry).toBe("MazeV10.py");
  });

  const stepsOf = (count, word = "forward") =>
    Array.from({ length: count }, (_, at) => `turtle.${word}(${at})\n`).join("");

  test.each([
    ["a version that has most of another's lines", GAME + stepsOf(30), GAME + stepsOf(25) + stepsOf(3, "back")],
    ["a game beside a short experiment", GAME + stepsOf(30), GAME + stepsOf(5, "left")],
  ])("is %s, with a rival", (_, longer, shorter) => {
    const project = find({ "lesson.py": shorter, "road.py": longer });
    expect(project).toMatchObject({ entry: "road.py", rival: "lesson.py" });
  });

  test("is not chosen by length from two programs that share little", () => {
    const files = { "a.py": GAME + stepsOf(40), "b.py": GAME + stepsOf(25, "left") };
    expect(() => find(files)).toThrow("More than one file");
  });

  test("of two programs that share little and both speak of the rubric's title is the longer, with a rival", () => {
    const title = 'turtle.title("Maze run")\n';
    const files = { "a.py": GAME + stepsOf(25, "left") + title, "b.py": GAME + stepsOf(40) + title };
    const project = find(files, undefined, "turtle", "Maze Run");
    expect(project).toMatchObject({ entry: "b.py", rival: "a.py" });
  });

  test.each([
    ["that takes keys, beside a drawing", { "a.py": GAME, "b.py": `${GAME}turtle.onkey(print, "a")` }],
    ["that a menu starts as another program", { "main.py": `${GAME}os.system("python b.py")`, "b.py": OTHER_GAME }],
    ["that a computer player's training imports", { "agent.py": "import torch, b\nb.run()", "b.py": GAME }],
    ["that the README names", { "a.py": GAME, "b.py": OTHER_GAME, "README.md": "To play, run `python b.py`." }],
    [
      "that its own end screen imports",
      { "b.py": `import end\n${GAME}`, "end.py": "def again():\n    import b", "old/a.py": OTHER_GAME },
    ],
  ])("is the one %s, with no doubt", (_, files) => {
    expect(find(files)).toMatchObject({ entry: "b.py" });
    expect(find(files).doubt).toBeUndefined();
  });

  test("is in doubt where a longer game with the assignment's title stands beside main.py", () => {
    const draft = `${GAME}turtle.title("Maze Run")\n`;
    const files = { "main.py": draft, "done.py": `${draft}turtle.onkey(print, "a")` };
    const project = find(files, undefined, "turtle", "Maze Run");
    expect(project).toMatchObject({ entry: "main.py", rival: "done.py" });
    expect(project.rival).toBe("done.py");
  });

  test("is found whatever the one file holds", () => {
    const piece = fc.constantFrom(
      "import ",
      "from ",
      "turtle",
      ".",
      "..",
      "(",
      ")",
      ",",
      "\n",
      '"""',
      "'",
      "#",
      "\\",
      "a",
    );
    fc.assert(
      fc.property(
        fc.array(piece, { maxLength: 40 }),
        (pieces) => find({ "a/a.py": pieces.join("") }).entry === "a/a.py",
      ),
      { seed: 1 },
    );
  });
});
