import { type Box, contains, type Point } from "../../scene/index.ts";

/** An enclosed area of this many cells is large enough for any body that the grader grows. */
const ENOUGH_CELLS = 40;
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** The field as square cells, of which one has its middle at `origin`. Those at the `taken` places are closed. */
export class Cells {
  private readonly closed: Set<string>;

  constructor(
    private readonly origin: Point,
    private readonly cellPx: number,
    private readonly field: Box,
    taken: Point[],
  ) {
    this.closed = new Set(taken.map((place) => this.nameOf(place)));
  }

  nameOf({ x, y }: Point): string {
    return `${Math.round((x - this.origin.x) / this.cellPx)} ${Math.round((y - this.origin.y) / this.cellPx)}`;
  }

  /**
   * Maps each cell's name to its distance in steps from `from`, by a breadth-first search that avoids the closed
   * cells. The search stops at about `enough` cells.
   */
  stepsFrom(from: Point, enough = Number.POSITIVE_INFINITY): Map<string, number> {
    const steps = new Map([[this.nameOf(from), 0]]);
    const queue = [{ ...from, count: 0 }];
    for (const { x, y, count } of queue) {
      if (steps.size >= enough) break;
      for (const [dx, dy] of NEIGHBOURS) {
        const next = { x: x + dx * this.cellPx, y: y + dy * this.cellPx, count: count + 1 };
        const name = this.nameOf(next);
        if (!contains(this.field, next) || this.closed.has(name) || steps.has(name)) continue;
        steps.set(name, next.count);
        queue.push(next);
      }
    }
    return steps;
  }
}

/** Returns a test that a place beside the head is no dead end: it must lead to enough free cells for the body. */
export function findSpace(
  head: Point,
  cellPx: number,
  body: Point[],
  field: Box,
  blocks: Point[] = [],
): (from: Point) => boolean {
  const cells = new Cells(head, cellPx, field, [head, ...body, ...blocks]);
  const enough = Math.min(ENOUGH_CELLS, new Set([head, ...body].map((place) => cells.nameOf(place))).size);
  return (from) => cells.stepsFrom(from, enough).size >= enough;
}
