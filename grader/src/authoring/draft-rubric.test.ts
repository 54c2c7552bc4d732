import { expect, test } from "vitest";
import { grade } from "../grading/grade.ts";
import { isFullRun } from "../package/testing/full-run.ts";
import { loadRubric } from "../rubric/index.ts";
import { loadDocument } from "./confirm.ts";
import { draftRubric, formatInspection, inspect } from "./index.ts";

const BOUND_KEYS = `import turtle
screen = turtle.Screen()
screen.setup(440, 440)
robot = turtle.Turtle("square")
robot.color("green")
robot.penup()
robot.goto(0, -200)
STEP = 20
def go(dx, dy):
    x, y = robot.xcor() + dx, robot.ycor() + dy
    if x > 200: x = -200
    if x < -200: x = 200
    robot.goto(x, max(-200, min(200, y)))
screen.onkeypress(lambda: go(0, -STEP), "Down")
screen.onkeypress(lambda: go(0, STEP), "Up")
screen.onkeypress(lambda: go(-STEP, 0), "Left")
screen.onkeypress(lambda: go(STEP, 0), "Right")
screen.onkeypress(screen.bye, "q")
screen.listen()
screen.mainloop()
`;

const OWN_COORDINATES = `import turtle
turtle.setup(600, 400)
ship = turtle.Turtle("triangle")
ship.penup()
x = y = 0
while True:
    command = input("Where to? ")
    if command == "north" and y + 25 <= 175: y += 25
    elif command == "south": y -= 25
    elif command == "east": x += 25
    elif command == "west": x -= 25
    elif command == "quit": break
    if abs(x) > 275: x = -275 if x > 0 else 275
    if y < -175: break
    ship.goto(x, y)
`;

const HELD_KEYS = `import pygame
pygame.init()
screen = pygame.display.set_mode((400, 300))
clock = pygame.time.Clock()
ship = pygame.Rect(180, 250, 40, 20)
while True:
    pygame.event.pump()
    held = pygame.key.get_pressed()
    ship.x += 12 * (held[pygame.K_RIGHT] - held[pygame.K_LEFT])
    if ship.left > 400: ship.right = 0
    if ship.left < 0 and held[pygame.K_LEFT]: ship.left = 0
    screen.fill("black")
    pygame.draw.rect(screen, "yellow", ship)
    pygame.display.flip()
    clock.tick(25)
`;

const FORWARD_ONLY = `import turtle
turtle.setup(400, 400)
rover = turtle.Turtle("triangle")
while True:
    command = input("f or l? ")
    if command == "l": rover.left(90)
    if command == "f": rover.forward(40)
    if abs(rover.xcor()) > 200: rover.backward(40)
    if abs(rover.ycor()) > 200: rover.goto(0, 0)
`;

const NO_KEYS = `import turtle
turtle.setup(300, 200)
turtle.tracer(0)
ball = turtle.Turtle("circle")
ball.penup()
dx, dy = 8, 6
def tick():
    global dx, dy
    ball.goto(ball.xcor() + dx, ball.ycor() + dy)
    if abs(ball.xcor()) > 140: dx = -dx
    if abs(ball.ycor()) > 90: dy = -dy
    turtle.update()
    turtle.ontimer(tick, 20)
tick()
turtle.done()
`;

const game = (code) => ({ name: "game.py", bytes: Buffer.from(code) });

test.each([
  ["bound keys", BOUND_KEYS, ["STEP = 20", "STEP = 25"], ["if x > 200: x = -200", "if x > 200: x = 200"]],
  [
    "typed words and its own coordinates",
    OWN_COORDINATES,
    ["x += 25", "x += 20"],
    ["if y < -175: break", "y = max(y, -175)"],
  ],
  ["no key for going back", FORWARD_ONLY, ["(40)", "(30)"], ["goto(0, 0)", "backward(40)"]],
])(
  "a draft from a game with %s passes it, and marks down another step or another edge",
  async (_, code, step, edge) => {
    const { yaml, notes } = await draftRubric(game(code));
    expect(notes).toEqual([]);
    const rubric = await loadRubric({ name: "rubric.yaml", bytes: Buffer.from(yaml) });
    const lostIn = async (text) => {
      const { categories } = await grade(game(text), rubric, { seed: 99 });
      expect(categories.length).toBeGreaterThan(2);
      return categories.filter(({ earned, max }) => earned < max).map(({ id }) => id);
    };
    expect(await lostIn(code)).toEqual([]);
    expect(await lostIn(code.replace(...step))).toContain("keys");
    expect(await lostIn(code.replace(...edge))).toEqual(["edges"]);
  },
);

test("an inspection tells the actors, keys, steps, edges and texts", async () => {
  const printed = formatInspection(await inspect(game(BOUND_KEYS.replace("screen.listen()", 'robot.write("Go")\n$&'))));
  for (const line of [
    "green square",
    'After "Up" it moved 20 px up',
    "left edge it wraps",
    "top edge it is held",
    '"Go"',
  ]) {
    expect(printed).toContain(line);
  }
});

test("a ball in a game with no keys starts where it was first seen, and can be reset to there", async () => {
  const rubric = await loadDocument({
    actors: { ball: { moving: true } },
    categories: [
      { id: "start", points: 1, checks: [{ "starts-at": { actor: "ball", place: "centre" } }] },
      { id: "edge", points: 1, checks: [{ edges: { actor: "ball", sides: { right: "reset" } } }] },
    ],
  });
  const earned = async (landing) => {
    const { categories } = await grade(game(NO_KEYS.replace("dx = -dx", `ball.goto(${landing})`)), rubric);
    return categories.map(({ earned }) => earned);
  };
  expect(await earned("0, 0")).toEqual([1, 1]);
  expect(await earned("-60, 50")).toEqual([1, 0]);
});

