import type { Side } from "../../../rubric/checks/settings.ts";
import type { RuleEvent } from "../../../rubric/rules/phrases.ts";
import { encloses, grow, overlaps, type Point, unite } from "../../../scene/index.ts";
import { dot, movesOf, norm, roomTo, scaled, shifted, UNIT, velocityAt } from "../../events/motion.ts";
import { type Cast, roleOf } from "../../events/named-things.ts";
import { placeAt, type Recording, type Role, STAGING, type Thing } from "../../events/recording.ts";
import { OUTWARD, SIDES, widthAlong } from "../../sight/space.ts";
import { minBy } from "../../statistics.ts";
import type { Controller } from "./controller.ts";

// Some sides take minutes of good play to reach, such as one behind a wall of targets. The grader can move a thing that
// is heading there most of the way. A game may keep its own coordinates and ignore the move, so what follows can pass a
// rule but never fail it.

/** A thing of the role is to be put just short of the side. */
export interface Shortcut {
  role: Role;
  side: Side;
}

/**
 * The shares of the field that are left for the thing to cross by itself, in turn. A game's side may be well inside.
 */
const RUN_UPS = [0.06, 0.02, 0.14];
/** Shares of a side's length by which the thing may also be moved along it, the least first. */
const SIDESTEPS = [
  0,
  ...Array.from({ length: 16 }, (_, index) => (index + 1) / 20).flatMap((share) => [share, -share]),
];
const CLEARANCE_PX = 8;
/** Within this share of its length from its end, a side is in a corner. */
const CORNER_SHARE = 0.06;
const PAUSE_SECONDS = 0.6;

export function shortcutTo(event: RuleEvent, idle: Recording, cast: Cast): Shortcut | undefined {
  if (event.form !== "A reaches SIDE" || event.times !== undefined || !idle.game.abilities.stages) return undefined;
  const role = roleOf(cast, event.actor);
  return role.player === undefined ? { role, side: event.side } : undefined;
}

export const isStaged = ({ inputs }: Recording): boolean => inputs.some(({ name }) => name === STAGING);

const isHeadingFor = (side: Side, velocity: Point): boolean => dot(velocity, UNIT[side]) > norm(velocity) * 0.1;

/** Whether any thing of the shortcut's role went towards its side for a few steps. */
export function hasUseFor({ role, side }: Shortcut, recording: Recording): boolean {
  return recording.thingsOf(role).some((thing) => movesOf(thing).filter((move) => isHeadingFor(side, move)).length > 3);
}

/** Tries each of the `straight` shifts with each sidestep, and returns the first with the fewest things in its path. */
function findClearShift(recording: Recording, thing: Thing, side: Side, straight: Point[]): Point {
  const { field, last } = recording;
  const others = (recording.shown[last] ?? []).filter((other) => other !== thing);
  const { box } = placeAt(thing, last);
  const [way, velocity] = [UNIT[side], velocityAt(thing, last)];
  const length = widthAlong(field, OUTWARD[side] + 90);
  const shifts = straight
    .flatMap(({ x, y }) => SIDESTEPS.map((share) => ({ x: x + way.y * share * length, y: y + way.x * share * length })))
    .filter((each) => encloses(field, shifted(box, each)));
  const countInTheWay = (each: Point): number => {
    const start = shifted(box, each);
    const end = shifted(start, scaled(velocity, roomTo(side, start, field) / dot(velocity, way)));
    const path = grow(unite(start, end), CLEARANCE_PX);
    const corners = SIDES.filter((other) => other !== side && roomTo(other, path, field) < length * CORNER_SHARE);
    return others.filter((other) => overlaps(path, placeAt(other, last).box)).length + corners.length * others.length;
  };
  return minBy(shifts, countInTheWay) ?? (straight[0] as Point);
}

/** Rounds a shift down to whole steps, since a game may test for an exact coordinate that only whole steps reach. */
const inWholeSteps = (px: number, stepPx: number): number => (stepPx === 0 ? px : Math.trunc(px / stepPx) * stepPx);

/** Moves one thing close to the side, if one is heading there and `PAUSE_SECONDS` have passed since the last move. */
export function takeShortcut(controller: Controller, { role, side }: Shortcut): void {
  const { recording, now } = controller;
  const earlier = recording.inputs.filter(({ name }) => name === STAGING);
  // The first try may take the shortest run-up too, where a crowd leaves no room for the usual one.
  const runUps = earlier.length === 0 ? RUN_UPS.slice(0, 2) : [RUN_UPS[earlier.length % RUN_UPS.length] as number];
  const lastAt = earlier.at(-1)?.at;
  if (lastAt !== undefined && recording.seconds(lastAt, now) < PAUSE_SECONDS) return;
  const way = UNIT[side];
  for (const thing of recording.shownOf(role, now)) {
    const velocity = velocityAt(thing, now);
    const roomPx = roomTo(side, placeAt(thing, now).box, recording.field);
    const runUpsPx = runUps.map(
      (share) => widthAlong(recording.field, OUTWARD[side]) * share + dot(velocity, way) * 1.5,
    );
    if (!isHeadingFor(side, velocity) || roomPx < Math.max(...runUpsPx) * 3) continue;
    const { id, x, y } = thing.latest;
    const straight = runUpsPx.map((px) => scaled(way, roomPx - px));
    const shift = findClearShift(recording, thing, side, straight);
    const [stride = velocity] = movesOf(thing, now - 1, now);
    const to = { x: x + inWholeSteps(shift.x, stride.x), y: y + inWholeSteps(shift.y, stride.y) };
    const step = { do: "stage", actor: id, ...to } as const;
    controller.append({ step, input: { name: STAGING } });
    return;
  }
}
