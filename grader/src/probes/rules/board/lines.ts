import { mean } from "../../statistics.ts";

/** For each cell in reading order, the kind of its mark, counted from 0, or `undefined` while it is empty. */
export type Marks = readonly (number | undefined)[];

export interface Size {
  columns: number;
  rows: number;
}

export interface Line {
  slant: "row" | "column" | "diagonal";
  cells: number[];
}

const SLANTS = [
  { slant: "row", across: 1, down: 0 },
  { slant: "column", across: 0, down: 1 },
  { slant: "diagonal", across: 1, down: 1 },
  { slant: "diagonal", across: -1, down: 1 },
] as const;

/** Every straight run of `length` cells, which are counted from 0 here. */
export function linesOf({ columns, rows }: Size, length: number): Line[] {
  return SLANTS.flatMap(({ slant, across, down }) =>
    Array.from({ length: columns * rows }, (_, start) => start).flatMap((start) => {
      const [column, row] = [
        (start % columns) + across * (length - 1),
        Math.floor(start / columns) + down * (length - 1),
      ];
      if (column < 0 || column >= columns || row >= rows) return [];
      return { slant, cells: Array.from({ length }, (_, step) => start + step * (across + down * columns)) };
    }),
  );
}

export function fullLines(marks: Marks, lines: Line[]): Line[] {
  return lines.filter(({ cells }) =>
    cells.every((cell) => marks[cell] !== undefined && marks[cell] === marks[cells[0] as number]),
  );
}

export const emptyCells = (marks: Marks): number[] => marks.flatMap((mark, cell) => (mark === undefined ? cell : []));

export function completesLine(marks: Marks, cell: number, mark: number, lines: Line[]): boolean {
  return lines.some(
    ({ cells }) => cells.includes(cell) && cells.every((other) => other === cell || marks[other] === mark),
  );
}

/** Looking to the end of the game is affordable with this many empty cells. */
const MOST_CELLS_SEARCHED = 8;

/** Whether `mark`, whose turn it is, can keep the other from ever making a line, without making one itself. */
function canHoldOut(marks: Marks, mark: number, lines: Line[]): boolean {
  const empty = emptyCells(marks);
  return empty.length === 0 || empty.some((cell) => isSafe(marks, cell, mark, lines));
}

/** Whether a move makes no line, and leaves the other player no way to force one. */
export function isSafe(marks: Marks, cell: number, mark: number, lines: Line[]): boolean {
  if (completesLine(marks, cell, mark, lines)) return false;
  const after = marks.with(cell, mark);
  const replies = emptyCells(after);
  if (replies.some((reply) => completesLine(after, reply, 1 - mark, lines))) return false;
  return (
    replies.length > MOST_CELLS_SEARCHED - 1 ||
    replies.every(
      (reply) =>
        canHoldOut(after.with(reply, 1 - mark), mark, lines) ||
        isLostOnlyByWinning(after.with(reply, 1 - mark), mark, lines),
    )
  );
}

/** Whether `mark` can complete a line now, in which case the other player can't force a win. */
function isLostOnlyByWinning(marks: Marks, mark: number, lines: Line[]): boolean {
  return emptyCells(marks).some((cell) => completesLine(marks, cell, mark, lines));
}

/**
 * Gives the chance that the board fills up with no line after `mark` takes a cell, where the other player moves at random
 * and `mark` goes on playing for that. It looks at every game, so it is only for a small board.
 */
export function chancesOfDraw(mark: number, lines: Line[]): (marks: Marks, cell: number) => number {
  const known = new Map<string, number>();
  const chanceAfter = (marks: Marks, cell: number, mover: number): number => {
    if (completesLine(marks, cell, mover, lines)) return 0;
    const after = marks.with(cell, mover);
    const key = after.join();
    if (!known.has(key)) {
      const chances = emptyCells(after).map((next) => chanceAfter(after, next, 1 - mover));
      const combined = mover === mark ? mean(chances) : Math.max(...chances);
      known.set(key, chances.length === 0 ? 1 : combined);
    }
    return known.get(key) as number;
  };
  return (marks, cell) => chanceAfter(marks, cell, mark);
}
