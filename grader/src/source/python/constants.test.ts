import { describe, expect, test } from "vitest";
import { runCheck } from "../testing/run-check.ts";
import { changed, sampleGame, withTopLevel } from "../testing/sample-game.ts";

const inFunction = (line) => ["    pen.clear()\n", `    ${line}\n`];
const verdict = ({ credit, review }) => `${credit === 1 ? "passes" : "fails"}${review ? " with review" : ""}`;

describe("magic numbers", () => {
  test.each([
    ["pen.goto(0, -1 * EDGE / 2.0)", "passes"],
    ["gap = (pen.xcor() ** 2 + pen.ycor() ** 2) ** 0.5", "passes"],
    ["corner = (-240, 220)", "passes"],
    ["width, height = 500, 400", "passes"],
    ["pen.text_size = 14", "passes"],
    ["turn_odds = 1 / 3", "passes"],
    ["moves = {'w': (pen.forward, 30)}", "passes"],
    ["move_fox(pen, turn_angle=45)", "passes"],
    ["pen.write('', font=('Arial', 12, 'bold'))", "passes with review"],
    ["pen.speed(10)", "passes with review"],
    ["pen.forward(30)", "fails"],
    ["pen.forward(distance=30)", "fails"],
    ["pen.goto(-240, EDGE)", "fails"],
    ["top = EDGE - 20", "fails"],
    ["roll = random.randint(1, 3)", "fails"],
    ["is_near = pen.distance(0, 0) < 30", "fails"],
    ["turn_count += 10", "fails"],
    ["moves = {'w': lambda: pen.forward(30)}", "fails"],
    ["THIRTY = 30; NUM2 = 45", "fails"],
  ])("`%s` in a function %s", async (line, expected) => {
    expect(verdict(await runCheck("no-magic-numbers", changed(inFunction(line))))).toBe(expected);
  });

  test("the finding names the number, its file and its line", async () => {
    const { message } = await runCheck("no-magic-numbers", changed(["forward(FOX_STEP)", "forward(-25)"]));
    expect(message).toContain("-25 (game.py, line 25)");
  });

  test("a rubric may allow other numbers, or be strict about looks", async () => {
    const code = changed(inFunction("pen.speed(10)"));
    expect(verdict(await runCheck("no-magic-numbers", code, { strict: true }))).toBe("fails");
    expect(verdict(await runCheck("no-magic-numbers", code, { strict: true, allow: [0, 1, 10] }))).toBe("passes");
  });

  test("a program with no numbers has shown no constants", async () => {
    expect(verdict(await runCheck("no-magic-numbers", "print()\n".repeat(12)))).toBe("fails");
  });
});

describe("globals", () => {
  test.each([
    ["lower_case = 3", "print(lower_case)", "passes"],
    ["wn = turtle.Screen()", "wn.update()", "passes"],
    ["dice = random.Random()", "dice.random()", "passes"],
    ["KEYS = {key: 1 for key in 'ws'}\nTURNS = [key for key in 'ad']", "KEYS.get('w')", "passes"],
    ["scores = []", "scores = [1]; scores.append(2)", "passes"],
    ["marker = turtle.Turtle()", "marker.clear()", "passes with review"],
    ["steps = 0", "global steps; steps += 1", "fails"],
    ["steps = 0\nsteps += 1", "pass", "fails"],
    ["while True:\n    key = input()", "pass", "fails"],
    ["state = {'steps': 0}", "state['steps'] += 1", "fails"],
    ["scores = []", "scores.append(1)", "fails"],
    ["class State:\n    steps = 0", "State.steps += 1", "fails"],
  ])("%j with `%s` in a function %s", async (top, line, expected) => {
    expect(verdict(await runCheck("no-globals", withTopLevel(top, inFunction(line))))).toBe(expected);
  });

  test("a rubric may count shared objects as globals", async () => {
    const code = withTopLevel("wn = turtle.Screen()", inFunction("wn.update()"));
    expect((await runCheck("no-globals", code, { objects: true })).message).toContain("wn (game.py, line 10)");
    expect(verdict(await runCheck("no-globals", sampleGame, { objects: true }))).toBe("passes");
  });
});
