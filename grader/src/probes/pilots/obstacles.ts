import { type Box, contains, middleOf, type Point } from "../../scene/index.ts";
import { findAtStart, type Piece } from "../play/pieces.ts";
import type { Session } from "../play/session.ts";
import { findBlocks, isOnBlock } from "../sight/blocks.ts";
import { lookOf } from "../sight/kinds.ts";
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
    const still = survey.pieces
      .filter(({ role, actor }) => role === "still" && !(prey && lookOf(actor) === lookOf(prey.actor)))
      .flatMap((piece) => findAtStart(piece, survey, ready) ?? []);
    this.boxes = findBlocks(ready, still, cellPx);
    this.middles = this.boxes.map(middleOf);
  }

  blocks(place: Point): boolean {
    return isOnBlock(place, this.boxes, this.cellPx);
  }

  /** Whether the step to the next cell is on a shortest way round them to `goal`. Nothing where there is no way, or no obstacle. */
  leadsTo(goal: Point, from: Point, next: Point): boolean | undefined {
    if (this.boxes.length === 0 || !contains(this.field, goal)) return undefined;
    this.cells ??= new Cells(from, this.cellPx, this.field);
    const { cells } = this;
    const route = this.routes.get(cells.nameOf(goal)) ?? cells.stepsFrom(goal, this.middles);
    this.routes.set(cells.nameOf(goal), route);
    const stepsNow = route.get(cells.nameOf(from));
    return stepsNow ? route.get(cells.nameOf(next)) === stepsNow - 1 : undefined;
  }
}
