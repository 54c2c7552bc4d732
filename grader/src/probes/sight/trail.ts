import { type Actor, ahead, distance, type Point, type Scene, turnBetween } from "../../scene/index.ts";
import { minBy } from "../statistics.ts";
import { longerSideOf, shownActors } from "./space.ts";
import type { Stride, Track } from "./track.ts";

/** What trails a steered actor at one moment. */
export interface Trail {
  /** The parts in an unbroken line along the way that the head came. */
  parts: number;
  /** How far back that line reaches. */
  lengthPx: number;
  /** The places on the screen that other actors take, in line or not. */
  others: number;
}

/** An actor that keeps going. `stepsPerCell` is how many steps it takes to clear its own width. */
interface Head {
  track: Track;
  stepPx: number;
  stepsPerCell: number;
}

/**
 * The head is assumed to have come this many cells in a straight line to its start, since its first body lies there.
 */
const CELLS_BEFORE_START = 15;

/** Whether a stride is one step along `course` and one across it. */
export function cutsCorner({ px, direction }: Stride, course: number, stepPx: number): boolean {
  return (
    Math.abs(px - stepPx * Math.SQRT2) < stepPx / 20 && Math.round(Math.abs(turnBetween(course, direction))) === 45
  );
}

export const isDoubleStep = ({ px }: Stride, stepPx: number): boolean => Math.abs(px - stepPx * 2) < stepPx / 4;

/** A key or a meal may add a step of its own, so that one stride passes over a place that no scene shows. */
function placesAlong(strides: Stride[], stepPx: number): Point[] {
  const places: Point[] = [];
  let course = strides[0]?.direction ?? 0;
  for (const stride of strides) {
    const { from, direction } = stride;
    places.push(from.actor);
    if (cutsCorner(stride, course, stepPx)) {
      places.push(ahead(from.actor, course, stepPx));
      course += turnBetween(course, direction) * 2;
      continue;
    }
    if (isDoubleStep(stride, stepPx)) places.push(ahead(from.actor, direction, stepPx));
    course = direction;
  }
  return places;
}

/** Where it has been, the latest first. */
export function trailOf({ track, stepPx, stepsPerCell }: Head): Point[] {
  const [first] = track.strides;
  if (!first) return [];
  const earlier = Array.from({ length: CELLS_BEFORE_START * stepsPerCell }, (_, at) =>
    ahead(first.from.actor, first.direction, -(at + 1) * stepPx),
  );
  return [...placesAlong(track.strides, stepPx).reverse(), ...earlier];
}

/** Where the head would be in a part's place. Things of two sizes are lined up by their middles, or by their top left corners. */
function placesOf(part: Actor, { extent }: Actor): Point[] {
  return [part, { x: part.x + part.extent.left - extent.left, y: part.y + part.extent.top - extent.top }];
}

/** The parts that lie within `slackPx` of the way that the head came. */
function readTrail(head: Head, others: Actor[], slackPx: number): Trail {
  const { track, stepPx } = head;
  const size = longerSideOf(track.actor.extent);
  const loose = new Set(others);
  let lengthPx = 0;
  // Walk back along the head's path, taking the nearest unused actor at each point, until a gap breaks the line.
  for (const [at, point] of trailOf(head).entries()) {
    if ((at + 1) * stepPx - lengthPx > Math.max(size, stepPx) * 1.6) break;
    const offPx = (actor: Actor): number => Math.min(...placesOf(actor, track.actor).map((at) => distance(at, point)));
    const part = minBy([...loose], offPx);
    if (!part || offPx(part) > slackPx) continue;
    loose.delete(part);
    lengthPx = (at + 1) * stepPx;
  }
  return { parts: others.length - loose.size, lengthPx, others: others.length };
}

export function readBody(head: Head, scene: Scene, apartFrom: Actor | undefined): Trail {
  const { actor } = head.track;
  const others = shownActors(scene)
    .filter(({ id }) => id !== actor.id && id !== apartFrom?.id)
    .filter((other, at, all) => all.findIndex((each) => distance(each, other) < 0.5) === at);
  const exact = readTrail(head, others, head.stepPx * 0.45);
  if (!actor.image) return exact;
  // A picture that is larger than its cell may be painted well to one side of it.
  const near = others.filter((other) => longerSideOf(other.extent) < longerSideOf(actor.extent));
  const rough = readTrail(head, near, longerSideOf(actor.extent));
  return rough.parts > exact.parts ? { ...rough, others: others.length } : exact;
}
