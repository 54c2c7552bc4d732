import { type Actor, ahead, distance, headingTowards, type Point, type Scene, turnBetween } from "../../scene/index.ts";
import { isSameKind, kindOf } from "../sight/kinds.ts";
import { isSameWay, longerSideOf, opposite, shownActors } from "../sight/space.ts";
import { findMotion, isJump, type Motion, type Stride, type Track } from "../sight/track.ts";
import type { KeyEffect } from "./key-effect.ts";
import type { Watch } from "./watch.ts";

/** An actor that is on the screen when play begins. */
export interface Piece {
  /** Its place among the actors of the first scene of play, which is the same in every playthrough. */
  index: number;
  actor: Actor;
  /** Where it began, and which way. That is before the first scene of play in a game that moves before it listens, or never listens. */
  start: Point & { direction: number };
  /** A `follower` goes where a controlled actor went. */
  role: "controlled" | "free" | "follower" | "still";
  keys: KeyEffect[];
  /** The axes along which it follows the pointer. */
  pointer?: { x: boolean; y: boolean };
  /** How it moves with no key pressed. */
  motion?: Motion;
  /** It should keep going, and moves only for a key. The grader steers it by a key for every step. */
  needsNudges?: boolean;
  /** How many of its kind were on the screen at once, itself included. */
  count: number;
}

export const isSteered = ({ keys }: Piece): boolean =>
  keys.some(({ kind, pxPerSecond }) => kind === "steers" || (kind === "turns" && pxPerSecond > 0));

export const canBeSteered = (piece: Piece): boolean => isSteered(piece) || piece.needsNudges === true;

/** Its keys steer it each of the four ways, or turn it to either side. */
export const canGoAnyWay = ({ keys }: Piece): boolean =>
  keys.length >= 4 || new Set(keys.filter(({ kind }) => kind === "turns").map(({ degrees }) => degrees > 0)).size === 2;

/** It only slides to and fro, like a paddle. */
export const slides = ({ keys, pointer }: Piece): boolean =>
  !(pointer?.x && pointer.y) &&
  keys.every(
    ({ kind, direction }) =>
      kind !== "turns" && Math.round(turnBetween(direction, keys[0]?.direction ?? 0)) % 180 === 0,
  );

const SPRINT_FACTOR = 1.5;

/** What counts as one step of an actor that follows the pointer. */
const POINTER_STEP_PX = 20;

export function longestStepPx({ keys, pointer }: Piece): number {
  return Math.max(pointer ? POINTER_STEP_PX : 0, ...keys.map(({ px }) => px));
}

export const hasControls = ({ role }: Piece): boolean => role === "controlled";

/**
 * The piece in the first scene of another playthrough. A game that draws its board cell by cell draws things in the order
 * of their places, which may differ, so the order within its own kind counts before its index.
 */
export function findAtStart({ index, actor }: Piece, survey: Pick<Watch, "ready">, ready: Scene): Actor | undefined {
  const isOfKind = (other: Actor): boolean => kindOf(other) === kindOf(actor);
  const [known, now] = [survey.ready, ready].map(({ actors }) => actors.filter(isOfKind)) as [Actor[], Actor[]];
  return (known.length === now.length ? now[known.indexOf(actor)] : undefined) ?? ready.actors[index];
}

/**
 * Whether `actor` is part of the leader's body: it lies in line behind the leader, or moves to where the leader was.
 */
function follows({ strides, gone }: Track, actor: Actor, leader: Piece): boolean {
  const reach = longerSideOf(leader.actor.extent) / 2;
  // Food that is put elsewhere by a new game may jump towards the head by chance.
  const [first] = strides.slice(0, 1).filter((stride) => !leader.motion || !isJump(stride, leader.motion.stepPx));
  const apart = distance(actor, leader.actor);
  const isAlike = isSameKind(actor, leader.actor) && actor.color === leader.actor.color;
  const isLevel = actor.x === leader.actor.x || actor.y === leader.actor.y;
  // The cell that a head is painted over is seen only until the two have moved together.
  if (!first && gone && apart < reach / 2) return isSteered(leader);
  // What stays where it is may be a body that rests or fails to follow, but only if it looks like one.
  if (!first) return isSteered(leader) && isLevel && isAlike && apart < reach * 14;
  const passes = ({ to }: Stride) => distance(to.actor, leader.actor) < reach;
  const inLine = distance(ahead(actor, first.direction, apart), leader.actor) < reach;
  return leader.motion !== undefined && (inLine || strides.slice(0, 12).some(passes));
}

/**
 * Whether `piece` is a body segment that seems to answer the head's keys, and lies under the head or just behind it.
 */
