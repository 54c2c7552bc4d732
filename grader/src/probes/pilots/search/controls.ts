import { type Box, distance, type Point } from "../../../scene/index.ts";
import { dot, gapOf, isMover, movesOf, norm, STILL, scaled, travelOf, velocityAt } from "../../events/motion.ts";
import { type GivenInput, placeAt, type Recording, type Thing } from "../../events/recording.ts";
import { longerSideOf, minus } from "../../sight/space.ts";
import { minBy } from "../../statistics.ts";
import { nameOf, type Pressable } from "./controller.ts";
import { SAME_PLACE_PX, turnAt, twinOf } from "./twins.ts";

// Reads what an input does from its trial, by comparing that with the idle recording.

export interface ControlTrial {
  button: Pressable;
  recording: Recording;
}

export type Effect =
  /** The thing moves while the button is held, by `by` in each scene. */
  | { does: "glide"; by: Point }
  /** It moves once for each press. */
  | { does: "step"; by: Point }
  /** It goes on at that velocity after the button is let go. */
  | { does: "steer"; by: Point }
  /**
   * It is thrown and falls back. `path` has its steps from the press on, of which the first `lag` don't show the press
   * yet. With `adds`, they are on top of its velocity. With `lifts`, it goes on rising for as long as the button is held.
   * With `onRelease`, it is thrown when the button is let go, and `path` begins there.
   */
  | { does: "throw"; path: Point[]; lag: number; adds: boolean; lifts: boolean; onRelease?: boolean }
  | { does: "turn"; degrees: number };

export type Control = Effect & { button: Pressable };

/**
 * A button that sends something out from a player. `offset` is where that first shows, `delay` scenes after the press.
 */
export interface Weapon {
  button: Pressable;
  player: number;
  /** The kind of thing that it sends. */
  kind: string;
  offset: Point;
  velocity: Point;
  delay: number;
}

/** A throw begins within `lag` scenes of its input, and shows its strength within `rise` more. */
const THROW_SCENES = { lag: 6, rise: 4 };
/** The middle of a thing may shift this far as its picture changes. */
export const TREMBLE_PX = 6;

export function pressesOf({ button, recording }: ControlTrial): GivenInput[] {
  return recording.inputs.filter(({ name, at }) => name === nameOf(button) && at < recording.last);
}

/** Whether the trial's first press brought to a halt several things, all of which go on without it. */
export function pauses(trial: ControlTrial, idle: Recording): boolean {
  const [first, second] = pressesOf(trial);
  if (!first || !second || second.at - first.until < 5) return false;
  const countMoving = (recording: Recording) =>
    (recording.shown[second.at] ?? []).filter((thing) => movesOf(thing, first.until + 2, second.at).length > 0).length;
  return countMoving(idle) >= 2 && countMoving(trial.recording) === 0;
}

function stepsOf(thing: Thing, from: number, to: number): Point[] {
  return Array.from({ length: Math.min(to, thing.last) - from }, (_, index) =>
    minus(placeAt(thing, from + index + 1), placeAt(thing, from + index)),
  );
}

const countRises = (steps: Point[]): number => steps.filter(({ y }) => y > 0).length;

/** How many scenes pass from a press until the thing rises. It is 0 if the press doesn't make it rise. */
function lagOf(thing: Thing, { at, until }: GivenInput): number {
  const lag = stepsOf(thing, at, until + THROW_SCENES.lag).findIndex(({ y }) => y > 0);
  return Math.max(0, lag);
}

/** Whether a long press lifts the thing only once it is over, as with a handler for a whole click or a released key. */
function risesOnRelease(thing: Thing, short: GivenInput, long: GivenInput): boolean {
  const lag = lagOf(thing, long);
  return lag >= long.until - long.at && lag > lagOf(thing, short) + 1;
}

function readThrow(thing: Thing, [short, long]: [GivenInput, GivenInput?], until: number): Effect {
  const onRelease = long !== undefined && risesOnRelease(thing, short, long);
  const asFelt = (press: GivenInput): GivenInput => (onRelease ? { ...press, at: press.until } : press);
  const [first, second] = [asFelt(short), long && asFelt(long)];
  const path = stepsOf(thing, first.at, until);
  const lag = lagOf(thing, first);
  const rise = (at: number) => Math.max(...stepsOf(thing, at, at + lag + THROW_SCENES.rise).map(({ y }) => y));
  const fell = second ? velocityAt(thing, first.at).y - velocityAt(thing, second.at).y : 0;
  const adds = second !== undefined && Math.abs(fell) > 1 && (rise(first.at) - rise(second.at)) / fell > 0.6;
  const before = adds ? velocityAt(thing, first.at) : STILL;
  const lifts = second !== undefined && countRises(stepsOf(thing, second.at, second.until)) >= countRises(path) * 2 + 1;
  return { does: "throw", path: path.map((step) => minus(step, before)), lag, adds, lifts, onRelease };
}

/** Reads a sideways control of a thing that moves up and down by itself, and goes on doing so as it is moved. */
function readSlide(thing: Thing, twin: Thing, [first, second]: GivenInput[], until: number): Effect | undefined {
  if (!first || !isMover(twin) || twin.places.some(({ x }) => Math.abs(x - placeAt(twin, 0).x) > TREMBLE_PX))
    return undefined;
  const apart = minus(placeAt(thing, until), placeAt(twin, until));
  if (Math.abs(apart.x) <= SAME_PLACE_PX || Math.abs(apart.y) > TREMBLE_PX) return undefined;
  const sideways = ({ at, until: letGo }: GivenInput) => travelOf(movesOf(thing, at, letGo)).x;
  const isHeld = !second || second.until > thing.last || Math.abs(sideways(second)) > Math.abs(sideways(first)) * 1.3;
  if (!isHeld) return { does: "step", by: { x: apart.x, y: 0 } };
  const press = second && second.until <= thing.last ? second : first;
  return { does: "glide", by: { x: sideways(press) / (press.until - press.at), y: 0 } };
}

