import type { Side } from "../../rubric/checks/settings.ts";
import type { Direction } from "../../rubric/rules/phrases.ts";
import { type Box, boxOf, distance, overlaps, type Point } from "../../scene/index.ts";
import { minus } from "../sight/space.ts";
import { type Place, placeAt, placeIndexAt, type Recording, type Thing } from "./recording.ts";

export const STILL: Point = { x: 0, y: 0 };

export const UNIT: Record<Direction | Side, Point> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  up: { x: 0, y: 1 },
  top: { x: 0, y: 1 },
  down: { x: 0, y: -1 },
  bottom: { x: 0, y: -1 },
};

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const norm = ({ x, y }: Point): number => Math.sqrt(x * x + y * y);
export const scaled = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });

export function shifted(box: Box, { x, y }: Point): Box {
  return { left: box.left + x, right: box.right + x, bottom: box.bottom + y, top: box.top + y };
}

/** The space between two boxes. Below 0, they overlap. */
export function gapOf(a: Box, b: Box): number {
  return Math.max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top);
}

/** How far a box is from one side of the field. Below 0, it sticks out. */
export function roomTo(side: Side, box: Box, field: Box): number {
  return side === "left" || side === "bottom" ? box[side] - field[side] : field[side] - box[side];
}

/** Steps shorter than this are averaged with earlier ones, since rounding to whole pixels distorts them. */
const SHORT_STEP_PX = 4;
const LONGEST_WAIT_SCENES = 70;

/** The velocity with which a thing came to where it is at a moment. One that moves in slow steps has their average. */
export function velocityAt(thing: Thing, at: number): Point {
  const index = placeIndexAt(thing, at);
  const place = thing.places[index] as Place;
  let from = thing.places[index - 1];
  if (!from || place.jumped) return STILL;
  const wait = Math.min(place.at - from.at, LONGEST_WAIT_SCENES);
  if (at - place.at > wait * 2 + 1) return STILL;
  // Measure a short step over up to three earlier ones too, as long as they came with no long wait, jump or turn.
  for (let back = 2; back <= 4 && distance(from, place) < SHORT_STEP_PX && !from.jumped; back++) {
    const earlier: Place | undefined = thing.places[index - back];
    if (!earlier || from.at - earlier.at > wait * 3 || distance(earlier, place) <= distance(from, place)) break;
    from = earlier;
  }
  return scaled(minus(place, from), 1 / (place.at - from.at));
}

/** The length of the latest ordinary step of a thing that is on the move. */
export function strideAt(thing: Thing, at: number): number {
  const index = placeIndexAt(thing, at);
  const [from, to] = [thing.places[index - 1], thing.places[index]];
  return from && to && velocityAt(thing, at) !== STILL ? distance(from, to) : 0;
}

export interface Displacement extends Point {
  at: number;
  /** The moment of the move before. */
  since: number;
}

/** A thing's ordinary steps after the moment `from`, up to `to`. */
export function movesOf(thing: Thing, from = thing.first, to = thing.last, withJumps = false): Displacement[] {
  const moves: Displacement[] = [];
  for (let index = placeIndexAt(thing, from) + 1; index < thing.places.length; index++) {
    const [before, place] = [thing.places[index - 1] as Place, thing.places[index] as Place];
    if (place.at > to) break;
    const step = minus(place, before);
    if ((withJumps || !place.jumped) && norm(step) > 0.01)
      moves.push({ x: step.x, y: step.y, at: place.at, since: before.at });
  }
  return moves;
}

export function travelOf(moves: readonly Point[]): Point {
  return moves.reduce((total, { x, y }) => ({ x: total.x + x, y: total.y + y }), STILL);
}

/** Whether it goes anywhere, as against standing, trembling, or only being put elsewhere. */
export function isMover({ places }: Thing): boolean {
  const travel = { x: 0, y: 0 };
  let steps = 0;
  for (let index = 1; index < places.length; index++) {
    const place = places[index] as Place;
    if (place.jumped) continue;
    const before = places[index - 1] as Place;
    travel.x += place.x - before.x;
    travel.y += place.y - before.y;
    const isMostlySteps = ++steps * 2 > index;
    if (steps >= 2 && isMostlySteps && norm(travel) > 3) return true;
  }
  return false;
}

/** A thing that the game puts further than this from where it last showed is parked, and has taken no step. */
const LONGEST_STEP_OUT_PX = 100;

/** Whether the game still has a thing, just outside the window. One that descends row by row leaves by a step unlike its last. */
function steppedOut(recording: Recording, { actor, latest, last }: Thing): boolean {
  const { actors, window } = recording.scene(last + 1);
  const next = actors.find(({ id, visible }) => visible && id === actor.id);
  return next !== undefined && !overlaps(boxOf(next), window.view) && distance(next, latest) <= LONGEST_STEP_OUT_PX;
}

/** Whether a thing that is no longer seen went out through an edge of the window. `slackPx` widens that edge. */
export function wentOut(recording: Recording, thing: Thing, slackPx = 0): boolean {
  const velocity = velocityAt(thing, thing.last);
  if (thing.last >= recording.last || velocity === STILL) return false;
  const reach = strideAt(thing, thing.last) * 1.5 + 1 + slackPx;
  const next = shifted(placeAt(thing, thing.last).box, scaled(velocity, reach / norm(velocity)));
  return !overlaps(next, recording.scene(thing.last).window.view) || steppedOut(recording, thing);
}

/** Where a thing turned back. `normal` is the way that it had been going, along the axis on which it turned. */
export interface Bounce {
  at: number;
  normal: Point;
}

export function bouncesOf({ places }: Thing): Bounce[] {
  const bounces: Bounce[] = [];
  const signOf = (step: number) => (Math.abs(step) < 0.05 ? 0 : Math.sign(step));
  let [signX, signY] = [0, 0];
  for (let index = 1; index < places.length; index++) {
    const { x, y, at, jumped } = places[index] as Place;
    const before = places[index - 1] as Place;
    const goesX = jumped ? 0 : signOf(x - before.x);
    const goesY = jumped ? 0 : signOf(y - before.y);
    if (goesX * signX < 0) bounces.push({ at, normal: { x: signX, y: 0 } });
    if (goesY * signY < 0) bounces.push({ at, normal: { x: 0, y: signY } });
    signX = jumped ? 0 : goesX || signX;
    signY = jumped ? 0 : goesY || signY;
  }
  return bounces;
}

const SHORTEST_REST_SECONDS = 0.4;

/** The moments at which a moving thing came to rest, for much longer than it waits between its steps. */
export function stopsOf(recording: Recording, thing: Thing): number[] {
  const { places } = thing;
  return places.flatMap((place, index) => {
    const before = places[index - 1];
    const restEnd = places[index + 1]?.at ?? thing.last;
    if (!before || place.jumped || restEnd - place.at <= (place.at - before.at) * 3 + 1) return [];
    return recording.seconds(place.at, restEnd) >= SHORTEST_REST_SECONDS ? [place.at] : [];
  });
}