const FALLING = HELD_KEYS.replace("while True:", "drop = pygame.Rect(40, 0, 20, 20)\nscore = 0\n$&").replace(
  "    pygame.display.flip()",
  `    drop.y += 14
    if drop.colliderect(ship): score += 5
    if drop.colliderect(ship) or drop.y > 300: drop.topleft = (drop.x + 70) % 380, 0
    pygame.draw.ellipse(screen, "blue", drop)
    screen.blit(pygame.font.Font(None, 24).render(f"Score {score}", True, "white"), (0, 0))
$&`,
);

test("a draft from a real-time game leaves looks and speeds free, and marks down another key or edge", async () => {
  const { yaml } = await draftRubric(game(HELD_KEYS));
  const rubric = await loadRubric({ name: "rubric.yaml", bytes: Buffer.from(yaml) });
  const lostIn = async (code) => {
    const { categories } = await grade(game(code), rubric, { seed: 99 });
    return categories.filter(({ earned, max }) => earned < max).map(({ id }) => id);
  };
  expect(await lostIn(HELD_KEYS.replace("12 *", "9 *").replace("yellow", "red"))).toEqual([]);
  expect(await lostIn(HELD_KEYS.replace("held[pygame.K_RIGHT]", "held[pygame.K_UP]"))).toContain("player-controls");
  const held = HELD_KEYS.replace("if ship.left > 400: ship.right = 0", "ship.right = min(ship.right, 400)");
  expect(await lostIn(held)).toEqual(["player-at-the-sides"]);
});

test("an inspection tells what happens when things meet, what it couldn't explain, and its progress", async () => {
  const steps = [];
  const code = FALLING.replace("    drop.y += 14", "    if held[pygame.K_m] or held[pygame.K_v]: muted = True\n$&");
  const { actors, unexplained } = await inspect(game(code), { onStep: (step) => steps.push(step) });
  const rules = actors.flatMap(({ observations }) => observations).filter(({ topic }) => topic === "rules");
  expect(rules.map(({ says }) => says)).toEqual([
    "If player touches item, then item jumps.",
    "If player touches item, then score rises.",
  ]);
  expect(unexplained).toContain('The key "v" was tried, and no rule says what it does.');
  expect(unexplained.join("\n")).toContain(`The key "m" wasn't tried`);
  expect(steps.at(-1)).toBe("game.py: grading it with the draft (4 of 4)");
});

test("a draft tells a count of misses from the score, and has the number of misses that ends the game", async () => {
  const code = FALLING.replace("while True:", "missed = 0\nwhile missed < 4:")
    .replace("if ship.left > 400: ship.right = 0", "ship.right = min(ship.right, 400)")
    .replace("    if drop.colliderect(ship): score", "    missed += drop.y > 300\n$&")
    .replace("Score {score}", "Hits {score}  Missed {missed}/4");
  const { yaml, notes } = await draftRubric(game(code));
  expect(yaml).toContain("{ if: player touches item, then: score rises }");
  expect(yaml).toContain("{ if: item reaches bottom, then: missed rises, within: 3 }");
  expect(yaml).toContain("{ if: item reaches bottom 4 times, then: game ends, within: 3 }");
  expect(notes).toEqual([]);
});

const RUNNER = `import pygame
pygame.init()
screen = pygame.display.set_mode((400, 300))
clock = pygame.time.Clock()
runner, hurdle, speed = pygame.Rect(40, 240, 20, 40), pygame.Rect(400, 260, 16, 20), 0
while not runner.colliderect(hurdle):
    pygame.event.pump()
    if pygame.key.get_pressed()[pygame.K_SPACE] and runner.bottom == 280: speed = -20
    screen.fill("black")
    pygame.draw.ellipse(screen, "gray", (34, runner.y + 20, 20, 20))
    speed += 2
    runner.bottom = min(280, runner.bottom + speed)
    hurdle.x = hurdle.x - 7 if hurdle.right > 0 else 400
    pygame.draw.rect(screen, "yellow", runner)
    pygame.draw.rect(screen, "red", hurdle)
    pygame.display.flip()
    clock.tick(20)
screen.fill("black")
pygame.draw.circle(screen, "white", (200, 150), 40)
screen.blit(pygame.font.Font(None, 24).render("Game over", True, "white"), (0, 0))
pygame.display.flip()
while True: pygame.event.wait()
`;

test("a draft has a jump come back down, and passes over the player's shadow and the last screen's picture", async () => {
  const { yaml, notes } = await draftRubric(game(RUNNER));
  expect(yaml).toContain("{ if: press space, then: player moves down, within: 3 }");
  expect(yaml).toContain("{ if: player touches obstacle, then: game ends }");
  expect(notes).toEqual([]);
});

if (isFullRun)
  test("a draft from two solutions takes either's keys, and drops what only one of them does", async () => {
    const other = FALLING.replaceAll("K_LEFT", "K_a").replace("score += 5", "pass");
    const { yaml, notes } = await draftRubric([game(FALLING), { ...game(other), name: "other.py" }]);
    expect(yaml).toContain("{ if: press Left or press a, then: player moves left }");
    expect(yaml).toContain("{ if: player touches item, then: item jumps }");
    expect(yaml).not.toContain("score");
    expect(notes.join("\n")).toMatch(/Left out: If player touches item, then score rises. In other.py/);
  });

test.each([
  ["a syntax error", "import turtle\nif", /SyntaxError.*line 2/],
  ["no keys", "import turtle\nturtle.Turtle()\nturtle.done()", /neither asks for a key nor binds one/],
])("a solution with %s is refused with the cause", async (_, code, cause) => {
  await expect(draftRubric(game(code))).rejects.toThrow(cause);
});
