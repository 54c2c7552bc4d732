import {
  type Actor,
  areaOf,
  type Box,
  boundsOf,
  boxOf,
  contains,
  grow,
  middleOf,
  type Point,
  type Scene,
  type Shape,
} from "../../scene/index.ts";
import { groupBy } from "../statistics.ts";
import { findField } from "./field.ts";
import { lookOf } from "./kinds.ts";
import { longerSideOf, shorterSideOf, shownActors } from "./space.ts";

/** Fewer look-alikes than this may be pieces of food, and not obstacles. */
const FEWEST_BLOCKS = 3;
/** Paint that takes more of the field's cells than this is the board itself. */
const LARGEST_SHARE = 0.25;

/** The rocks and inner walls of a field of cells, among the `still` actors and the scenery. They may be mere ornaments. */
export function findBlocks(scene: Scene, still: Actor[], cellPx: number): Box[] {
  const actors = shownActors(scene);
  const showsActor = (shape: Shape): boolean =>
    shape.retained === true && actors.some((actor) => contains(boundsOf(shape), actor));
  const paint = scene.shapes.filter((shape) => shape.color !== "" && shape.form !== "line" && !showsActor(shape));
  const groups = [
    ...[...groupBy(still, lookOf).values()].map((alike) => alike.map(boxOf)),
    ...[...groupBy(paint, ({ site, color }) => `${site} ${color}`).values()].map((shapes) => shapes.map(boundsOf)),
  ];
  // A map may line the field with the blocks of which it builds its inner walls.
  const inner = grow(findField(scene), -cellPx);
  const isSparse = (boxes: Box[]): boolean =>
    boxes.filter((box) => contains(inner, middleOf(box))).length * cellPx ** 2 <= areaOf(inner) * LARGEST_SHARE;
  return groups
    .filter((boxes) => boxes.length >= FEWEST_BLOCKS && isSparse(boxes))
    .flat()
    .filter((box) => shorterSideOf(box) > cellPx / 2 && longerSideOf(box) < cellPx * 2);
}

/** Whether a head that is one cell wide would overlap a block at this place by more than a little. */
export function isOnBlock(place: Point, blocks: Box[], cellPx: number): boolean {
  return blocks.some((box) => contains(grow(box, cellPx / 4), place));
}
