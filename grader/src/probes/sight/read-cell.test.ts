import { expect, test } from "vitest";
import { actorAt, record } from "../testing/scenes.ts";
import { readCell } from "./grid.ts";

const CELL = { left: -50, right: 50, bottom: -50, top: 50 };

test("a picture that is a fifth larger than its cell is read in it, and a shape of that size is not", () => {
  const large = { shape: "circle", extent: { left: -60, right: 60, bottom: -60, top: 60 } };
  const read = (more) => readCell(record(1, () => ({ actors: [actorAt(1, 10, -10, { ...large, ...more })] }))[0], CELL);
  expect(read({ shape: "image", image: "ring.png" })).toMatch(/^image /);
  expect(read({})).toBe("");
});
