import { type Actor, ahead, distance, headingTowards, type Point, turnBetween } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { boundKeys, type Gesture, likelyGestures } from "../../real-time/start/opening.ts";
import { cheapest } from "../../real-time/statistics.ts";
import { along, isKin, isSameWay, lengthOf, minus, shownActors } from "../space.ts";
import { findMotion, type Motion, type Track } from "../track.ts";
import { canPlayOn, type Watch, watchGame } from "./entry.ts";
import { findKeyEffects, type KeyEffect, type Prelude } from "./key-effect.ts";
import { withLatecomers } from "./latecomers.ts";

/** An actor that is on the screen when play begins. */
export interface Piece {
  /** Its place among the actors of the first scene of play, which is the same in every playthrough. */
  seat: number;
  actor: Actor;
  /** Where it began, and which way. That is before the first scene of play in a game that moves before it listens, or never listens. */
  start: Point & { direction: number };
  /** A `follower` goes where a controlled actor went. */
  role: "controlled" | "free" | "follower" | "still";
  keys: KeyEffect[];
  /** How it moves with no key pressed. */
  motion?: Motion;
  /** How many of its kind were on the screen at once, itself included. */
  count: number;
}

export interface Survey extends Watch {
  pieces: Piece[];
}

const MOVING_KEYS = ["Up", "Down", "Left", "Right", "w", "s", "a", "d"];
const MAX_KEYS = 14;
const MAX_PRELUDES = 5;
const MAX_OPENINGS = 8;
const MAX_GESTURES = 3;
/** A key that changes more actors at once pauses or restarts the game. */
const MAX_ANSWERING = 3;

export const isSteered = ({ keys }: Piece): boolean =>
  keys.some(({ kind, pxPerSecond }) => kind === "steers" || (kind === "turns" && pxPerSecond > 0));

function keysToTry({ game, ready }: Watch): string[] {
  const bound = new Set([...boundKeys(ready), ...boundKeys(game.scene)]);
  const usual = MOVING_KEYS.filter((key) => bound.has(key) || bound.has("*"));
  return [...new Set([...usual, ...bound])].filter((key) => !/^(\*|Escape)$/.test(key)).slice(0, MAX_KEYS);
}

/** Keys after which the others may work: a steered actor may not turn back, and a paddle may start against a wall. */
function preludesFor(effects: KeyEffect[], middle: Point, actor: Actor): Prelude[] {
  const inward = effects.toSorted(
    (a, b) => along(minus(middle, actor), b.direction) - along(minus(middle, actor), a.direction),
  );
  const [first] = inward;
  if (!first || first.kind === "turns") return [];
  const across = inward.find(({ direction }) => Math.abs(Math.abs(turnBetween(first.direction, direction)) - 90) < 5);
  const chosen = first.kind === "steers" && across ? [[first], [across], [first, across], [across, first]] : [[first]];
  return chosen.map((keys) =>
    keys.map(({ key, framesPerStep, lagSteps }) => ({ key, frames: framesPerStep * (lagSteps + 3) })),
  );
}

async function learnKeys(context: CheckContext, watch: Watch): Promise<Map<number, KeyEffect[]>> {
  const { entry, ready, tracks } = watch;
  const seats = new Map<number, KeyEffect[]>();
  const learn = async (key: string, prelude: Prelude): Promise<boolean> => {
    const effects = await findKeyEffects(context, entry, prelude, key);
    if (effects.size > MAX_ANSWERING) return false;
    for (const [seat, effect] of effects) seats.set(seat, [...(seats.get(seat) ?? []), effect]);
    return effects.size > 0;
  };
  let idle: string[] = [];
  for (const key of canPlayOn(ready) ? keysToTry(watch) : []) if (!(await learn(key, []))) idle.push(key);
  for (const [seat, effects] of [...seats]) {
    // One key that sets a resting actor going is a serve, not steering.
    const isServe = effects.every(
      ({ kind, direction }) => kind === "steers" && isSameWay(direction, effects[0]?.direction ?? 0),
    );
    if (isServe && !findMotion(tracks[seat]?.strides ?? [])) {
      seats.delete(seat);
      continue;
    }
    const { view } = ready.window;
    const middle = { x: (view.left + view.right) / 2, y: (view.bottom + view.top) / 2 };
    const tried = new Set<string>();
    const nextPrelude = () =>
      preludesFor(seats.get(seat) ?? [], middle, ready.actors[seat] as Actor).find(
        (each) => !tried.has(JSON.stringify(each)),
      );
    for (let prelude = nextPrelude(); prelude && tried.size < MAX_PRELUDES; prelude = nextPrelude()) {
      tried.add(JSON.stringify(prelude));
      for (const key of idle.filter((each) => MOVING_KEYS.includes(each.length > 1 ? each : each.toLowerCase()))) {
        if (await learn(key, prelude)) idle = idle.filter((each) => each !== key);
      }
    }
  }
  return seats;
}

