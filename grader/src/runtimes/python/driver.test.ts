import { describe, expect, test } from "vitest";
import type { CheckContext } from "../../probes/check-context.ts";
import { play, sourceOf, withGame } from "./testing/play.ts";

const outputOf = (context: CheckContext, title: string, keepFiles = false) =>
  context.play({ title, keepFiles }, async (game) => {
    await game.settle();
    return game.output;
  });

test("a library may read the source of the whole stack, and leave its work until the program has ended", () =>
  play(
    `
      import atexit, inspect
      lines = [frame.code_context[frame.index] for frame in inspect.stack()]
      atexit.register(print, "at the end")
      print("first")
    `,
    async (game) => {
      await game.settle();
      expect(game.output).toBe("first\nat the end\n");
    },
  ));

describe("chance", () => {
  test("the seed decides every source of it, except a seed that the game fixed itself", () =>
    withGame(
      sourceOf(`
        import os, random, secrets, time, turtle
        print(random.random(), random.Random().random(), random.SystemRandom().random(), secrets.token_hex(), end=" ")
        random.seed(); print(random.random(), end=" ")
        random.seed(time.time()); print(random.random())
        random.seed(42); print(random.randint(1, 100), *{"a", "b", "c", "d"}, *map(hash, {turtle.Turtle()}))
      `),
      {},
      async (context) => {
        const first = await outputOf(context, "one");
        expect(await outputOf(context, "one")).toBe(first);
        const [[draws, fixed], [otherDraws, otherFixed]] = [first, await outputOf(context, "two")].map((text) =>
          text.split("\n"),
        );
        expect(new Set(`${draws} ${otherDraws}`.split(" ")).size).toBe(12);
        expect(otherFixed).toBe(fixed);
        expect(fixed).toMatch(/^82 /);
      },
    ));

  test("a scripted value gives that quantile of one call", () =>
    play(
      `
        from random import *
        print(randint(1, 6), randint(1, 6), choice("abc"), random(), Random().uniform(0, 10), randrange(0, 100, 10))
      `,
      async (game) => {
        game.queue({ do: "random", values: [0, 0.999, 0.5, 0.25, 0.5, 0.35] });
        await game.settle();
        expect(game.output).toBe("1 6 b 0.25 5.0 30\n");
      },
    ));
});

describe("the student's machine", () => {
  test("files are put back between playthroughs unless they are to be kept", () =>
    withGame(
      sourceOf({
        "data/Best.txt": "1",
        "main.py": `
          import os, pathlib
          best = int(pathlib.Path("Data/best.txt").read_text())
          print(best, os.path.exists("new.txt"))
          with open("data\\\\best.txt", "w") as file: file.write(str(best + 1))
          open("new.txt", "w").close()
        `,
      }),
      { version: "3.10" },
      async (context) => {
        const outputs = [
          await outputOf(context, "a"),
          await outputOf(context, "b", true),
          await outputOf(context, "c"),
        ];
        expect(outputs).toEqual(["1 False\n", "2 True\n", "1 False\n"]);
      },
    ));

  test("sound and other systems' commands are silent, and a package finds its root", () =>
    play(
      {
        "src/token.py": "NAME = 'own'",
        "src/noise.py": `
          import ctypes, logging, os, subprocess, sys, turtle, winsound, pygame
          ctypes.windll.shcore.SetProcessDpiAwareness(1)
          logging.Formatter("%(asctime)s").format(logging.makeLogRecord({}))
          from pygame import mixer
          sys.stdout.reconfigure(encoding="utf-8")
          pygame.init(); mixer.init(); mixer.music.load("a.mp3"); pygame.mixer.Sound("b.wav").play()
          winsound.PlaySound("c.wav", winsound.SND_ASYNC | winsound.SND_LOOP)
          os.system("cls"); os.system("afplay d.wav&"); subprocess.run(["aplay", "e.wav"], check=True)
        `,
        "src/main.py": "import sys, token\nfrom src import noise\nprint(token.NAME, sys.stdin.readline(), end='')",
      },
      async (game) => {
        await game.settle();
        expect((await game.answer("é")).program).toEqual({ state: "ended" });
        expect(game.output).toBe("own é\n");
      },
    ));

  test("a file that declares the coding that it was saved in keeps its letters", () =>
    play({ "main.py": Buffer.from("# coding: cp1252\r\nprint('Spaß')\r\n", "latin1") }, async (game) => {
      expect((await game.settle()).output).toBe("Spaß\n");
    }));

  test("on another Python than the rubric's, what depends on the version is a gap", () =>
    withGame(sourceOf('import turtle\nprint(input() is "w")'), { version: "3.9" }, async (context) => {
      expect([...context.session.gaps]).toEqual([expect.stringMatching(/`is`.*the assignment is for 3\.9/)]);
    }));

  test("`is` on a variable that only ever holds plain words is the same on every version, and no gap", () =>
    withGame(sourceOf('import turtle\nstate = "ready"\nprint(state is "ready")'), {}, async (context) => {
      expect([...context.session.gaps]).toEqual([]);
    }));

  test("a syntax error has its file and line", () =>
    withGame(sourceOf("import turtle\nwhile True print(1)"), {}, async ({ loadErrors }) => {
      expect(loadErrors).toMatchObject([{ message: expect.stringMatching(/^SyntaxError/), source: { line: 2 } }]);
    }));
});

describe("a runaway game is stopped with its cause, and the next playthrough is unharmed", () => {
  test.each([
    ["stalled", 3, "while True: pass"],
    ["stalled", 3, "os.read(os.pipe()[0], 1)"],
    ["stalled", undefined, "import itertools; sum(itertools.count())"],
    ["output", 3, "while True: print('x' * 80)"],
    ["memory", 3, "bytearray(10 ** 15)"],
    ["scratch", 3, "open('big', 'wb').write(bytes(9_000_000))"],
    ["processes", 3, "while True: os.fork() or (os.setsid(), os.read(os.pipe()[0], 1))"],
    ["exited", undefined, "os._exit(0)"],
  ])("%s at line %s: %s", (cause, line, code) =>
    withGame(
      sourceOf(`import os, sys\nif input() == "calm": os.fork() and sys.exit(str(os.listdir())); os._exit(0)\n${code}`),
      { limits: { stallCpuSeconds: 0.3, scratchMb: 8, processes: 20 } },
      async (context) => {
        const answer = (text: string) =>
          context.play({ title: text }, async (game) => {
            await game.settle();
            return game.answer(text);
          });
        const { program } = await answer("wild");
        expect(program).toMatchObject({ state: "stopped", cause });
        expect(program.error.source?.line).toBe(line);
        expect(await answer("calm")).toMatchObject({ program: { state: "ended" }, output: "['main.py']\n" });
      },
    ),
  );

  test("printing in a game loop is harmless, and what is kept of it is capped", () =>
    play(
      "import time\nwhile True: print('x' * 999); time.sleep(0.01)",
      async (game) => {
        expect((await game.settle(60_000)).program.state).toBe("running");
        expect(game.scene.output).toHaveLength(2048);
      },
      { limits: { outputKb: 2 } },
    ));
});
