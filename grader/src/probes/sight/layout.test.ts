import { describe, expect, test } from "vitest";
import { middleOf, type Scene, type Shape } from "../../scene/index.ts";
import { actorAt, record, textOf, VIEW } from "../testing/scenes.ts";
import { readAgain, readCounters } from "./counters.ts";
import { findField } from "./field.ts";
import { findGrid, readCell } from "./grid.ts";
import { findIconRows } from "./icons.ts";

const sceneOf = (contents: Partial<Scene>): Scene => record(1, () => contents)[0];
const line = (...points: number[]): Shape => ({
  kind: "shape",
  id: 0,
  layer: 0,
  form: "line",
  points,
  color: "#000000",
  outline: "",
  lineWidthPx: 2,
});
const picture = (id: number, x: number, y: number, shape: string) => actorAt(id, x, y, { shape, image: true });

describe("counters", () => {
  test("two numbers in one text are told apart, and a clock is none", () => {
    const [before, after] = ["3:1  12:05", "3:2  12:06"].map((text) => sceneOf({ texts: [textOf(text)] }));
    expect(readCounters(before).map((counter) => [counter.value, readAgain(counter, after)?.value])).toEqual([
      [3, 3],
      [1, 2],
    ]);
  });

  test("pictures of digits that stand together make one number", () => {
    const actors = [
      picture(1, 20, 200, "2.png"),
      picture(2, 0, 200, "1.png"),
      picture(3, 150, 200, "seven.gif"),
      picture(4, 0, 0, "car3.png"),
    ];
    expect(readCounters(sceneOf({ actors })).map(({ value }) => value)).toEqual([12, 7]);
  });

  test("a row of like icons counts down to none, and a row in the middle of the window is no counter", () => {
    const hearts = (count: number, y = 280) =>
      sceneOf({ actors: [0, 30, 60].slice(0, count).map((x) => picture(x, x, y, "heart.png")) });
    const [lives] = findIconRows(hearts(3));
    expect(lives).toMatchObject({ caption: "heart", value: 3 });
    expect([1, 0].map((count) => readAgain(lives, hearts(count))?.value)).toEqual([1, 0]);
    expect(findIconRows(hearts(3, 0))).toEqual([]);
  });

  test("icons may be larger in a larger window", () => {
    const extent = { left: -36, right: 36, bottom: -34, top: 34 };
    const ships = [0, 72, 144].map((x) => ({ ...picture(x, x, 260, "ship.png"), extent }));
    expect(findIconRows(sceneOf({ actors: ships }))).toMatchObject([{ value: 3 }]);
  });
});

describe("the field", () => {
  test("is not a skyline that fills the lower half of the window", () => {
    const skyline = { ...line(VIEW.left, 30, VIEW.right, VIEW.bottom), form: "image" };
    expect(findField(sceneOf({ shapes: [skyline] }))).toEqual(VIEW);
  });

  test("is what a border encloses, or what a wall leaves of the window", () => {
    const border = line(-250, -200, 250, -200, 250, 200, -250, 200, -250, -200);
    expect(findField(sceneOf({ shapes: [border] }))).toEqual({ left: -250, right: 250, bottom: -200, top: 200 });
    const beside = [
      line(-290, -290, -290, 290),
      line(100, -290, 100, 290),
      line(-290, 290, 100, 290),
      line(-290, -290, 100, -290),
    ];
    expect(findField(sceneOf({ shapes: beside }))).toEqual({ left: -290, right: 100, bottom: -290, top: 290 });
    expect(findField(sceneOf({ shapes: [line(-300, 240, 300, 240)] }))).toEqual({ ...VIEW, top: 240 });
  });

  test("is not cut by a net or by the lines of a grid", () => {
    const grid = Array.from({ length: 29 }, (_, at) => line(at * 20 - 280, -300, at * 20 - 280, 300));
    for (const shapes of [[line(0, -300, 0, 300)], grid]) expect(findField(sceneOf({ shapes }))).toEqual(VIEW);
  });
});

describe("a board", () => {
  const ruled = [-50, 50].flatMap((at) => [line(at, -150, at, 150), line(-150, at, 150, at)]);
  const middles = [100, 0, -100].flatMap((y) => [-100, 0, 100].map((x) => ({ x, y })));

  test("has its cells in reading order, whether it is ruled or tiled", () => {
    const tiles = middles.toReversed().map(({ x, y }, id) => actorAt(id, x, y));
    for (const contents of [{ shapes: ruled }, { actors: tiles }])
      expect(findGrid(sceneOf(contents), 3, 3).map(middleOf)).toEqual(middles);
  });

  test("is even shares of a large picture of its shape, but not of a mark in the middle", () => {
    const cornerWith = (half: number) => {
      const extent = { left: -half, right: half, bottom: -half, top: half };
      return middleOf(findGrid(sceneOf({ actors: [{ ...picture(1, 0, 0, "a.png"), extent }] }), 3, 3)[0]);
    };
    expect(cornerWith(150)).toEqual({ x: -100, y: 100 });
    expect(cornerWith(100)).toEqual({ x: -200, y: 200 });
  });

  test("is the cells that the driver tells of, in reading order, however a mark has stretched them", () => {
    const cells = [0, 1, 2].flatMap((column) =>
      [
        [0, 50],
        [50, 100],
        [100, 190],
      ].map(([bottom, top]) => ({ left: column * 60, right: column * 60 + 60, bottom, top })),
    );
    const scene = sceneOf({});
    const found = findGrid({ ...scene, controls: { ...scene.controls, cells } }, 3, 3);
    expect(found).toEqual([2, 5, 8, 1, 4, 7, 0, 3, 6].map((at) => cells[at]));
  });

  test("shows a picture file alike at any size", () => {
    const cell = { left: -50, right: 50, bottom: -50, top: 50 };
    const [small, large] = [30, 33].map((half) => {
      const extent = { left: -half, right: half, bottom: -half, top: half };
      return readCell(sceneOf({ actors: [{ ...picture(1, 0, 0, "x.png"), extent }] }), cell);
    });
    expect([small, large]).toEqual([expect.stringContaining("x.png"), small]);
  });

  test("shows like marks alike in any cell", () => {
    const cross = (x: number, y: number) => [
      line(x - 30, y - 30, x + 30, y + 30),
      line(x - 30, y + 30, x + 30, y - 30),
    ];
    const scene = sceneOf({
      shapes: [...ruled, ...cross(-100, 100), ...cross(0, 0)],
      actors: [actorAt(1, 100, 100, { shape: "circle" })],
    });
    const [first, empty, ring, , middle] = findGrid(scene, 3, 3).map((cell) => readCell(scene, cell));
    expect([middle, empty]).toEqual([first, ""]);
    expect(new Set([first, empty, ring]).size).toBe(3);
  });
});

test("a board of square tiles is the field, and a ring of them is not", () => {
  const tiles = Array.from({ length: 900 }, (_, at): Shape => {
    const [left, top] = [(at % 30) * 5 - 75, Math.floor(at / 30) * 5 - 70];
    return { ...line(left, top, left + 5, top - 5), form: "rectangle" };
  });
  const ring = tiles.filter((_, at) => [at % 30, Math.floor(at / 30)].some((rank) => rank === 0 || rank === 29));
  expect(findField(sceneOf({ shapes: tiles }))).toEqual({ left: -75, right: 75, bottom: -75, top: 75 });
  expect(findField(sceneOf({ shapes: ring }))).toEqual(VIEW);
});
