import type { Actor, Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import { gapBetween, isSameWay, longerSideOf } from "../sight/space.ts";
import type { Track } from "../sight/track.ts";
import { findMotion } from "../sight/track.ts";
import { showsActors } from "./entry.ts";
import { findIdleKeys } from "./idle-keys.ts";
import type { PressStyle } from "./key-effect.ts";
import { findKeyEffects, type KeyEffect } from "./key-effect.ts";
import type { Prelude } from "./key-trial.ts";
import { boundKeys, MOVING_KEYS, usualFirst } from "./opening.ts";
import { bobs } from "./pieces.ts";
import { preludesFor } from "./preludes.ts";
import { planRunUp } from "./run-up.ts";
import type { Watch } from "./watch.ts";

const MAX_KEYS = 14;
/** When the first keys do nothing, the others are tried together. */
const IDLE_KEYS_OF_A_MENU = 2;
const SERVING_KEYS = ["space", "Return"];
/** On a French keyboard these lie where others have "w" and "a". */
const FRENCH_KEYS = ["z", "q"];
const MAX_PRELUDES = 7;
const ARROWS: Record<string, number> = { Right: 0, d: 0, Up: 90, w: 90, Left: 180, a: 180, Down: 270, s: 270 };
/** A key that changes more actors at once pauses or restarts the game. */
const MAX_ANSWERING = 3;

export function keysToTry({ game, ready }: Watch): string[] {
  const bound = [ready, game.scene].flatMap(boundKeys).filter((key) => key !== "Escape");
  return usualFirst(bound, MOVING_KEYS).slice(0, MAX_KEYS);
}

/** Whether an actor's only keys leave a menu, pause or restart. They control the game, and not that actor. */
function runsTheGame(effects: KeyEffect[], mostKeys: number): boolean {
  const [effect, ...others] = effects;
  // Beside a player with several keys, a thing that just one other key shifts is only being put elsewhere.
  const isShifted = effect?.kind === "steps" && others.length === 0 && !MOVING_KEYS.includes(effect.key);
  if (isShifted && mostKeys > 2) return true;
  const areMenuChoices = effects.every(({ key, uneven }) => uneven && /^\d$/.test(key));
  return areMenuChoices || (others.length === 0 && (effect?.changesWords || /^[pr]$/i.test(effect?.key ?? "")));
}

/**
 * Saves playthroughs by trying a key in the way that the known keys work. Unless the game listens for both the press
 * and the release, holding is tried only if a tap does nothing.
 */
function pressStyleFor({ ready, game }: Watch, key: string, known: KeyEffect[]): PressStyle {
  const hears = (event: "pressKeys" | "releaseKeys"): boolean =>
    [ready, game.scene].some(({ controls }) => controls[event].includes(key) || controls[event].includes("*"));
  const tapsSteer = known.filter(({ kind, polled }) => kind === "steers" && !polled).length >= 2;
  if (tapsSteer) return "tap";
  if (known.some(({ kind }) => kind === "glides")) return "hold-first";
  return hears("pressKeys") && hears("releaseKeys") ? "both" : "tap-first";
}

/**
 * Whether the keys only serve a ball or start the game, by setting an actor going in one direction. The exception is a
 * key that sets the only player walking while other things already move.
 */
function isServe(
  effects: KeyEffect[],
  index: number,
  { ready, tracks, lively }: Watch,
  isOnlyPlayer: boolean,
): boolean {
  const [actor, track] = [ready.actors[index] as Actor, tracks[index] as Track];
  const isOneWay = effects.every(
    ({ kind, direction }) => kind === "steers" && isSameWay(direction, effects[0]?.direction ?? 0),
  );
  // If another actor has keys too, Space or Return on a moving thing is a serve, whichever direction it gives.
  const isServedAnew = !isOnlyPlayer && effects.every(({ key }) => SERVING_KEYS.includes(key));
  if (isServedAnew && findMotion(track.strides)) return true;
  if (!isOneWay) return false;
  if (findMotion(track.strides)) return bobs(actor, track);
  return !(lively && isOnlyPlayer && effects.every(({ uneven }) => !uneven));
}

/** A ball that rests on a paddle until it is served moves with the paddle's keys, and is no player. */
function isCarried(index: number, answering: Map<number, KeyEffect[]>, { actors }: Scene): boolean {
  const actor = actors[index] as Actor;
  const shoves = (answering.get(index) ?? []).filter(({ kind }) => kind === "steps" || kind === "glides");
  return [...answering].some(([otherIndex, effects]) => {
    const other = actors[otherIndex] as Actor;
    const restsOnIt =
      longerSideOf(other.extent) > longerSideOf(actor.extent) * 2 &&
      gapBetween(actor, other) < longerSideOf(actor.extent);
    return restsOnIt && shoves.some(({ key }) => effects.some((effect) => effect.key === key));
  });
}

/**
 * The keys that only start the game. If any key starts it and the actor can't reverse, Left may seem to steer right,
 * just as Right does.
 */
function findMereStarts(effects: KeyEffect[]): KeyEffect[] {
  const goes = ({ kind, key, direction }: KeyEffect, turn: number): boolean =>
    kind === "steers" && key in ARROWS && isSameWay(direction, (ARROWS[key] ?? 0) + turn);
  return effects.filter(
    (effect) =>
      goes(effect, 180) && effects.some((other) => goes(other, 0) && isSameWay(other.direction, effect.direction)),
  );
}

const isLetter = (key: string): boolean => /^[a-z]$/i.test(key);

/**
 * Whether a key that did nothing is no use trying again: the arrows steer its way and no letter does anything, or the
 * other way round.
 */
function isOfUnusedSet(key: string, known: KeyEffect[]): boolean {
  const hasTwin = known.some((effect) => effect.kind === "steers" && ARROWS[effect.key] === ARROWS[key]);
  return (
    key in ARROWS && hasTwin && !known.some((other) => other.key in ARROWS && isLetter(other.key) === isLetter(key))
  );
}

/** The keys of a steered actor, with those that had no room to show their way tried again after a run-up. */
async function withCrampedKeys(context: CheckContext, watch: Watch, index: number, known: KeyEffect[]) {
  let effects = known;
  const arrows = keysToTry(watch).filter((key) => key in ARROWS);
  // A key that is learned late may open the way to one that was passed over.
  for (const key of [...arrows, ...arrows]) {
    const [way, steering] = [ARROWS[key] ?? 0, effects.filter(({ kind }) => kind === "steers")];
    const isLacking = steering.every((effect) => effect.key !== key && !isSameWay(effect.direction, way));
    const runUp = isLacking ? planRunUp(watch, index, steering, way) : undefined;
    if (!runUp) continue;
    const style: PressStyle = steering.some(({ polled }) => polled) ? "tap-first" : "tap";
    const effect = (await context.memoize(findKeyEffects, watch.entry, runUp, key, style)).get(index);
    if (effect?.kind === "steers") effects = [...effects.filter((each) => each.key !== key), effect];
  }
  return effects;
}

/** What the keys do, by the index of each actor that answers any. */
export async function learnKeys(context: CheckContext, watch: Watch): Promise<Map<number, KeyEffect[]>> {
  const { entry, ready } = watch;
  const answering = new Map<number, KeyEffect[]>();
  const learn = async (key: string, prelude: Prelude): Promise<boolean> => {
    const effects = await findKeyEffects(
      context,
      entry,
      prelude,
      key,
      pressStyleFor(watch, key, [...answering.values()].flat()),
    );
    if (effects.size > MAX_ANSWERING) return false;
    for (const [index, effect] of effects) answering.set(index, [...(answering.get(index) ?? []), effect]);
    return effects.size > 0;
  };
  let idle: string[] = [];
  // On a screen with no actor, such as a menu, there is nobody for a key to move.
  const keys = canPlayOn(ready) && showsActors(ready) ? keysToTry(watch) : [];
  const movingKeys = FRENCH_KEYS.every((key) => keys.includes(key)) ? [...MOVING_KEYS, ...FRENCH_KEYS] : MOVING_KEYS;
  let knownIdle: string[] = [];
  for (const [at, key] of keys.entries()) {
    const mayBeMenu = at === IDLE_KEYS_OF_A_MENU && answering.size === 0 && keys.length - at > IDLE_KEYS_OF_A_MENU;
    if (mayBeMenu) knownIdle = await findIdleKeys(context, entry, keys.slice(at));
    if (knownIdle.includes(key) || !(await learn(key, []))) idle.push(key);
  }
  for (const [index, effects] of [...answering]) {
    if (isServe(effects, index, watch, answering.size === 1) || isCarried(index, answering, ready)) {
      answering.delete(index);
      continue;
    }
    // An actor whose only key is Space can't be steered into a better position for trying the other keys.
    if (effects.length === 1 && effects[0]?.key === "space") continue;
    const starts = findMereStarts(effects);
    answering.set(
      index,
      effects.filter((effect) => !starts.includes(effect)),
    );
    idle.push(...starts.map(({ key }) => key));
    // Retry the movement keys that did nothing after each prelude. A key that is learned may add new preludes.
    const tried = new Set<string>();
    const nextPrelude = () =>
      preludesFor(answering.get(index) ?? [], ready.window.view, ready.actors[index] as Actor).find(
        (each) => !tried.has(JSON.stringify(each)),
      );
    for (let prelude = nextPrelude(); prelude && tried.size < MAX_PRELUDES; prelude = nextPrelude()) {
      tried.add(JSON.stringify(prelude));
      // The way back from an actor's only key may be on any letter.
      const mayMove = (key: string): boolean =>
        movingKeys.includes(isLetter(key) ? key.toLowerCase() : key) || (isLetter(key) && effects.length === 1);
      for (const key of idle.filter(mayMove)) {
        if (isOfUnusedSet(key, [...answering.values()].flat())) continue;
        if (await learn(key, prelude)) idle = idle.filter((each) => each !== key);
      }
    }
    answering.set(index, await withCrampedKeys(context, watch, index, answering.get(index) ?? []));
  }
  // A self-moving actor that answers only the start key is just served or paused by it, if another actor has more keys.
  const isOnlyStarted = (index: number, effects: KeyEffect[]): boolean =>
    findMotion(watch.tracks[index]?.strides ?? []) !== undefined &&
    effects.every(({ key }) => entry.gestures.some((gesture) => "key" in gesture && gesture.key === key)) &&
    [...answering].some(([other, keys]) => other !== index && keys.length > Math.max(1, effects.length));
  const mostKeys = Math.max(0, ...[...answering.values()].map(({ length }) => length));
  return new Map(
    [...answering].filter(([index, effects]) => !runsTheGame(effects, mostKeys) && !isOnlyStarted(index, effects)),
  );
}
