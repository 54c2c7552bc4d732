import type { Box } from "../../../scene/index.ts";

const CELL_PX = 48;
/** A box is filed under, and looked up in, at most this many cells each way. */
const MAX_CELLS = 16;
/** In a heap of things, only the first few are kept, which keeps the cost of a look-up bounded. */
const MAX_IN_A_CELL = 16;

function cellsOf({ left, right, bottom, top }: Box): number[] {
  const [firstColumn, firstRow] = [Math.floor(left / CELL_PX), Math.floor(bottom / CELL_PX)];
  const columns = Math.min(MAX_CELLS, Math.floor(right / CELL_PX) - firstColumn + 1);
  const rows = Math.min(MAX_CELLS, Math.floor(top / CELL_PX) - firstRow + 1);
  const cells: number[] = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) cells.push((firstColumn + column) * 4096 + firstRow + row);
  }
  return cells;
}

/** A spatial hash: it finds what lies near a box without looking at everything. */
export class Nearby<T> {
  private readonly cells = new Map<number, T[]>();

  add(box: Box, value: T): void {
    for (const key of cellsOf(box)) {
      const cell = this.cells.get(key);
      if (!cell) this.cells.set(key, [value]);
      else if (cell.length < MAX_IN_A_CELL) cell.push(value);
    }
  }

  /** Candidates that may overlap `box`. One that spans several cells may come more than once. */
  find(box: Box): T[] {
    const found: T[] = [];
    if (this.cells.size === 0) return found;
    // This is called for every mark in every picture, and `flatMap` takes several times as long.
    for (const key of cellsOf(box)) for (const value of this.cells.get(key) ?? []) found.push(value);
    return found;
  }
}
