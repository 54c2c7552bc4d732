import { distance, type Point, type Scene } from "../../scene/index.ts";
import { readAgain, readCounters } from "../sight/counters.ts";
import { depthOf, longerSideOf, OUTWARD, SIDES, shorterSideOf, widthAlong } from "../sight/space.ts";
import type { Stride } from "../sight/track.ts";
import { wrapsAround } from "./edge-mode.ts";
import { gapOf, isMover, movesOf, norm, strideAt, wentOut } from "./motion.ts";
import { isStagedAt, placeAt, placeIndexAt, type Recording, type Role, type Thing } from "./recording.ts";

// A game that starts again, or goes back to its first screen, has ended without saying so.

const LEAST_CROWD = 6;
/** A thing within this share of the field from a side may be going out there. */
const RIM_SHARE = 0.15;
const SCORE_CAPTION = /^(your)?(score|points)$/;
const CLOCK_CAPTION = /time|fps/;
/** A screen of another kind stays for at least this many scenes. Fewer may be a flicker. */
const LEAST_SCREEN_SCENES = 3;
/** Limits moments checked times things recorded. A game that never clears what it draws has thousands of each. */
const MOST_COMPARISONS = 300_000;

const STEPS_BEFORE_A_NEW_GAME_SHOWS = 3;

/** Whether a jump ended where play began. A new game may take a few steps before it shows anything. */
export function landsAtStart(landing: Point, start: Point, stepPx: number): boolean {
  return distance(landing, start) <= stepPx * STEPS_BEFORE_A_NEW_GAME_SHOWS;
}

/**
 * Whether a player's jump from an edge begins a new game, and isn't only the edge's doing. It does if the player is a new
 * actor, or lands at one of the `starts` of its parts. After a jump, any part of a body may be taken for its head.
 */
export function beginsNewGame({ from, to }: Stride, starts: Point[], cellPx: number): boolean {
  return to.actor.id !== from.actor.id || starts.some((start) => landsAtStart(to.actor, start, cellPx));
}

/** Whether a counter other than a clock went back to the value that it had at `start`. */
export function isCountReset(start: Scene, before: Scene, after: Scene): boolean {
  return readCounters(before).some((counter) => {
    const initial = readAgain(counter, start)?.value ?? 0;
    const isBack = counter.value !== initial && readAgain(counter, after)?.value === initial;
    return isBack && !CLOCK_CAPTION.test(counter.caption);
  });
}

/** A number that is one less than it was, and not yet 0, tells of a lost life in a game that goes on. */
export function lostOneLife(before: Scene, after: Scene): boolean {
  return readCounters(before).some(
    (counter) =>
      counter.value > 1 &&
      readAgain(counter, after)?.value === counter.value - 1 &&
      !SCORE_CAPTION.test(counter.caption) &&
      !CLOCK_CAPTION.test(counter.caption),
  );
}

function keepsScore(start: Scene, later: Scene): boolean {
  return readCounters(later).some(
    (counter) => SCORE_CAPTION.test(counter.caption) && counter.value > (readAgain(counter, start)?.value ?? 0),
  );
}

/** The things that were going by themselves just before a moment. */
function movingBefore(things: Thing[], at: number): Thing[] {
  return things.filter(
    (thing) => thing.player === undefined && thing.first < at && thing.last >= at - 1 && isMover(thing),
  );
}

/** Whether all that was going by itself was taken away or put back at once, in the midst of the field. */
function isSwept(recording: Recording, things: Thing[], at: number): boolean {
  const free = movingBefore(things, at);
  const isTaken = (thing: Thing) =>
    thing.last <= Math.min(at + 1, recording.last - 1) ||
    thing.places.some((place) => place.jumped && Math.abs(place.at - at) <= 1);
  return free.length > 0 && free.every(isTaken) && free.some((thing) => !wentOut(recording, thing));
}

/** Whether the player and all that moved were taken away at once, as for a menu or an end screen with no words. */
function leavesPlayAt(recording: Recording, things: Thing[], at: number): boolean {
  const later = at + LEAST_SCREEN_SCENES - 1;
  const shows = (moment: number) => things.filter(({ first, last }) => first <= moment && last >= moment);
  const hadPlayer = shows(at - 1).some(({ player }) => player !== undefined);
  if (!hadPlayer || later > recording.last || shows(at).length + shows(later).length > 0) return false;
  return isSwept(recording, things, at) && !lostOneLife(recording.scene(at - 2), recording.scene(later));
}

/** Whether several things were on the move just before a moment, and the player had run into one of them. */
function hadCollided(things: Thing[], player: Thing, at: number): boolean {
  const free = movingBefore(things, at);
  const touches = (thing: Thing) =>
    gapOf(placeAt(thing, at - 1).box, placeAt(player, at - 1).box) <=
    strideAt(thing, at - 1) + strideAt(player, at - 1);
  return free.length >= 2 && free.some(touches);
}

/** Whether a thing's jump only took it round from one side of the field to the other, and not to its start. */
function wrapsAt({ field }: Recording, thing: Thing, at: number): boolean {
  const [place, landing] = [placeAt(thing, at - 1), placeAt(thing, at)];
  const [stepPx, sizePx] = [strideAt(thing, at - 1), longerSideOf(landing.box)];
  const approach = { place, stepPx, sizePx, driftPx: stepPx * 2, view: field, fields: [field] };
  const nearSides = SIDES.filter(
    (side) => depthOf(place, side, field) < widthAlong(field, OUTWARD[side]) * RIM_SHARE + stepPx * 2,
  );
  const isAtStart = distance(landing, placeAt(thing, 0)) <= sizePx;
  return !isAtStart && nearSides.some((side) => wrapsAround({ ...approach, side }, landing));
}