/** It lies in line behind a controlled actor, or comes to where that one was. */
function follows({ strides }: Track, actor: Actor, leader: Piece): boolean {
  const reach = lengthOf(leader.actor.extent) / 2;
  const [first] = strides;
  const apart = distance(actor, leader.actor);
  const isAlike = isKin(actor, leader.actor) && actor.color === leader.actor.color;
  const isLevel = actor.x === leader.actor.x || actor.y === leader.actor.y;
  if (!first)
    return isSteered(leader) && isLevel && actor.shape === leader.actor.shape && apart < reach * (isAlike ? 14 : 5);
  const passes = ({ to }: (typeof strides)[number]) => distance(to.actor, leader.actor) < reach;
  const inLine = distance(ahead(actor, first.direction, distance(actor, leader.actor)), leader.actor) < reach;
  return leader.motion !== undefined && (inLine || strides.slice(0, 12).some(passes));
}

/** Where it took its first step of this size. A longer one before that only put it in its place. */
function findStart(actor: Actor, { entry, game, ready }: Watch, { stepPx, direction }: Motion): Piece["start"] {
  const scenes = entry.gestures.length > 0 ? [] : game.scenes.slice(0, ready.index + 1);
  const places = scenes.flatMap(({ actors }) => actors.filter(({ id, visible }) => id === actor.id && visible));
  const isStep = (from: Point, to = from) => Math.abs(distance(from, to) - stepPx) < stepPx / 2;
  const first = places.findIndex((from, at) => isStep(from, places[at + 1]));
  const [from, to] = first < 0 ? [] : places.slice(first);
  return from && to ? { ...from, direction: headingTowards(from, to) } : { ...actor, direction };
}

function piecesOf(watch: Watch, keys: Map<number, KeyEffect[]>): Piece[] {
  const { ready, tracks, game } = watch;
  const [shown, later] = [shownActors(ready), shownActors(game.scene)];
  const pieces = ready.actors.flatMap((actor, seat): Piece[] => {
    const motion = findMotion(tracks[seat]?.strides ?? []);
    if (!actor.visible || !(motion || shown.includes(actor))) return [];
    const count = Math.max(...[shown, later].map((actors) => actors.filter((other) => isKin(actor, other)).length), 1);
    const role = keys.has(seat) ? "controlled" : motion ? "free" : "still";
    const start = motion ? findStart(actor, watch, motion) : { ...actor, direction: 0 };
    return [{ seat, actor, start, role, keys: keys.get(seat) ?? [], motion, count }];
  });
  const leaders = pieces.filter(({ role }) => role === "controlled");
  return pieces.map((piece) => {
    const isBehind = (leader: Piece) => follows(tracks[piece.seat] as Track, piece.actor, leader);
    return piece.role !== "controlled" && leaders.some(isBehind) ? { ...piece, role: "follower" } : piece;
  });
}

const BEST_MERIT = 7;

function meritOf({ pieces, lively }: Survey): number {
  const keys = pieces.flatMap((piece) => piece.keys).length;
  return Number(keys > 0) * 4 + Number(lively || pieces.some(isSteered)) * 2 + Number(pieces.length > 0);
}

async function survey(context: CheckContext): Promise<Survey> {
  const queue: Gesture[][] = [[]];
  const screens = new Set<string>();
  const tried: Survey[] = [];
  for (let gestures = queue.shift(), count = 0; gestures && count < MAX_OPENINGS; gestures = queue.shift(), count++) {
    const watch = await watchGame(context, gestures);
    const { ready, lively } = watch;
    const screen = JSON.stringify([lively, ready.texts.map(({ text }) => text), boundKeys(ready), ready.actors.length]);
    if (screens.has(screen)) continue;
    screens.add(screen);
    const found = { ...watch, pieces: piecesOf(watch, await learnKeys(context, watch)) };
    if (meritOf(found) === BEST_MERIT) return withLatecomers(context, found);
    tried.push(found);
    if (!canPlayOn(ready) || gestures.length >= MAX_GESTURES) continue;
    const known = found.pieces.flatMap(({ keys }) => keys.map(({ key }) => key));
    const next = likelyGestures(ready).filter((gesture) => !("key" in gesture && known.includes(gesture.key)));
    const [keys, clicks] = [next.filter((each) => "key" in each), next.filter((each) => "click" in each)];
    queue.unshift(...[...keys.slice(0, 4), ...clicks.slice(0, 2)].map((gesture) => [...gestures, gesture]));
  }
  return cheapest(tried, (each) => -meritOf(each)) as Survey;
}

/** Finds the way into play, who is there and what each key does. It needs no rubric. */
export function surveyPlay(context: CheckContext): Promise<Survey> {
  return context.study(survey);
}
