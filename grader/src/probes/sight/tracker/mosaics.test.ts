import { expect, test } from "vitest";
import { EMPTY_SCENE } from "../../../scene/index.ts";
import { Tracker } from "./tracker.ts";

const window = { ...EMPTY_SCENE.window, background: "#000000", view: { left: 0, right: 800, bottom: 0, top: 600 } };
const BLOCK = { kind: "shape", form: "rectangle", color: "#00ff00", outline: "", lineWidthPx: 0, site: 1 };
const PATTERN = ["x......x", ".x....x.", ".xxxxxx.", "xx.xx.xx", "x.x..x.x"];

function blocksOf(pattern, left) {
  return pattern.flatMap((row, down) =>
    [...row].flatMap((sign, across) => {
      const [x, y] = [left + across * 4, 300 - down * 4];
      return sign === "x" ? { ...BLOCK, points: [x, y - 4, x + 4, y] } : [];
    }),
  );
}

function actorsIn(blocks) {
  const set = blocks.map((shape, at) => ({ ...shape, id: at + 1, layer: at }));
  return new Tracker().see({ timeMs: 0, frame: 0, window, set }).actors;
}

test("sprites that are drawn block by block are one actor each", () => {
  expect(actorsIn([...blocksOf(PATTERN, 100), ...blocksOf(PATTERN, 145)])).toMatchObject([
    { x: 116, y: 290 },
    { x: 161, y: 290 },
  ]);
});

test("a line of small cells stays a chain, and blocks that are objects of their own stay apart", () => {
  expect(actorsIn(blocksOf(["x".repeat(14)], 100))).toHaveLength(14);
  expect(actorsIn(blocksOf(PATTERN, 100).map((block) => ({ ...block, followsObject: true })))).toHaveLength(20);
});
