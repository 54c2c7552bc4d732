import {
  type Box,
  boundsOf,
  distance,
  grow,
  heightOf,
  middleOf,
  type Point,
  type Shape,
  widthOf,
} from "../../../scene/index.ts";

/** A shape as the tracker reads it. `x` and `y` are its middle. */
export interface PaintMark extends Point {
  shape: Shape;
  /** What a player would call it, whichever call drew it: a stamp with four square corners is a `square`. */
  form: "square" | "circle" | "polygon" | "image" | "line";
  box: Box;
  width: number;
  height: number;
  /** Of its inside, or of its outline where it has no inside. */
  color: string;
  isFilled: boolean;
  /** Marks of one site come from one call in the student's code. With no such hint, marks that look alike share a site. */
  site: number | string;
  /** Equal for marks that take up the same box. */
  place: string;
  /** The count of pictures so far when it was drawn where it is. */
  drawnAt: number;
  /** How far the driver last moved it. */
  shift?: Point;
}

/** A pen this wide paints a bar, not a line. */
const WIDE_PEN_PX = 8;
/** A thinner pen also paints a bar, if the stroke is about as long as a paddle and is drawn anew in each frame. */
const THIN_BAR = { widthPx: 4, shortestPx: 50, longestPx: 150 };
/** A stroke between two cells of a chain is at least this wide, and at most so many times as long. */
const STUB = { widthPx: 12, longest: 1.6 };
const CORNERS_OF_A_CIRCLE = 12;
const SLACK_PX = 0.5;

function everyPoint({ points }: Shape, holds: (x: number, y: number) => boolean): boolean {
  for (let at = 0; at + 1 < points.length; at += 2) {
    if (!holds(points[at] as number, points[at + 1] as number)) return false;
  }
  return true;
}

const isAbout = (a: number, b: number): boolean => Math.abs(a - b) <= SLACK_PX;

function isClosed({ points }: Shape): boolean {
  const [firstX = 0, firstY = 0] = points;
  return points.length >= 8 && isAbout(firstX, points.at(-2) as number) && isAbout(firstY, points.at(-1) as number);
}

function formOfPath(shape: Shape, box: Box): PaintMark["form"] {
  const corners = new Set<number>();
  const isCorner = (x: number, y: number): boolean => {
    const [isLeft, isBottom] = [isAbout(x, box.left), isAbout(y, box.bottom)];
    corners.add(Number(isLeft) * 2 + Number(isBottom));
    return (isLeft || isAbout(x, box.right)) && (isBottom || isAbout(y, box.top));
  };
  if (everyPoint(shape, isCorner) && corners.size === 4) return "square";
  const middle = middleOf(box);
  const isOnRim = (x: number, y: number): boolean =>
    Math.abs(Math.hypot((x - middle.x) / widthOf(box), (y - middle.y) / heightOf(box)) - 0.5) < 0.04;
  return shape.points.length >= CORNERS_OF_A_CIRCLE * 2 && everyPoint(shape, isOnRim) ? "circle" : "polygon";
}

function readOutline(shape: Shape): Pick<PaintMark, "form" | "box" | "isFilled"> {
  const box = boundsOf(shape);
  const isFilled = shape.color !== "";
  if (shape.form === "image") return { form: "image", box, isFilled: true };
  if (shape.form === "rectangle") return { form: "square", box, isFilled };
  if (shape.form === "oval") return { form: "circle", box, isFilled };
  if (shape.form === "polygon") return { form: formOfPath(shape, box), box, isFilled };
  const isStraight = isAbout(widthOf(box), 0) || isAbout(heightOf(box), 0);
  const lengthPx = Math.max(widthOf(box), heightOf(box));
  const isBarLength = lengthPx >= THIN_BAR.shortestPx && lengthPx <= THIN_BAR.longestPx;
  const isThinBar = isBarLength && !shape.retained && shape.lineWidthPx >= THIN_BAR.widthPx;
  if (isStraight && (shape.lineWidthPx >= WIDE_PEN_PX || isThinBar)) {
    return { form: "square", box: grow(box, shape.lineWidthPx / 2), isFilled: true };
  }
  return { form: !isStraight && isClosed(shape) ? formOfPath(shape, box) : "line", box, isFilled: false };
}

/** Sums of fractions are not exact, and sizes and places are compared for equality. */
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

export function placeAt({ width, height }: Pick<PaintMark, "width" | "height">, x: number, y: number): string {
  return `${rounded(x)} ${rounded(y)} ${width} ${height}`;
}

export function readMark(shape: Shape, drawnAt: number): PaintMark {
  const { form, box, isFilled } = readOutline(shape);
  const { x, y } = middleOf(box);
  const [width, height] = [rounded(widthOf(box)), rounded(heightOf(box))];
  const color = shape.color || shape.outline;
  return {
    shape,
    form,
    box,
    x: rounded(x),
    y: rounded(y),
    width,
    height,
    color,
    isFilled,
    site: shape.site ?? `${form} ${color} ${shape.name ?? ""} ${Math.round(Math.min(width, height))}`,
    place: placeAt({ width, height }, x, y),
    drawnAt,
  };
}

/** A wide line through points that are a cell apart is a chain of cells. Any other mark stays as it is. */
export function asCells(mark: PaintMark): PaintMark | PaintMark[] {
  const { shape, drawnAt } = mark;
  const { form, points, lineWidthPx } = shape;
  if (form !== "line" || lineWidthPx < WIDE_PEN_PX || points.length < 4) return mark;
  const middles = points.flatMap((x, at) => (at % 2 === 0 ? { x, y: points[at + 1] as number } : []));
  const gaps = middles.slice(1).map((middle, at) => distance(middle, middles[at] as Point));
  const cellPx = Math.max(...gaps);
  const isEven = gaps.every((gap) => gap === 0 || isAbout(gap, cellPx));
  const isCellApart = cellPx >= lineWidthPx / 2 && cellPx <= lineWidthPx * 2.5;
  // A single stroke may as well be a bar or a shot, unless it is about as long as it is wide.
  const isStub = lineWidthPx >= STUB.widthPx && cellPx >= lineWidthPx && cellPx <= lineWidthPx * STUB.longest;
  if (!isEven || !(gaps.length > 1 ? isCellApart : isStub)) return mark;
  const half = cellPx / 2;
  return middles.map(({ x, y }) =>
    readMark({ ...shape, form: "rectangle", points: [x - half, y + half, x + half, y - half] }, drawnAt),
  );
}

/** The same mark, with the first of its points at `x`, `y`. */
export function moveMark(mark: PaintMark, x: number, y: number, drawnAt: number): PaintMark {
  const { points } = mark.shape;
  const shift = { x: x - (points[0] ?? 0), y: y - (points[1] ?? 0) };
  const moved = points.map((value, at) => value + (at % 2 === 0 ? shift.x : shift.y));
  const result = readMark({ ...mark.shape, points: moved }, drawnAt);
  result.shift = shift;
  return result;
}

export const isSameSize = (a: PaintMark, b: PaintMark): boolean => a.width === b.width && a.height === b.height;
