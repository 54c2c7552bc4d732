export const STROLL = `import turtle
walker = turtle.Turtle("turtle")
walker.penup()
walker.pensize(4)
turtle.onkey(lambda: walker.forward(30), "w")
turtle.onkey(lambda: walker.backward(10), "s")
turtle.onkey(lambda: walker.left(45), "a")
turtle.listen()
turtle.done()
`;

/** A rubric with a hole: unless it is `mended`, nothing checks the key s. */
export function strollRubric({ mended = false, forward = 30 } = {}) {
  const yaml = `id: stroll
runtime: python-turtle
reference: solution
actors: { walker: { controlled: true } }
categories:
  - id: keys
    points: 3
    checks:
      - moves: { actor: walker, on: w, forward: ${forward} }
      - turns: { actor: walker, on: a, left: 45 }
${mended ? "      - moves: { actor: walker, on: s, back: 10 }" : ""}
`;
  return [
    { path: "rubric.yaml", bytes: Buffer.from(yaml) },
    { path: "solution/stroll.py", bytes: Buffer.from(STROLL) },
  ];
}
