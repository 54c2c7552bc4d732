import { expect, test } from "vitest";
import { runCheck } from "../testing/run-check.ts";
import { changed, sampleGame, withTopLevel } from "../testing/sample-game.ts";

const startedBy = (lines) => changed([/^main\(\)/m, lines]);
const actions = (count) => "print(FOX_STEP)\n".repeat(count);
const withClassesAndKeys = `import turtle
class Game:
    STEP = 10
    def __init__(self):
        self.screen = turtle.Screen()
        self.fox = turtle.Turtle()
        self.turns = 0
    def bind(self, key, move):
        def play_turn():
            move(self.STEP)
            self.turns += 1
        self.screen.onkey(play_turn, key)
    def run(self):
        self.bind("w", self.fox.forward)
        self.bind("s", self.fox.back)
        self.screen.listen()
        turtle.done()
Game().run()
`;

test.each([
  ["one call of main", sampleGame],
  ["a main guard", startedBy('if __name__ == "__main__":\n    main()')],
  ["an exit status", startedBy('if __name__ == "__main__":\n    raise SystemExit(main())')],
  ["a try around main", startedBy("try:\n    main()\nexcept turtle.Terminator:\n    print()")],
  ["worked-out constants", withTopLevel("REACH = math.sqrt(EDGE)\nKEYS = {'w': lambda fox: fox.forward(1)}")],
  ["a record of settings", withTopLevel("Rules = namedtuple('Rules', 'step')\nRULES = Rules(step=3)")],
  ["classes, closures and key bindings", withClassesAndKeys],
  ["many constants in main", changed(["    turn_count = 0\n", "    turn_count = 0\n".repeat(50)])],
  ["a last message from main", changed([/\n\n\nmain\(\)/, "\n    pen.write(turn_count)\n\n\nmain()"])],
])("%s is fully modular", async (_, code) => {
  const result = await runCheck("modular", code);
  expect([result.credit, !!result.review]).toEqual([1, false]);
});

test.each([
  ["a screen made at the top level", withTopLevel("wn = turtle.Screen()"), 0.8],
  ["a second call at the end", startedBy("main()\nturtle.done()"), 0.8],
  ["a quarter of the code outside", withTopLevel(actions(9)), 0.6],
  ["half of the code outside", withTopLevel(actions(26)), 0.4],
  ["most of the code outside", withTopLevel(actions(90)), 0.2],
  ["everything in main", `def main():\n${actions(20).replace(/^p/gm, "    p")}main()`, 0.2],
  ["no function", actions(20), 0],
  ["a function that is never used", `def spare():\n    print()\n${actions(20)}`, 0],
])("%s earns its level", async (_, code, credit) => {
  const result = await runCheck("modular", code);
  expect([result.credit, !!result.review]).toEqual([credit, false]);
});

test("code outside functions is named by file and line", async () => {
  expect(await runCheck("modular", withTopLevel("wn = turtle.Screen()"))).toMatchObject({
    message: expect.stringContaining("game.py, line 10"),
    evidence: { source: [{ file: "game.py", line: 10 }] },
  });
});

test("a function that mixes tasks earns 0.4, and its tasks are named", async () => {
  const mixed = changed(["        turn_count += 1\n", "        hen.forward(1)\n        pen.write(turn_count)\n"]);
  expect(await runCheck("modular", mixed)).toMatchObject({
    credit: 0.4,
    message: expect.stringMatching(/main\(\).*runs the turns, moves a turtle, tests a distance and writes/),
  });
});

test("a function near the boundary passes and asks for review", async () => {
  const code = changed(["        turn_count += 1\n", "        hen.forward(1)\n"]);
  expect(await runCheck("modular", code)).toMatchObject({ credit: 1, review: true });
});

test("a program that is never started asks for review", async () => {
  expect(await runCheck("modular", startedBy(""))).toMatchObject({ credit: 0.8, review: true });
});