/** Whether a thing's middle shifts only because it changes its size, as when it ducks or a shot first shows as part of it. */
function isOnlyResized(thing: Thing, from: number, to: number): boolean {
  const { box: start } = placeAt(thing, from);
  const later = thing.places.filter(({ at }) => at > from && at <= to);
  const stays = (side: keyof Box) => later.every(({ box }) => Math.abs(box[side] - start[side]) <= SAME_PLACE_PX);
  return (stays("left") || stays("right")) && (stays("bottom") || stays("top"));
}

/**
 * What the trial's button does to one thing. The first that fits is taken: a sideways slide, a throw, a turn, a new
 * lasting velocity, a glide, a single step.
 */
export function readEffect(trial: ControlTrial, thing: Thing, idle: Recording): Effect | undefined {
  const { recording } = trial;
  const [first, second, third] = pressesOf(trial);
  if (!first) return undefined;
  const [firstEnd, secondEnd] = [second?.at ?? recording.last, third?.at ?? recording.last];
  const turn = turnAt(recording, thing, first.at, firstEnd);
  const turnsAgain = second && turn * turnAt(recording, thing, second.at, secondEnd) > 0 && Math.abs(turn) < 135;
  if (!turnsAgain && isOnlyResized(thing, first.at, firstEnd)) return undefined;
  const moves = movesOf(thing, first.at, firstEnd, true);
  const twin = twinOf(thing, idle, first.at);
  const slide = twin && readSlide(thing, twin, pressesOf(trial), Math.min(firstEnd, thing.last, twin.last));
  if (slide) return slide;
  const drift = twin ? travelOf(movesOf(twin, first.at, firstEnd)) : STILL;
  const rises = moves.findIndex(({ y }) => y > 0);
  const fallsBack = rises >= 0 && moves.slice(rises).some(({ y }) => y < 0);
  if (fallsBack) return readThrow(thing, [first, second], firstEnd);
  if (turnsAgain) return { does: "turn", degrees: turn };
  const lastMove = moves.at(-1);
  if (!lastMove) return undefined;
  const velocity = velocityAt(thing, firstEnd);
  const trembles = dot(lastMove, moves.at(-2) ?? lastMove) < 0 && norm(lastMove) <= 2;
  // The thing still moves well after the button was let go, and isn't only jittering.
  const goesOn =
    !trembles &&
    moves.length >= 2 &&
    lastMove.at > first.until + 1 &&
    firstEnd - lastMove.at <= lastMove.at - lastMove.since;
  const isFading =
    norm(velocity) < Math.max(...moves.map(norm)) * 0.5 && moves.length > 3 && lastMove.at - lastMove.since === 1;
  const falls = drift.y < 0 && drift.x === 0 && twin && velocityAt(twin, firstEnd).y < velocityAt(twin, first.at + 2).y;
  if (falls && travelOf(moves).y > drift.y) return readThrow(thing, [first, second], firstEnd);
  if (goesOn && !isFading && !falls) return { does: "steer", by: velocity };
  const short = minus(travelOf(moves), drift);
  const long = second ? minus(travelOf(movesOf(thing, second.at, secondEnd, true)), drift) : STILL;
  const holds = second && dot(long, short) > dot(short, short) * 1.3;
  if (holds) return { does: "glide", by: scaled(long, 1 / (second.until - second.at)) };
  // A long press that ran into a wall shows nothing, but the short one moved it in each of its scenes.
  if (moves.length >= 2) return { does: "glide", by: scaled(short, 1 / (first.until - first.at)) };
  return norm(short) > SAME_PLACE_PX ? { does: "step", by: short } : undefined;
}

/** What the trial's button fires: a thing that sets off beside a player just after a press, and not without one. */
export function readWeapon(trial: ControlTrial, idle: Recording): Weapon | undefined {
  const { recording, button } = trial;
  for (const press of pressesOf(trial)) {
    const players = recording.shown[press.at]?.filter((thing) => thing.player !== undefined) ?? [];
    for (const thing of recording.things) {
      const start = thing.first > press.at ? thing.places[0] : thing.places.find(({ at }) => at > press.at);
      const wasAtRest = thing.first > press.at || velocityAt(thing, press.at) === STILL;
      if (!start || thing.player !== undefined || start.at > press.until + 4 || !wasAtRest || !isMover(thing)) continue;
      const player = minBy(players, (each) => distance(placeAt(each, press.at), start));
      if (!player) break;
      const origin = placeAt(player, press.at);
      const comesAnyway = idle.things.some(
        (other) =>
          other.kind === thing.kind &&
          other.places.some((place) => place.at === start.at && distance(place, start) < 1),
      );
      const velocity = velocityAt(thing, Math.min(start.at + 3, thing.last));
      const isNear = gapOf(start.box, origin.box) < longerSideOf(origin.box) + norm(velocity) * 2;
      const flies = norm(minus(velocity, velocityAt(player, start.at + 3))) > 0.1 && velocity !== STILL;
      const [offset, delay] = [minus(start, origin), start.at - press.at];
      if (isNear && flies && !comesAnyway)
        return { button, player: player.player ?? 0, kind: thing.kind, offset, velocity, delay };
    }
  }
  return undefined;
}
