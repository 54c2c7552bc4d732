import { type Box, contains, middleOf, type Point } from "../../scene/index.ts";
import type { Piece } from "../play/pieces.ts";
import type { Session } from "../play/session.ts";
import { findBlocks, isOnBlock } from "../sight/blocks.ts";
import { lookOf } from "../sight/kinds.ts";
import { shownActors } from "../sight/space.ts";
import { Cells } from "./free-space.ts";

/** The rocks and inner walls that a steered actor goes round, on its way to the `prey` or to a place. */
export class Obstacles {
  readonly middles: Point[];
  private readonly boxes: Box[];
  private readonly routes = new Map<string, Map<string, number>>();
  private cells: Cells | undefined;

  constructor(
    { survey, ready }: Session,
    private readonly field: Box,
    private readonly cellPx: number,
    prey?: Piece,
  ) {
    // Obstacles are recognised by their looks, since each playthrough may put them in other places.
    const looks = new Set(survey.pieces.map(({ actor }) => lookOf(actor)));
    for (const piece of survey.pieces)
      if (piece.role !== "still" || piece.index === prey?.index) looks.delete(lookOf(piece.actor));
    const still = shownActors(ready).filter((actor) => looks.has(lookOf(actor)));
    this.boxes = findBlocks(ready, still, cellPx);
    this.middles = this.boxes.map(middleOf);
  }

  blocks(place: Point): boolean {
    return isOnBlock(place, this.boxes, this.cellPx);
  }

  /** Whether `next` is on a shortest path from `from` to `goal`. Undefined if there is no path, or no obstacle. */
  leadsTo(goal: Point, from: Point, next: Point): boolean | undefined {
    if (this.boxes.length === 0 || !contains(this.field, goal)) return undefined;
    this.cells ??= new Cells(from, this.cellPx, this.field, this.middles);
    const { cells } = this;
    const route = this.routes.get(cells.nameOf(goal)) ?? cells.stepsFrom(goal);
    this.routes.set(cells.nameOf(goal), route);
    const stepsNow = route.get(cells.nameOf(from));
    return stepsNow ? route.get(cells.nameOf(next)) === stepsNow - 1 : undefined;
  }
}