/** Whether the window is as it was when play began, having been unlike that just before. */
function restartsAt(recording: Recording, roles: Role[], things: Thing[], at: number): boolean {
  const [before, after] = [at - 1, Math.min(at + 2, recording.last)];
  const counts = (moment: number) => roles.map((role) => recording.shownOf(role, moment).length);
  const [atStart, were, are] = [counts(0), counts(before), counts(after)];
  // A large group that was there at the start, such as a wall of bricks, must be complete again.
  if (atStart.some((count, index) => count >= LEAST_CROWD && are[index] !== count)) return false;

  const playerAt = (moment: number) => recording.shown[moment]?.find(({ player }) => player === 0);
  const [first, was, is] = [playerAt(0), playerAt(before), playerAt(after)];
  const span = shorterSideOf(recording.field);
  const isBack = !first || (is !== undefined && distance(placeAt(is, after), placeAt(first, 0)) < span * 0.4);
  if (!isBack || (is && is === was && wrapsAt(recording, is, at))) return false;
  const hopPx = was && is ? distance(placeAt(was, before), placeAt(is, at)) : span;
  const wasPressed = recording.inputs.some((input) => input.at < at && input.until >= at - 3);
  const isUsualStep =
    wasPressed && was !== undefined && movesOf(was, 0, before, true).some((move) => Math.abs(norm(move) - hopPx) < 2);
  const wasPointed =
    recording.inputs.some((input) => input.name === "pointer" && Math.abs(input.at - at) <= 2) &&
    !was?.places.every(({ x }) => x === was.places[0]?.x);
  // The player moved much further than its usual step, and no key or pointer move explains that.
  const hasHopped =
    first !== undefined && !isUsualStep && !wasPointed && hopPx > (was ? strideAt(was, before) : 0) * 2 + 12;
  const isEmptied = were.some((count, index) => count >= 2 && atStart[index] === 0 && are[index] === 0);
  const [start, earlier, later] = [recording.scene(0), recording.scene(before), recording.scene(after)];
  const hasGained = () =>
    readCounters(earlier).some((counter) => (readAgain(counter, later)?.value ?? 0) > counter.value);
  const wasCrowd = atStart.some((count) => count >= LEAST_CROWD) && movingBefore(things, at).length >= LEAST_CROWD;
  // All moving things were removed or put back at once, and a second sign suggests a new game.
  const hasSwept =
    isSwept(recording, things, at) &&
    (hasHopped ||
      isEmptied ||
      (wasCrowd && !hasGained()) ||
      (was !== undefined && hadCollided(things, was, at) && !hasGained()));

  if (keepsScore(start, later) || lostOneLife(earlier, later)) return false;
  // A long move just after a key is the key's effect if the player was already moving, or ends further from its start.
  const awayPx = (moment: number) => (first && was ? distance(placeAt(was, moment), placeAt(first, 0)) : 0);
  const isLeap =
    was !== undefined &&
    was === is &&
    (strideAt(was, before) > 0 || awayPx(at) > awayPx(before)) &&
    recording.inputs.some(
      (input) => input.name !== "pointer" && [input.at, input.until].some((moment) => at > moment && at <= moment + 2),
    );
  return (hasHopped && hopPx > span * 0.1 && !isLeap) || hasSwept || isCountReset(start, earlier, later);
}

/** The moments at which a thing was put elsewhere or taken away in mid-flight. Only then can a game have restarted. */
function upheavals(recording: Recording, things: Thing[], from: number): number[] {
  const moments = things
    .filter(({ last }) => last >= from - 1)
    .flatMap((thing) => [
      ...thing.places.slice(placeIndexAt(thing, from)).flatMap(({ at, jumped }) => (jumped ? at : [])),
      ...(thing.player !== undefined && thing.first > 0 ? [thing.first] : []),
      ...(thing.last < recording.last && isMover(thing) && !wentOut(recording, thing) ? [thing.last + 1] : []),
    ]);
  return [...new Set(moments)]
    .filter((at) => at >= Math.max(3, from) && !isStagedAt(recording, at))
    .sort((a, b) => a - b);
}

/** The first moment at which a crowd that stands still was made whole again as a count went back, whatever else flew on. */
function findRebuilding(recording: Recording, roles: Role[], things: Thing[], from: number): number | undefined {
  const crowds = roles.filter((role) => recording.shownOf(role, 0).length >= LEAST_CROWD);
  const isWhole = (role: Role, at: number) => recording.shownOf(role, at).length === recording.shownOf(role, 0).length;
  const arrivals = things
    .filter((thing) => thing.first >= Math.max(3, from) && !isMover(thing))
    .map(({ first }) => first);
  return [...new Set(arrivals)].find((at) => {
    const [before, after] = [at - 2, Math.min(at + 2, recording.last)];
    return (
      crowds.some((role) => !isWhole(role, before) && isWhole(role, at)) &&
      isCountReset(recording.scene(0), recording.scene(before), recording.scene(after)) &&
      !keepsScore(recording.scene(0), recording.scene(after))
    );
  });
}

/** The first moment, from `from` on, at which the game started again or left the screen of play. */
export function findRestart(recording: Recording, roles: Role[], things: Thing[], from: number): number | undefined {
  const upheaval = upheavals(recording, things, from)
    .slice(0, Math.ceil(MOST_COMPARISONS / recording.things.length))
    .find((at) => leavesPlayAt(recording, things, at) || restartsAt(recording, roles, things, at));
  return upheaval ?? findRebuilding(recording, roles, things, from);
}
