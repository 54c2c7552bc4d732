import type { Rubric } from "../../rubric/rubric.ts";
import {
  areaOf,
  type Box,
  boundsOf,
  boxOf,
  contains,
  encloses,
  grow,
  heightOf,
  middleOf,
  type Point,
  type Scene,
  type Shape,
  unite,
  widthOf,
} from "../../scene/index.ts";
import { groupBy, minBy, sum } from "../statistics.ts";

/**
 * Turtle widens the view a little beyond the world that a game asks for. A middle within this distance of 0, or of half
 * the field's size, is snapped to that value.
 */
const VIEW_SLACK = 12;

function around({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
}

function drawnBorder({ shapes, window: { view } }: Scene): Box | undefined {
  const isLarge = (box: Box) =>
    box.right - box.left > (view.right - view.left) / 3 && box.top - box.bottom > (view.top - view.bottom) / 3;
  const isFrame = (points: number[]) => points.length >= 8;
  return shapes
    .filter(({ form, points }) => form === "rectangle" || isFrame(points))
    .map(boundsOf)
    .find(isLarge);
}

/** Every box that the game may fairly take for its field, the rubric's own first. */
export function possibleFields({ field }: Rubric, scene: Scene): [Box, ...Box[]] {
  const { view, canvas, sized } = scene.window;
  const middle = middleOf(view);
  const snap = (value: number, size: number): number =>
    [0, size / 2, -size / 2].find((round) => Math.abs(round - value) <= VIEW_SLACK) ?? value;
  const asked =
    field && around({ x: snap(middle.x, field.width), y: snap(middle.y, field.height) }, field.width, field.height);
  const boxes = [asked, drawnBorder(scene), canvas, sized || !canvas ? view : undefined].filter(
    (box) => box !== undefined,
  );
  const key = (box: Box): string => [box.left, box.right, box.bottom, box.top].map(Math.round).join();
  return boxes.filter((box, at) => boxes.findIndex((other) => key(other) === key(box)) === at) as [Box, ...Box[]];
}

/** A stroke is at least this many times as long as it is wide. */
const STROKE_RATIO = 6;

/** The box of each straight part of a line. */
export function segmentsOf({ points }: Shape): Box[] {
  const segments: Box[] = [];
  for (let at = 0; at + 3 < points.length; at += 2) {
    const [x1, y1, x2, y2] = points.slice(at, at + 4) as [number, number, number, number];
    segments.push({ left: Math.min(x1, x2), right: Math.max(x1, x2), bottom: Math.min(y1, y2), top: Math.max(y1, y2) });
  }
  return segments;
}

/** The long, straight lines and bars that run upright or level, however they are drawn. */
export function findStrokes({ actors, shapes, window: { view } }: Scene): Box[] {
  const leastPx = Math.min(widthOf(view), heightOf(view)) / 5;
  const boxes = [
    ...shapes.flatMap((shape) => (shape.form === "line" ? segmentsOf(shape) : [boundsOf(shape)])),
    ...actors.filter(({ visible }) => visible).map(boxOf),
  ];
  return boxes.filter((box) => {
    const [long, short] = [Math.max(widthOf(box), heightOf(box)), Math.min(widthOf(box), heightOf(box))];
    return long >= leastPx && long >= short * STROKE_RATIO;
  });
}

/** Along one side, more walls than this are the lines of a grid. */
const MAX_WALLS = 3;
/** A wall lies within this share of the field from its edge, and runs along this share of that edge. */
const WALL = { depth: 0.25, length: 0.7 };

/** `field`, cut off at the walls that run along its sides. */
function withinWalls(field: Box, strokes: Box[]): Box {
  const upright = strokes.filter(
    (box) => heightOf(box) >= heightOf(field) * WALL.length && heightOf(box) > widthOf(box),
  );
  const level = strokes.filter((box) => widthOf(box) >= widthOf(field) * WALL.length && widthOf(box) > heightOf(box));
  const innermost = (faces: number[], edge: number, reach: number): number => {
    const near = [...new Set(faces)].filter((face) => (face - edge) / reach > 0 && (face - edge) / reach <= WALL.depth);
    return (new Set(faces).size <= MAX_WALLS * 2 ? minBy(near, (face) => (edge - face) / reach) : undefined) ?? edge;
  };
  return {
    left: innermost(
      upright.map(({ right }) => right),
      field.left,
      widthOf(field),
    ),
    right: innermost(
      upright.map(({ left }) => left),
      field.right,
      -widthOf(field),
    ),
    bottom: innermost(
      level.map(({ top }) => top),
      field.bottom,
      heightOf(field),
    ),
    top: innermost(
      level.map(({ bottom }) => bottom),
      field.top,
      -heightOf(field),
    ),
  };
}

/** The share of the window that a picture must fill to be a court. */
const PICTURED_COURT = 0.6;
/** The ends of the strokes of a frame may miss each other by this much. */
const CORNER_PX = 6;

/** The boxes between two like upright strokes whose ends are joined by two level ones. The lines of a grid are too many. */
function framesOf(strokes: Box[]): Box[] {
  const upright = strokes.filter((box) => heightOf(box) > widthOf(box));
  if (upright.length !== 2) return [];
  const frame = upright.reduce(unite);
  const isNear = (a: number, b: number) => Math.abs(a - b) <= CORNER_PX;
  const spans = strokes.filter(({ left, right }) => isNear(left, frame.left) && isNear(right, frame.right));
  const isClosed =
    spans.some(({ top }) => isNear(top, frame.top)) && spans.some(({ bottom }) => isNear(bottom, frame.bottom));
  return isClosed ? [frame] : [];
}

/** So many square tiles of one size, which cover this share of the box around them, are a board. */
const TILED = { leastTiles: 100, share: 0.7 };

/** The board of tiles that lies in the middle of the window, if there is one. */
function findTiledBoard({ shapes, window: { view } }: Scene): Box | undefined {
  if (shapes.length < TILED.leastTiles) return undefined;
  const squares = shapes.map(boundsOf).filter((box) => widthOf(box) > 0 && Math.abs(widthOf(box) - heightOf(box)) < 1);
  const tiles = minBy(groupBy(squares, (box) => Math.round(widthOf(box))).values(), ({ length }) => -length) ?? [];
  if (tiles.length < TILED.leastTiles) return undefined;
  const board = tiles.reduce(unite);
  const isCovered = sum(tiles.map(areaOf)) >= areaOf(board) * TILED.share;
  return isCovered && contains(board, middleOf(view)) && encloses(view, board) ? board : undefined;
}

/** The likeliest playing field: what a drawn border, a court, a board's tiles or walls enclose, or else the window. */
export function findField(scene: Scene): Box {
  const { view } = scene.window;
  const isCourt = (box: Box): boolean =>
    widthOf(box) > widthOf(view) / 2 && heightOf(box) > heightOf(view) / 2 && encloses(grow(view, VIEW_SLACK), box);
  // A picture of about half the window is a skyline or a banner.
  const isOrnament = (shape: Shape): boolean =>
    shape.form === "image" && areaOf(boundsOf(shape)) < areaOf(view) * PICTURED_COURT;
  const strokes = findStrokes(scene);
  const drawn = [
    ...scene.shapes
      .filter((shape) => !isOrnament(shape))
      .filter(({ form, points }) => form !== "oval" && (form !== "line" || points.length >= 8))
      .map(boundsOf),
    ...scene.actors.filter(({ visible }) => visible).map(boxOf),
    ...framesOf(strokes),
  ];
  return withinWalls(minBy(drawn.filter(isCourt).concat(findTiledBoard(scene) ?? []), areaOf) ?? view, strokes);
}