function isNeckOf(piece: Piece, head: Piece): boolean {
  const sharesKeys = piece.keys.every(({ key }) => head.keys.some((effect) => effect.key === key));
  if (piece === head || !isSteered(piece) || !sharesKeys) return false;
  const [apart, width] = [distance(piece.actor, head.actor), longerSideOf(head.actor.extent)];
  if (apart < width / 4) return piece.index < head.index;
  const isInLine = head.motion && distance(ahead(piece.actor, head.motion.direction, apart), head.actor) < width / 4;
  return apart < width * 2.5 && !!isInLine;
}

/**
 * Whether the actor at `index` moves off when a resting head is steered in two or more directions, as a body does. Food
 * that the head runs over is displaced in one direction only.
 */
function setsOutWith(index: number, { keys, motion }: Piece): boolean {
  const steering = keys.filter(({ kind }) => kind === "steers");
  const ways = new Set(
    steering.filter(({ displaced }) => displaced?.includes(index)).map(({ direction }) => direction),
  );
  return !motion && ways.size >= 2;
}

/** Where the actor took its first ordinary step. A longer move before that was only the set-up placing it. */
function findStart(actor: Actor, { entry, game, ready }: Watch, { stepPx, direction }: Motion): Piece["start"] {
  const scenes = entry.gestures.length > 0 ? [] : game.scenes.slice(0, ready.index + 1);
  const places = scenes.flatMap(({ actors }) => actors.filter(({ id, visible }) => id === actor.id && visible));
  const isStep = (from: Point, to = from) => Math.abs(distance(from, to) - stepPx) < stepPx / 2;
  const first = places.findIndex((from, at) => isStep(from, places[at + 1]));
  const [from, to] = first < 0 ? [] : places.slice(first);
  return from && to ? { ...from, direction: headingTowards(from, to) } : { ...actor, direction };
}

/** It goes to and fro on the spot. */
export function bobs(actor: Actor, { strides }: Track): boolean {
  const turnsBack = strides.some(({ direction }) => isSameWay(opposite(direction), strides[0]?.direction ?? 0));
  return turnsBack && strides.every(({ to }) => distance(to.actor, actor) < longerSideOf(actor.extent) / 2);
}

/** A part of the menu, which is gone as soon as play is under way. */
function isLeftOver({ id }: Actor, { entry, game, tracks }: Watch): boolean {
  const steps = tracks.flatMap(({ strides }) => strides[1]?.to.scene.index ?? []);
  const underWay = entry.gestures.length > 0 ? game.scenes[Math.min(...steps)] : undefined;
  return underWay !== undefined && !shownActors(underWay).some((actor) => actor.id === id);
}

/** A second set of keys may steer the same ways with longer steps. Play is judged at the ordinary pace. */
function withoutSprints(keys: KeyEffect[]): KeyEffect[] {
  const steering = keys.filter(({ kind, uneven }) => kind === "steers" && !uneven);
  const isSprint = ({ direction, px }: KeyEffect): boolean =>
    steering.some((other) => isSameWay(other.direction, direction) && other.px * SPRINT_FACTOR <= px);
  return keys.filter((key) => !steering.includes(key) || !isSprint(key));
}

export function piecesOf(watch: Watch, keys: Map<number, KeyEffect[]>): Piece[] {
  const { ready, tracks, game } = watch;
  const [shown, later] = [shownActors(ready), shownActors(game.scene)];
  const pieces = ready.actors.flatMap((actor, index): Piece[] => {
    const motion = findMotion(tracks[index]?.strides ?? []);
    if (!actor.visible || !(motion || keys.has(index) || shown.includes(actor))) return [];
    if (!motion && isLeftOver(actor, watch)) return [];
    const count = Math.max(
      ...[shown, later].map((actors) => actors.filter((other) => isSameKind(actor, other)).length),
      1,
    );
    const role = keys.has(index) ? "controlled" : motion && !bobs(actor, tracks[index] as Track) ? "free" : "still";
    const start = motion ? findStart(actor, watch, motion) : { ...actor, direction: 0 };
    return [{ index, actor, start, role, keys: withoutSprints(keys.get(index) ?? []), motion, count }];
  });
  const leaders = pieces.filter(({ role }) => role === "controlled");
  const isBehind = ({ index, actor, role }: Piece): boolean =>
    role !== "controlled" &&
    leaders.some(
      (leader) =>
        follows(tracks[index] as Track, actor, leader) ||
        (role === "still" && !slides(leader) && setsOutWith(index, leader)),
    );
  const body = pieces.filter((piece) => isBehind(piece) || leaders.some((head) => isNeckOf(piece, head)));
  return pieces.map((piece) => {
    if (body.includes(piece)) return { ...piece, role: "follower", keys: [] };
    // Don't count the segments of a body as copies of a still thing that looks like them.
    const alike = body.filter(({ actor }) => isSameKind(actor, piece.actor));
    return piece.role === "still" ? { ...piece, count: Math.max(1, piece.count - alike.length) } : piece;
  });
}
