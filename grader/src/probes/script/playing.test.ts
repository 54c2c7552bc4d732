import { afterAll, expect, test } from "vitest";
import { grade } from "../../grading/grade.ts";
import { readLimits } from "../../package/index.ts";
import { openSandbox } from "../../sandbox/index.ts";
import { scriptRubric } from "./testing/script-rubric.ts";

const sandbox = await openSandbox({ kind: "bubblewrap" });
afterAll(() => sandbox.close());

async function run(script, game, { top = {}, ...limits } = {}) {
  const source = { name: "game.py", bytes: Buffer.from(game) };
  return grade(source, await scriptRubric(script, { top }), { sandbox, limits: { ...readLimits(), ...limits } });
}

const findings = (report) => report.categories.map(({ criteria }) => criteria[0].findings[0]);

const BACK_STEP = `
check("back-step", async ({ game }) => {
  const alex = await game.actor({ controlled: true });
  const move = await game.watch(alex, () => game.press("s"));
  expect(move).toGoBack(30);
});`;

// The rival is made first and moves on every turn, so only the keys tell the player from it.
const chase = (back, loop) => `
import random, turtle
rival, hero = turtle.Turtle(), turtle.Turtle()
rival.color("red")
def turn(key):
    if key == "w": hero.forward(30)
    if key == "s": hero.backward(${back})
    if key == "a": hero.left(45)
    rival.forward(random.randint(5, 20))
${loop}`;
const LINES = "while True: turn(input())";
const KEYS = 'for key in "wsa": turtle.onkey(lambda key=key: turn(key), key)\nturtle.listen()\nturtle.done()';

test.each([
  ["lines", LINES],
  ["bound keys", KEYS],
])("a script finds the player and watches it move, in a game that reads %s", async (_, loop) => {
  const report = await run(BACK_STEP, chase(30, loop));
  expect(findings(report)).toMatchObject([{ passed: true, message: 'After "s", the player moved 30 px back.' }]);
});

test("a wrong move is a finding with marks on a replay", async () => {
  const report = await run(BACK_STEP, chase(20, LINES));
  const [finding] = findings(report);
  expect(finding.message).toBe('After "s", the player moved 20 px back. It should move 30 px back.');
  expect(finding.evidence.marks).toMatchObject([{ to: { x: -30 } }, { to: { x: -20 } }]);
  expect(report.replays.map(({ id }) => id)).toContain(finding.evidence.replay);
  expect(report.categories[0].criteria[0]).toMatchObject({ outcome: "none", review: false });
});

test("a game that crashes blocks the check, and is no error of the rubric's", async () => {
  const report = await run(BACK_STEP, "import turtle\nspeed = fast");
  expect(report.status).toBe("graded");
  expect(findings(report)).toMatchObject([{ blocked: true, message: expect.stringContaining("NameError") }]);
});

test("a script holds keys, clicks, stages, reads text and answers questions in a real-time game", async () => {
  const game = `
import time, turtle
screen = turtle.Screen()
screen.tracer(0)
name = screen.textinput("Hello", "Name?")
pen, ship = turtle.Turtle(visible=False), turtle.Turtle("square")
ship.color("blue")
pen.write("Hello " + name)
held = []
screen.onkeypress(lambda: held.append(1), "Up")
screen.onkeyrelease(held.clear, "Up")
screen.onclick(ship.goto)
screen.listen()
while True:
    if held: ship.sety(ship.ycor() + 5)
    screen.update()
    time.sleep(0.1)`;
  const script = `check("all", async ({ game }) => {
    const ship = await game.actor("ship");
    expect(game.text("hello")?.text).toBe("Hello Sam");
    const scenes = await game.hold("Up", 1000);
    expect(ship.in(scenes.at(-1)!)?.y).toBeBetween(40, 55);
    await game.frames(2);
    expect(await game.watch(ship, () => game.wait(500))).toStayPut();
    await game.stage(ship, { x: 100, y: 0 });
    expect(ship.now.x).toBe(100);
    expect(await game.watch(ship, () => game.click({ x: 10, y: 20 }))).toGoBy({ x: -90, y: 20 });
    expect(game.scene.actors.length).toBe(2);
    return pass("All held.");
  });`;
  const report = await run(script, game, { top: { answers: ["Sam"], actors: { ship: { color: "blue" } } } });
  expect(findings(report)).toMatchObject([{ passed: true, message: "All held." }]);
});

test("playthroughs can script chance and keep files", async () => {
  const game = `
import os, random
print(os.path.exists("saved"), random.randint(1, 100))
open("saved", "w").close()`;
  const script = `check("a", async () => {
    const once = (keepFiles: boolean, draw: number) => play({ title: "Run", keepFiles }, async (game) => {
      game.scriptRandom(draw);
      await game.settle();
      return game.output.trim();
    });
    return pass([await once(false, 0), await once(true, 0.999), await once(false, 0.5)].join());
  });`;
  expect(findings(await run(script, game))[0].message).toBe("False 1,True 100,False 51");
});

test("a failure on an actor that can't be told from another asks for review", async () => {
  const script = 'check("a", async ({ game }) => expect((await game.actor({ shape: "classic" })).now.x).toBe(5));';
  const report = await run(script, chase(30, LINES));
  expect(report.categories[0].criteria[0]).toMatchObject({ outcome: "none", review: true });
});

test.each([
  ["gives a verb a wrong argument", "await game.wait(-1);", /^probes.ts:2: .*ms: Too small/],
  ["names an unknown actor", 'await game.actor("nobody");', /^probes.ts:2: .*unknown actor "nobody"/],
  ["uses a playthrough that is over", 'await play({ title: "b" }, () => 0); await game.press("w");', /is over/],
  ["presses keys for ever", 'for (;;) await game.press("w");', /^probes.ts:2: .*CPU time/],
])("a script that %s is the rubric's error", async (_, body, message) => {
  const report = await run(`\ncheck("a", async ({ game }) => { ${body} });`, "pass", { scriptCpuSeconds: 0.4 });
  expect(report).toMatchObject({ status: "error", fault: { owner: "rubric" } });
  expect(report.message).toMatch(message);
});
