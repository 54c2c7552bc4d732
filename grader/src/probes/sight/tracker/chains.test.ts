import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_SCENE } from "../../../scene/index.ts";
import { Tracker } from "./tracker.ts";

const window = { ...EMPTY_SCENE.window, background: "#000000", view: { left: 0, right: 2000, bottom: 0, top: 2000 } };
const CELL = { kind: "shape", form: "rectangle", color: "#00ff00", outline: "", lineWidthPx: 0, site: 1 };

/** The cells of a chain after each move, from its head to its tail. It stops before it would run into itself. */
function crawl(moves) {
  const bodies = [[2, 1, 0].map((at) => [1000 + at * 20, 1000])];
  let [dx, dy] = [20, 0];
  for (const { turn, eats } of moves) {
    if (turn !== 0) [dx, dy] = [-dy * turn, dx * turn];
    const body = bodies.at(-1);
    const head = [body[0][0] + dx, body[0][1] + dy];
    if (body.some((cell) => cell.join() === head.join())) break;
    bodies.push([head, ...(eats ? body : body.slice(0, -1))]);
  }
  return bodies;
}

test("a chain that is drawn in the order of its places keeps its head however it turns and grows", () => {
  const move = fc.record({ turn: fc.constantFrom(0, 1, -1), eats: fc.constantFrom(false, false, true) });
  fc.assert(
    fc.property(fc.array(move, { maxLength: 30, size: "max" }), (moves) => {
      const bodies = crawl([{ turn: 0, eats: false }, ...moves]);
      const tracker = new Tracker();
      const scenes = bodies.map((body, frame) => {
        const inOrder = body.toSorted(([x, y], [otherX, otherY]) => x - otherX || y - otherY);
        const set = inOrder.map(([x, y], at) => ({
          ...CELL,
          id: at + 1,
          layer: at,
          points: [x - 10, y - 10, x + 10, y + 10],
        }));
        return tracker.see({ timeMs: frame, frame, window, set });
      });
      const head = scenes[0].actors.at(-1);
      const places = scenes.map(({ actors }) => actors.find(({ id }) => id === head.id)).map(({ x, y }) => [x, y]);
      expect(places).toEqual(bodies.map(([first]) => first));
    }),
    { seed: 2026, numRuns: 300 },
  );
});

test("a lone head that grows by an extra step round a corner is the farther of its two cells", () => {
  const tracker = new Tracker();
  const bodies = [
    [[1000, 1000]],
    [[1020, 1000]],
    [
      [1040, 1020],
      [1040, 1000],
    ],
  ];
  const scenes = bodies.map((body, frame) => {
    const set = body.map(([x, y], at) => ({
      ...CELL,
      id: at + 1,
      layer: at,
      points: [x - 10, y - 10, x + 10, y + 10],
    }));
    return tracker.see({ timeMs: frame, frame, window, set });
  });
  expect(scenes[2].actors.find(({ id }) => id === scenes[0].actors[0].id)).toMatchObject({ x: 1040, y: 1020 });
});
