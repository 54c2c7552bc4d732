import { expect, test } from "vitest";
import { findSpace } from "./free-space.ts";

test("a pocket between a body and a wall is a dead end, and the open side is not", () => {
  const cell = (x: number, y: number) => ({ x: x * 20 + 10, y: y * 20 + 10 });
  const [head, pocket, open] = [cell(0, 5), cell(0, 4), cell(0, 6)];
  const body = [cell(0, 2), cell(1, 2), cell(1, 3), cell(1, 4), cell(1, 5)];
  const hasSpaceFrom = findSpace(head, 20, body, { left: 0, right: 200, bottom: 0, top: 200 });
  expect([pocket, open].map(hasSpaceFrom)).toEqual([false, true]);
});
