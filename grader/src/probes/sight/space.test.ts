import { expect, test } from "vitest";
import type { Shape } from "../../scene/index.ts";
import { record, VIEW } from "../testing/scenes.ts";
import { arenasOf } from "./space.ts";

function keptCell(at: number, perRow: number): Shape {
  const [left, bottom] = [(at % perRow) * 40 - 200, Math.floor(at / perRow) * 40 - 200];
  const paint = { color: "#ffffff", outline: "", lineWidthPx: 1, site: 1, retained: true };
  return {
    kind: "shape",
    id: at,
    layer: at,
    form: "rectangle",
    points: [left, bottom, left + 40, bottom + 40],
    ...paint,
  };
}

test.each([
  [10, [{ left: -200, right: 200, bottom: -200, top: 200 }]],
  [9, []],
])("whether %i rows of cells that the library keeps are a board to play on", (rows, boards) => {
  const shapes = Array.from({ length: rows * rows }, (_, at) => keptCell(at, rows));
  const [scene] = record(1, () => ({ shapes }));
  expect(arenasOf(scene)).toEqual([VIEW, ...boards]);
});

test("a large panel beside the window's field is no arena", () => {
  const panel = { ...keptCell(0, 1), points: [VIEW.right + 10, VIEW.bottom, VIEW.right + 500, VIEW.top] };
  expect(arenasOf(record(1, () => ({ shapes: [panel] }))[0])).toEqual([VIEW]);
});
