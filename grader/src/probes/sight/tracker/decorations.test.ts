import { expect, test } from "vitest";
import { EMPTY_SCENE } from "../../../scene/index.ts";
import { Tracker } from "./tracker.ts";

const window = { ...EMPTY_SCENE.window, background: "#000000", view: { left: 0, right: 800, bottom: 0, top: 600 } };
const PAINT = { kind: "shape", form: "rectangle", outline: "", lineWidthPx: 0 };
const [DIM, BRIGHT] = ["#303030", "#ffffff"];

const square = (site, color, half, x = 100, y = 100) => ({
  ...PAINT,
  site,
  color,
  points: [x - half, y - half, x + half, y + half],
});

/** The colour and width of each actor that is seen in a picture. */
function actorsIn(shapes) {
  const set = shapes.map((shape, at) => ({ ...shape, id: at + 1, layer: at }));
  const { actors } = new Tracker().see({ timeMs: 0, frame: 0, window, set });
  return actors.map(({ color, extent }) => `${color} ${extent.right - extent.left}`);
}

test.each([
  ["a shadow", [square(1, DIM, 10, 104, 96)]],
  ["a glow", [square(1, DIM, 22), square(1, "#404040", 18), square(1, "#606060", 14)]],
])("%s is no actor", (_, decoration) => {
  expect(actorsIn([...decoration, square(2, BRIGHT, 10)])).toEqual([`${BRIGHT} 20`]);
});

test("a dark part of a body straight behind its head is an actor", () => {
  expect(actorsIn([square(1, DIM, 10, 95), square(2, BRIGHT, 10)])).toHaveLength(2);
});

test("a single dark rim belongs to its thing, and gives it its size", () => {
  expect(actorsIn([square(1, DIM, 10), square(2, BRIGHT, 6)])).toEqual([`${DIM} 20`]);
});
