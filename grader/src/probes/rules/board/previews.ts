import { type Box, contains, grow, middleOf, type Point, type Scene, widthOf } from "../../../scene/index.ts";
import type { Controller } from "../../pilots/search/controller.ts";
import { isTile, readCell } from "../../sight/grid.ts";

// Between clicks the pointer rests in a corner of the window. A board that fills the window has a cell there too, and the game
// may show the next mark in whatever empty cell the pointer is over.

export const partsOf = (reading: string): string[] => reading.split(", ").filter(Boolean);

export const restingPlaceIn = ({ window: { view } }: Scene): Point => ({ x: view.left + 1, y: view.top - 1 });

/** Where the game shows such a preview under the resting pointer, this gives how its cells read with none. */
export async function readWithoutPreview(controller: Controller, cells: Box[]): Promise<string[] | undefined> {
  const { recording } = controller;
  const rest = restingPlaceIn(recording.scene(controller.now));
  const under = cells.findIndex((cell) => contains(grow(cell, widthOf(cell) / 4), rest));
  const other = cells.at(under === 0 ? -1 : 0);
  if (under < 0 || !other) return undefined;
  const readFrom = async (place: Point): Promise<string[]> => {
    controller.point(place);
    await controller.run(2);
    return cells.map((cell) => readCell(recording.scene(controller.now), cell));
  };
  const bare = (await readFrom(middleOf(other)))[under] ?? "";
  const atRest = await readFrom(rest);
  const hasPreview = partsOf(atRest[under] ?? "").some((part) => !partsOf(bare).includes(part) && !isTile(part));
  return hasPreview ? atRest.with(under, bare) : undefined;
}

/** Whether a cell goes back to its `blank` reading once the pointer is over another, so that it only showed a preview. */
export async function isOnlyPreview(
  controller: Controller,
  cells: Box[],
  cell: number,
  blank: string,
): Promise<boolean> {
  controller.point(middleOf(cells.at(cell === 0 ? -1 : 0) as Box));
  await controller.run(2);
  const reading = readCell(controller.recording.scene(controller.now), cells[cell] as Box);
  controller.point(middleOf(cells[cell] as Box));
  await controller.run(2);
  return reading === blank;
}
