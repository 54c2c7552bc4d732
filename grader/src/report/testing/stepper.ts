/** A tiny rubric, and games for it, for tests that grade for real. */
export const STEPPER_RUBRIC = {
  "rubric.yaml": `id: stepper
title: Stepper
runtime: python-turtle
scripts: probes.ts
options:
  demo: { default: false, description: Staff see a demo }
categories:
  - { id: step, title: Steps, points: 2, checks: [{ script: step }] }
  - { id: turn, title: Turns, points: 1, checks: [{ script: turn }] }
  - { id: demo, title: Demo, points: 5, manual: true, when: demo }
`,
  "probes.ts": `import { check, expect } from "playmark/probe";
check("step", async ({ game }) => {
  const player = await game.actor({ color: "blue" });
  await game.press("a");
  await game.press("a");
  expect(await game.watch(player, () => game.press("w"))).toGoForward(100);
});
check("turn", async ({ game }) => {
  const player = await game.actor({ color: "blue" });
  expect(await game.watch(player, () => game.press("a"))).toTurnLeft(45);
});
`,
};

export function stepperGame({ step = 100, text = "Stepper", prelude = "" } = {}): string {
  return `import turtle
${prelude}
turtle.setup(400, 400)
pen = turtle.Turtle(visible=False)
pen.penup()
pen.goto(-190, 170)
pen.write(${JSON.stringify(text)}, font=("Arial", 10, "normal"))
player = turtle.Turtle("turtle")
player.color("blue")
player.shapesize(3)
player.penup()
while True:
    key = input(${JSON.stringify(`${text}? `)})
    if key == "w":
        player.forward(${step})
    if key == "a":
        player.left(45)
`;
}
