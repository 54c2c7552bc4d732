import { describe, expect, test } from "vitest";
import { dedent, play } from "../python/testing/play.ts";

const OPENING = `
import time, turtle
screen = turtle.Screen()
cars = [turtle.Turtle("square") for _ in range(12)]
def drive():
    for car in cars: car.forward(5)
`;
const SIXTIETH = 1000 / 60;

describe("one pass of a game's loop is one frame", () => {
  test.each([
    ["sleep, then update", 100, "screen.tracer(0)\nwhile True: time.sleep(0.1); screen.update(); drive()"],
    ["update, then sleep", 100, "screen.tracer(0)\nwhile True: drive(); screen.update(); time.sleep(0.1)"],
    ["two updates", 100, "screen.tracer(0)\nwhile True: time.sleep(0.1); screen.update(); drive(); screen.update()"],
    ["a long pause", 500, "screen.tracer(0)\nwhile True: drive(); screen.update(); time.sleep(0.5)"],
    ["no pause", SIXTIETH, "screen.tracer(0)\nwhile True: drive(); screen.update()"],
    ["animation on", 100, "while True: drive(); time.sleep(0.1)"],
    ["animation on and no pause", SIXTIETH, "while True: drive()"],
    [
      "the tracer switched for each car",
      SIXTIETH,
      "while True:\n    for car in cars: screen.tracer(0); car.forward(5); screen.tracer(1)",
    ],
    [
      "an inner loop",
      100,
      "screen.tracer(0)\nwhile True:\n    time.sleep(0.1)\n    n = 3\n    while n: n -= 1\n    drive(); screen.update()",
    ],
    [
      "a timer",
      40,
      "screen.tracer(0)\ndef go(): drive(); screen.update(); screen.ontimer(go, 40)\ngo(); turtle.done()",
    ],
    ["a timer of 0", SIXTIETH, "def go(): drive(); screen.ontimer(go)\ngo(); screen.exitonclick()"],
    ["recursion", 100, "screen.tracer(0)\ndef go(): time.sleep(0.1); screen.update(); drive(); go()\ngo()"],
    [
      "a loop inside a handler",
      100,
      "screen.tracer(0)\ndef go():\n    while True: time.sleep(0.1); screen.update(); drive()\nscreen.ontimer(go); screen.mainloop()",
    ],
  ])("with %s", (_, frameMs, loop) =>
    play(OPENING + loop, async (game) => {
      await game.frames(3);
      const before = game.scene;
      const scenes = await game.frames(5);
      for (const [at, { timeMs, actors }] of scenes.entries()) {
        expect(timeMs - before.timeMs).toBeCloseTo(frameMs * (at + 1), 1);
        expect(new Set(actors.map(({ x }) => x - before.actors[0].x))).toEqual(new Set([5 * (at + 1)]));
      }
      expect(scenes).toHaveLength(5);
    }),
  );
});

describe("what the window shows", () => {
  test("with the tracer off and no update, nothing moves and no key is taken", () =>
    play(
      `${OPENING}screen.tracer(0); screen.onkeypress(lambda: print("key"), "Up"); screen.listen()\nwhile True: drive(); time.sleep(0.1)`,
      async (game) => {
        await game.wait(500);
        await game.press("Up");
        expect(game.scene.actors.map(({ x }) => x)).toEqual(Array(12).fill(0));
        expect(game.output).toBe("");
      },
    ));

  test("text that is wiped straight after each update is in every frame", () =>
    play(
      `${OPENING}screen.tracer(0)\nwhile True: cars[0].write("Level 1"); screen.update(); cars[0].clear(); time.sleep(0.1)`,
      async (game) => {
        expect((await game.frames(4)).map(({ texts }) => texts.length)).toEqual([1, 1, 1, 1]);
      },
    ));

  test("a banner that is shown during one long pause gets a frame", () =>
    play(`${OPENING}cars[0].write("Ready"); time.sleep(2); cars[0].clear(); turtle.done()`, async (game) => {
      const [first] = await game.wait(3000);
      expect(first.texts).toMatchObject([{ text: "Ready" }]);
      expect(game.scene).toMatchObject({ timeMs: 3000, texts: [], program: { for: "events" } });
    }));
});

describe("game time", () => {
  test("is on every clock, and moves for a game that only watches it", () =>
    play(
      `
        import time
        from datetime import datetime
        clocks = [time.time, time.monotonic, time.perf_counter, lambda: datetime.now().timestamp()]
        starts = [clock() for clock in clocks]
        time.sleep(3600)
        while time.time() < starts[0] + 3602: pass
        print([round(clock() - start) for clock, start in zip(clocks, starts)])
      `,
      async (game) => {
        await game.settle(4_000_000);
        expect(game.output).toBe("[3602, 3602, 3602, 3602]\n");
      },
    ));

  test("runs threads and their timers in the same order every time", () =>
    play(
      OPENING +
        dedent(`
          import queue, threading
          from playsound import playsound
          news = queue.Queue()
          def music():
              while True: playsound("tune.mp3")
          def count():
              for n in range(3): time.sleep(0.3); news.put(n)
          threading.Thread(target=music, daemon=True).start()
          threading.Thread(target=count).start()
          threading.Timer(0.75, news.put, ["timer"]).start()
          print([news.get() for _ in range(4)])
        `),
      async (game) => {
        await game.settle();
        expect(game.output).toBe("[0, 1, 'timer', 2]\n");
        expect(game.scene.program.state).toBe("ended");
        expect(game.scene.timeMs).toBeLessThan(1000);
      },
    ));

  test("a game that loops by recursion gets as deep as in real Python", () =>
    play(
      `${OPENING}def go(n): screen.update(); time.sleep(0.1); go(n + 1) if n < 990 else print(n)\ngo(1)`,
      async (game) => {
        await game.wait(200_000);
        expect(game.output).toBe("990\n");
      },
    ));
});
