import { expect, test } from "vitest";
import { chancesOfDraw, linesOf } from "./lines.ts";

test("a move's chance of a draw is the share of the other's replies that leave one", () => {
  const chanceOf = chancesOfDraw(0, linesOf({ columns: 3, rows: 3 }, 3));
  const marks = Array.from("xoxxoo...", (sign) => ({ x: 0, o: 1 })[sign]);
  // The first cell makes a line. After either of the others, one of the two replies leads to a line.
  expect([6, 7, 8].map((cell) => chanceOf(marks, cell))).toEqual([0, 0.5, 0.5]);
});
