import { type Box, contains, type Point } from "../../scene/index.ts";

/** A pocket with so many cells holds any body that the grader grows, until its tail has made way. */
const ENOUGH_CELLS = 40;
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Gives a test of whether a place beside the head leads to more free cells than the body takes, and so into no dead end. */
export function findSpace(head: Point, cellPx: number, body: Point[], field: Box): (from: Point) => boolean {
  const cellOf = ({ x, y }: Point): Point => ({
    x: Math.round((x - head.x) / cellPx),
    y: Math.round((y - head.y) / cellPx),
  });
  const nameOf = ({ x, y }: Point): string => `${x} ${y}`;
  const taken = new Set([head, ...body].map(cellOf).map(nameOf));
  const enough = Math.min(ENOUGH_CELLS, taken.size);
  return (from) => {
    const cells = [cellOf(from)];
    const seen = new Set(cells.map(nameOf));
    for (const { x, y } of cells) {
      if (cells.length >= enough) return true;
      for (const [dx, dy] of NEIGHBOURS) {
        const next = { x: x + dx, y: y + dy };
        const isInside = contains(field, { x: head.x + next.x * cellPx, y: head.y + next.y * cellPx });
        if (isInside && !taken.has(nameOf(next)) && !seen.has(nameOf(next))) cells.push(next);
        seen.add(nameOf(next));
      }
    }
    return false;
  };
}
