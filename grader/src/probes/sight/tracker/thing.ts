import {
  type Actor,
  ahead,
  distance,
  encloses,
  grow,
  headingTowards,
  type Point,
  unite,
} from "../../../scene/index.ts";
import { stemOf } from "../kinds.ts";
import { isSameSize, type PaintMark } from "./marks.ts";
import type { Figure } from "./parts.ts";
import { rotationBetween } from "./rotation.ts";

const CORNERS_OF_AN_OVAL = 12;

function cornersOf({ form, shape, box, x, y, width, height }: PaintMark): number[] {
  if (shape.form === "polygon" || (shape.form === "line" && form !== "square")) return shape.points;
  if (form !== "circle") return [box.left, box.bottom, box.right, box.bottom, box.right, box.top, box.left, box.top];
  return Array.from({ length: CORNERS_OF_AN_OVAL }, (_, at) =>
    ahead({ x: 0, y: 0 }, (360 * at) / CORNERS_OF_AN_OVAL, 0.5),
  ).flatMap((rim) => [x + rim.x * width, y + rim.y * height]);
}

/** An actor's parts are given as they would lie at heading 0. */
function partOf(mark: PaintMark, middle: Point, heading: number): NonNullable<Actor["parts"]>[number] {
  const { x: cos, y: sin } = ahead({ x: 0, y: 0 }, heading, 1);
  const corners = cornersOf(mark);
  const points: number[] = [];
  for (let at = 0; at + 1 < corners.length; at += 2) {
    const [dx, dy] = [(corners[at] as number) - middle.x, (corners[at + 1] as number) - middle.y];
    points.push(Math.round((dx * cos + dy * sin) * 100) / 100, Math.round((dy * cos - dx * sin) * 100) / 100);
  }
  return { points, color: mark.isFilled ? mark.color : "" };
}

const shapeName = ({ form, shape }: PaintMark): string => (form === "image" ? (shape.name ?? form) : form);

export const lookOfPart = (mark: PaintMark): string => `${shapeName(mark)} ${mark.color}`;

/** One thing that the tracker follows from picture to picture. */
export class TrackedThing {
  /** The way that it last moved or, once it has been seen to rotate, how far it has done so. */
  heading = 0;
  private rotation: number | undefined;
  /** Its last step, for guessing where it is next. None while it stands still. */
  step: Point | undefined;
  hasMoved = false;
  /** The number of pictures through which it has been followed. */
  age = 0;
  /** Its place from the head, in a chain that is drawn in no such order. */
  rank = Number.POSITIVE_INFINITY;
  /** Where it was before the latest picture. */
  formerPlace: string | undefined;
  /** Where it was before its latest step, however long ago. */
  cameFrom: string | undefined;
  /** It is a second drawing of another actor. */
  isCopy = false;
  /** The grader has put it elsewhere, which is no step of its own. */
  isStaged = false;
  private readonly kind: string;

  constructor(
    readonly id: number,
    public figure: Figure,
    group: string,
  ) {
    this.kind = `${group} ${stemOf(shapeName(figure))}`;
  }

  /** A move of `jumpPx` or more is a jump, which tells nothing of the way that it faces. */
  follow(figure: Figure, jumpPx: number): void {
    const was = this.figure;
    const px = distance(was, figure);
    const isStep = px > 0 && px < jumpPx && isSameSize(was, figure) && !this.isStaged;
    this.step = isStep ? { x: figure.x - was.x, y: figure.y - was.y } : undefined;
    const turn = rotationBetween(was, figure);
    if (turn !== 0) this.rotation = ((this.rotation ?? 0) + turn + 360) % 360;
    const heading = this.rotation ?? (isStep ? headingTowards(was, figure) : this.heading);
    this.heading = (Math.round(heading * 1e6) / 1e6) % 360;
    if (isStep) this.cameFrom = was.place;
    this.hasMoved ||= isStep;
    this.age += 1;
    this.isStaged &&= px === 0;
    this.formerPlace = was.place;
    this.figure = figure;
  }

  toActor(): Actor {
    const { figure, heading } = this;
    const { x, y, form, shape, width, height } = figure;
    const outside = figure.parts?.filter(({ box }) => !encloses(grow(figure.box, 1), box)) ?? [];
    const box = outside.map((part) => part.box).reduce(unite, figure.box);
    const actor: Actor = {
      kind: "actor",
      id: this.id,
      layer: shape.layer,
      x,
      y,
      heading,
      visible: true,
      shape: shapeName(figure),
      color: figure.isFilled ? figure.color : "",
      outline: figure.isFilled ? shape.outline : figure.color,
      extent:
        outside.length > 0
          ? { left: box.left - x, right: box.right - x, bottom: box.bottom - y, top: box.top - y }
          : { left: -width / 2, right: width / 2, bottom: -height / 2, top: height / 2 },
      paintedKind: this.kind,
    };
    if (shape.source) actor.source = shape.source;
    if (form === "square" && figure.parts) actor.bears = figure.parts.map(lookOfPart);
    if (form === "image") actor.image = true;
    else if (form === "polygon" || form === "line" || outside.length > 0) {
      actor.parts = [figure, ...outside].map((mark) => partOf(mark, figure, heading));
    }
    return actor;
  }
}

export type Pair = [TrackedThing, Figure];

/** How far a thing may go from one picture to the next and still be taken for the same: three of its own widths. */
export const reachOf = ({ width, height }: PaintMark): number => Math.max(40, 3 * Math.min(width, height));

export const isNear = (was: PaintMark, now: PaintMark): boolean => distance(was, now) <= reachOf(now);

export function zip(things: readonly TrackedThing[], figures: readonly Figure[]): Pair[] {
  return things.slice(0, figures.length).map((thing, at) => [thing, figures[at] as Figure]);
}
