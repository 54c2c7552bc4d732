import type { DrawCall } from "./draw-calls.ts";
import { wrapMethod } from "./patching.ts";
import type { Transform } from "./transforms.ts";

/** One connected part of a path, in the coordinates of its canvas. */
export interface Figure {
  points: number[];
  /** How many of each kind of piece it is made of. */
  lines: number;
  curves: number;
  corners: number;
  /** It is one whole rectangle or ellipse. */
  form?: "rectangle" | "oval";
  isClosed?: boolean;
  /** What its latest fill showed, and the surface's batch then. It is left over where an earlier one showed it too. */
  filled?: { drawCall: DrawCall; batch: object; isLeftOver: boolean };
}

const ARC_POINTS = 12;
const FULL_TURN = 2 * Math.PI;

export function transformed(points: number[], { a, b, c, d, e, f }: Transform): number[] {
  if (a === 1 && d === 1 && !b && !c && !e && !f) return points;
  return points.map((value, at) =>
    at % 2 === 0 ? a * value + c * (points[at + 1] as number) + e : b * (points[at - 1] as number) + d * value + f,
  );
}

export function cornersOf(x: number, y: number, width: number, height: number): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height];
}

/** What a figure looks like: libraries make a circle of four curves, and a rounded box of four corners. */
export function formOf({ form, lines, curves, corners }: Figure): Figure["form"] {
  if (lines === 0 && curves === 4) return "oval";
  return corners === 4 || (curves === 4 && lines >= 3) ? "rectangle" : form;
}

/** The figures that a path's methods have made so far. */
export class Path {
  figures: Figure[] = [];

  begin(points: number[], form?: Figure["form"]): void {
    // A lone point before it, as a `moveTo` leaves, draws nothing.
    if (this.figures.at(-1)?.points.length === 2) this.figures.pop();
    this.figures.push({ points, lines: 0, curves: 0, corners: 0, form });
  }

  extend(points: number[], piece: "lines" | "curves" | "corners"): void {
    const figure = this.figures.at(-1);
    if (!figure || figure.form) this.begin(points);
    else {
      figure.points.push(...points);
      figure[piece] += 1;
    }
  }
}

function arcPoints(x: number, y: number, xRadius: number, yRadius: number, from: number, sweep: number): number[] {
  const steps = Math.abs(sweep) === FULL_TURN ? 4 : ARC_POINTS;
  const points: number[] = [];
  for (let step = 0; step <= steps; step++) {
    const angle = (steps === 4 ? 0 : from) + (sweep * step) / steps;
    points.push(x + xRadius * Math.cos(angle), y + yRadius * Math.sin(angle));
  }
  return points;
}

function sweepOf(from: number, to: number, backwards: boolean): number {
  // Games write a full turn as 2 * 3.14, as 360, or backwards.
  if (Math.abs(to - from) > FULL_TURN - 0.05) return FULL_TURN;
  const forwards = (((to - from) % FULL_TURN) + FULL_TURN) % FULL_TURN;
  return backwards ? forwards - FULL_TURN : forwards;
}

/** Records the methods that build a path, on a context or a `Path2D`. */
export function recordPaths<Owner extends object>(
  prototype: Owner,
  pathOf: (owner: Owner) => Path,
  place: (owner: Owner, points: number[]) => number[],
): void {
  type Recorder = (path: Path, at: (points: number[]) => number[], ...parts: number[]) => void;
  const ellipse: Recorder = (path, at, x, y, xRadius, yRadius, _rotation, from, to, backwards) => {
    const sweep = sweepOf(from, to, Boolean(backwards));
    const points = at(arcPoints(x, y, xRadius, yRadius, from, sweep));
    if (sweep === FULL_TURN) path.begin(points, "oval");
    else path.extend(points, "curves");
  };
  const rect: Recorder = (path, at, x, y, width, height) => path.begin(at(cornersOf(x, y, width, height)), "rectangle");
  const recorders: Record<string, Recorder> = {
    moveTo: (path, at, x, y) => path.begin(at([x, y])),
    lineTo: (path, at, x, y) => path.extend(at([x, y]), "lines"),
    arcTo: (path, at, x, y) => path.extend(at([x, y]), "corners"),
    quadraticCurveTo: (path, at, _x1, _y1, x, y) => path.extend(at([x, y]), "curves"),
    bezierCurveTo: (path, at, _x1, _y1, _x2, _y2, x, y) => path.extend(at([x, y]), "curves"),
    arc: (path, at, x, y, radius, from, to, backwards) =>
      ellipse(path, at, x, y, radius, radius, 0, from, to, backwards),
    closePath: (path) => Object.assign(path.figures.at(-1) ?? {}, { isClosed: true }),
    ellipse,
    rect,
    roundRect: rect,
  };
  for (const [name, record] of Object.entries(recorders)) {
    wrapMethod(
      prototype,
      name,
      (real) =>
        function (...parts) {
          // The real one checks the arguments, and keeps the path for `isPointInPath` and `clip`.
          real.apply(this, parts);
          record(pathOf(this), (points) => place(this, points), ...parts.map(Number));
        },
    );
  }
}
