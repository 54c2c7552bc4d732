import type { Side } from "../../rubric/checks/settings.ts";
import {
  type Actor,
  ahead,
  type Box,
  boundsOf,
  boxOf,
  contains,
  middleOf,
  overlaps,
  type Point,
  type Scene,
  type Shape,
  turnBetween,
  unite,
} from "../../scene/index.ts";
import { groupBy, minBy } from "../statistics.ts";

export const SIDES: Side[] = ["right", "top", "left", "bottom"];
export const OUTWARD: Record<Side, number> = { right: 0, top: 90, left: 180, bottom: 270 };
export const DIRECTIONS = { right: 0, up: 90, left: 180, down: 270 };

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const opposite = (direction: number): number => (direction + 180) % 360;
export const opposingSide = (side: Side): Side => SIDES[(SIDES.indexOf(side) + 2) % 4] as Side;
export const isSameWay = (a: number, b: number): boolean => Math.abs(turnBetween(a, b)) < 5;

/** The part of `vector` that points in `direction`. */
export function along(vector: Point, direction: number): number {
  const unit = ahead({ x: 0, y: 0 }, direction, 1);
  return Math.round((vector.x * unit.x + vector.y * unit.y) * 1e6) / 1e6;
}

/** How far inside one side of a box a point lies. Below 0 is outside. */
export function depthOf({ x, y }: Point, side: Side, box: Box): number {
  return { left: x - box.left, right: box.right - x, bottom: y - box.bottom, top: box.top - y }[side];
}

/** How far a point can go straight up, down, left or right before it leaves a box. */
export function roomAhead(point: Point, direction: number, box: Box): number {
  return depthOf(point, SIDES[Math.round((direction + 360) / 90) % 4] as Side, box);
}

export function nearestSide(point: Point, box: Box): Side {
  return minBy(SIDES, (side) => depthOf(point, side, box)) as Side;
}

export const shorterSideOf = ({ left, right, bottom, top }: Box): number => Math.min(right - left, top - bottom);
export const longerSideOf = ({ left, right, bottom, top }: Box): number => Math.max(right - left, top - bottom);

/** The width of a box in one direction. */
export function widthAlong({ left, right, bottom, top }: Box, direction: number): number {
  return Math.abs(along({ x: right - left, y: 0 }, direction)) + Math.abs(along({ x: 0, y: top - bottom }, direction));
}

/** The space between two drawn boxes. Below 0, they overlap. */
export function gapBetween(one: Actor, other: Actor): number {
  const [a, b] = [boxOf(one), boxOf(other)];
  return Math.max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top);
}

/** So many shapes from one call in the student's code are the cells or the lines of a board. */
const FEWEST_SHAPES_OF_A_BOARD = 10;
/** Retained shapes may be bricks or a long body, so it takes this many rectangles to count as a board. */
const FEWEST_KEPT_CELLS = 100;
const sceneryBoxes = new WeakMap<readonly Shape[], Box[]>();

function makeUpBoard(cells: Shape[]): boolean {
  if (!cells[0]?.retained) return cells.length >= FEWEST_SHAPES_OF_A_BOARD;
  return cells.length >= FEWEST_KEPT_CELLS && cells[0].form === "rectangle";
}

/** The box of each shape, and of each board that many of them make up. */
function boxesOfScenery(shapes: readonly Shape[]): Box[] {
  let boxes = sceneryBoxes.get(shapes);
  if (!boxes) {
    const boards = [...groupBy(shapes, ({ site }) => site)]
      .filter(([site, cells]) => site !== undefined && makeUpBoard(cells))
      .map(([, cells]) => cells.map(boundsOf).reduce(unite));
    boxes = [...shapes.map(boundsOf), ...boards];
    sceneryBoxes.set(shapes, boxes);
  }
  return boxes;
}

/** The window, and each backdrop, board or border in it that is large enough to be the playing field. */
export function arenasOf({ actors, shapes, window: { view } }: Scene): Box[] {
  const drawn = [...actors.filter(({ visible }) => visible).map(boxOf), ...boxesOfScenery(shapes)];
  // A large panel beside the field, as pages and windows have, is no arena.
  return [view, ...drawn.filter((box) => isArena(box, view) && contains(view, middleOf(box)))];
}

/** The window, cut off at each long bar or line that is drawn along one side of it. */
export function walledIn({ shapes, window: { view } }: Scene, side: Side): Box[] {
  const [outward, far] = [OUTWARD[side], opposingSide(side)];
  return shapes
    .map(boundsOf)
    .filter((wall) => widthAlong(wall, outward + 90) > widthAlong(view, outward + 90) * 0.8)
    .map((wall) => ({ ...view, [side]: wall[far] }))
    .filter((field) => widthAlong(field, outward) > widthAlong(view, outward) * 0.7);
}

const isArena = (box: Box, view: Box): boolean => shorterSideOf(box) > shorterSideOf(view) / 2;

const shown = new WeakMap<readonly Actor[], { view: Box; actors: readonly Actor[] }>();

/** The actors that a player sees: none that is hidden, parked outside the window, or large enough to be a backdrop. */
export function shownActors({ actors, window: { view } }: Scene): readonly Actor[] {
  const known = shown.get(actors);
  if (known?.view === view) return known.actors;
  const seen = actors.filter((actor) => actor.visible && overlaps(boxOf(actor), view) && !isArena(actor.extent, view));
  shown.set(actors, { view, actors: seen });
  return seen;
}
