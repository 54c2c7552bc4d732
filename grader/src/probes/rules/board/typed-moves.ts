import type { Scene } from "../../../scene/index.ts";
import type { Controller } from "../../pilots/search/controller.ts";
import { findQuestion } from "../../play/answers.ts";
import { boundKeys } from "../../play/opening.ts";
import type { Size } from "./lines.ts";

// Some boards take no clicks. Each cell has a digit key, or the game asks for a cell's number or for its row and column.

/** What a player types to mark one cell: a key, or an answer to each of the game's questions. */
export type TypedMove = { key: string } | { answers: string[] };

/** Drawing a mark with the animation on may take this long. */
const LONGEST_TURN_SECONDS = 15;
const KEY_PREFIXES = ["", "KP_"];

const cellsOf = ({ columns, rows }: Size) =>
  Array.from({ length: columns * rows }, (_, cell) => ({
    cell,
    row: Math.floor(cell / columns),
    column: cell % columns,
  }));

/** The ways in which a screen may take its moves, the likeliest first. Each has a move for every cell, in reading order. */
export function likelyNotations(scene: Scene, size: Size): TypedMove[][] {
  const cells = cellsOf(size);
  if (!findQuestion(scene)) {
    const bound = boundKeys(scene);
    return KEY_PREFIXES.map((prefix) => cells.map(({ cell }) => ({ key: `${prefix}${cell + 1}` }))).filter((moves) =>
      moves.every(({ key }) => bound.includes(key) || (key.length === 1 && bound.includes("*"))),
    );
  }
  const spellings: ((cell: number, row: number, column: number) => string[])[] = [
    (cell) => [`${cell}`],
    (_, row, column) => [`${row}`, `${column}`],
    (_, row, column) => [`${row} ${column}`],
    (_, row, column) => [`${row},${column}`],
  ];
  return spellings.flatMap((spell) =>
    [1, 0].map((first) =>
      cells.map(({ cell, row, column }) => ({ answers: spell(cell + first, row + first, column + first) })),
    ),
  );
}

/** The orders in which a game may count its cells: from the top or the bottom, and by rows or by columns. */
export function likelyOrders(size: Size): number[][] {
  const { columns, rows } = size;
  return [false, true].flatMap((isByColumns) =>
    [false, true].map((isFromBottom) =>
      cellsOf(size).map(({ row, column }) => {
        const rank = isFromBottom ? rows - 1 - row : row;
        return isByColumns ? column * rows + rank : rank * columns + column;
      }),
    ),
  );
}

/** Types a move. After an answer, the game runs until it asks again. */
export async function typeMove(controller: Controller, move: TypedMove): Promise<void> {
  if ("key" in move) {
    controller.press(move, 2);
    return controller.run(2);
  }
  for (const text of move.answers) {
    if (!findQuestion(controller.recording.scene(controller.now))) return;
    controller.append({ step: { do: "answer", text } });
    await controller.run(1);
    await controller.runUntil(controller.now, LONGEST_TURN_SECONDS);
  }
}
