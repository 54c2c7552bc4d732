import { type Box, heightOf, middleOf, type Point } from "../../../scene/index.ts";
import { minBy } from "../../statistics.ts";
import { completesLine, emptyCells, type Line, type Marks, type Size } from "./lines.ts";

// On some boards a mark drops to the lowest empty cell of its column, so a cell can be marked only once those below it are.

/** The most games to simulate in search of one that ends as wanted. */
const MOST_TRIES = 400;

/** On a board of three rows, a mark at the bottom for a click at the top means that the rows are mixed up. */
export const mayDrop = ({ rows }: Size): boolean => rows > 3;

/** Where the buttons of a board's columns may be, in heights of a cell above its top. */
export const BUTTON_HEIGHTS = [0.25, 0.8];

/** Where to click for a cell: in its middle or, with `clicksAbove`, on the button of its column. */
export function spotFor(cell: number, cells: Box[], clicksAbove?: number): Point {
  const [spot, corner] = [middleOf(cells[cell] as Box), cells[0] as Box];
  return clicksAbove === undefined ? spot : { x: spot.x, y: corner.top + heightOf(corner) * clicksAbove };
}

/** Where a mark comes to rest that is dropped into a cell's column. */
export function landingOf(marks: Marks, { columns }: Size, cell: number): number | undefined {
  return emptyCells(marks).findLast((each) => each % columns === cell % columns);
}

export function landingCells(marks: Marks, size: Size): number[] {
  return Array.from({ length: size.columns }, (_, column) => landingOf(marks, size, column) ?? []).flat();
}

interface Goal {
  line: Line;
  /** 0 for the one who moves first. */
  player: number;
}

function tryGame(size: Size, lines: Line[], goal: Goal | undefined, random: () => number): number[] | undefined {
  const wanted = goal?.line.cells ?? [];
  const isBelowWanted = (cell: number) => wanted.some((each) => each < cell && (cell - each) % size.columns === 0);
  let marks: Marks = Array(size.columns * size.rows).fill(undefined);
  const moves: number[] = [];
  // Play both sides at random, preferring the goal's cells and then those below them. Only the goal's player may take a
  // goal cell, and no other cell may complete a line.
  while (moves.length < marks.length) {
    const mark = moves.length % 2;
    const isAllowed = (cell: number): boolean =>
      wanted.includes(cell) ? mark === goal?.player : !completesLine(marks, cell, mark, lines);
    const cell = minBy(
      landingCells(marks, size).filter(isAllowed),
      (each) => random() - Number(wanted.includes(each)) - Number(isBelowWanted(each)) / 2,
    );
    if (cell === undefined) return undefined;
    const makesLine = completesLine(marks, cell, mark, lines);
    marks = marks.with(cell, mark);
    moves.push(cell);
    if (makesLine) return wanted.every((each) => marks[each] === mark) ? moves : undefined;
  }
  return goal ? undefined : moves;
}

/** The moves of both players, in a game whose first line is the goal's or, with no goal, that fills the board with none. */
export function planDrops(size: Size, lines: Line[], goal: Goal | undefined, random: () => number): number[] {
  for (let count = 0; count < MOST_TRIES; count++) {
    const moves = tryGame(size, lines, goal, random);
    if (moves) return moves;
  }
  return [];
}
