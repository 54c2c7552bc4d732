import type { Happening } from "../events/happening.ts";
import { type Cast, lastOfPlay } from "../events/named-things.ts";
import type { Recording, Role } from "../events/recording.ts";
import { findTouches } from "../events/touches.ts";
import { groupBy, median, sum } from "../statistics.ts";

// Tells an effect that an event caused from one that would have come anyway. The test is what the game does at other
// times: an effect that also comes with no event near is credited only if it comes at once, and never if it keeps to a
// clock or to one of the player's keys.

/** The moments of a recording in which an effect may be the answer to one event. */
export interface Window {
  event: Happening;
  from: number;
  to: number;
}

/** An effect within this many scenes of an event came at once. */
export const AT_ONCE_SCENES = 3;
/**
 * Limits on the chance that an effect falls in a window by coincidence. Above `common`, it is credited only if it comes
 * at once. Above `constant`, not even then.
 */
const CHANCE = { common: 0.15, constant: 0.4 };
const NEAR_END_SECONDS = 0.6;

export interface Background {
  /** The effect also comes with no event near. */
  isCommon: boolean;
  /** Why an effect in a window isn't credited to that window's event, if it isn't. */
  findOtherCause(effect: Happening, window: Window): string | undefined;
}

/** Those of the effects of one recording that come at an even beat, where at least one has no event to explain it. */
function findTicks(effects: Happening[], strays: Set<Happening>): Happening[] {
  const usual = median(effects.map(({ amount = 0 }) => amount));
  const ticks = effects.filter(({ amount = 0 }) => amount <= usual);
  const gaps = ticks.slice(1).map(({ at, recording }, index) => recording.seconds((ticks[index] as Happening).at, at));
  const [first] = ticks;
  if (!first || gaps.length < 2 || !ticks.some((tick) => strays.has(tick))) return [];
  const [beat, slack] = [median(gaps), first.recording.seconds(0, 1) * 1.5];
  const onBeat = gaps.filter((gap) => Math.abs(gap - beat) <= slack).length;
  const beginsByItself = strays.has(first) || ticks.filter((tick) => strays.has(tick)).length >= 2;
  return onBeat >= gaps.length * 0.8 && beginsByItself ? ticks : [];
}

/** Extends a regular beat found in one recording to recordings too short to show it, and to a game's last moments. */
function findFurtherTicks(effects: Happening[], clock: Happening[]): Happening[] {
  const [first, second] = clock;
  if (!first || !second) return [];
  const { recording } = first;
  const [start, beat] = [recording.seconds(0, first.at), recording.seconds(first.at, second.at)];
  const slack = recording.seconds(0, 1) * 2.5;
  return effects.filter((effect) => {
    const before = effects.findLast((other) => other.recording === effect.recording && other.at < effect.at);
    const wait = effect.recording.seconds(before?.at ?? 0, effect.at);
    return effect.amount === second.amount && Math.abs(wait - (before ? beat : start)) <= slack;
  });
}

/** The input that nearly every one of the effects came straight after, though it was given seldom. */
function findKeyBehind(effects: Happening[], recordings: Recording[]): string | undefined {
  const inputs = groupBy(
    recordings.flatMap((recording) => recording.inputs.map((input) => ({ ...input, recording }))),
    ({ name }) => name,
  );
  const scenes = sum(recordings.map(({ last }) => last));
  for (const [name, given] of inputs) {
    const following = effects.filter(({ recording, at }) =>
      given.some((input) => input.recording === recording && at > input.at && at <= input.at + AT_ONCE_SCENES),
    );
    const isSeldom = given.length * AT_ONCE_SCENES < scenes * 0.3;
    if (following.length >= 3 && following.length >= effects.length * 0.9 && isSeldom) return name;
  }
  return undefined;
}

/** `effects` are all that the recordings show, and `windows` those of every event in them. */
export function measureBackground(
  effects: Happening[],
  windows: Window[],
  recordings: Recording[],
  cast: Cast,
  isByInput: boolean,
): Background {
  const strays = new Set<Happening>();
  const ticks = new Set<Happening>();
  let clock: Happening[] | undefined;
  let quietSeconds = 0;
  const players = [...new Set(windows.flatMap(({ event }) => event.things.flatMap(({ player }) => player ?? [])))];
  // In each recording, add up the time outside all event windows, and collect the effects in that time (`strays`) and
  // those that come at a regular beat (`ticks`).
  for (const recording of recordings) {
    const end = recording.later(lastOfPlay(recording, cast), -NEAR_END_SECONDS);
    const isCovered = new Uint8Array(recording.last + 1);
    for (const { event, from, to } of windows)
      if (event.recording === recording) isCovered.fill(1, Math.max(0, from), to + 1);
    for (let at = 1; at <= end; at++) {
      // The event may happen unseen while its player is outside the window.
      if (players.some((index) => !recording.shown[at]?.some(({ player }) => player === index))) isCovered[at] = 1;
      if (!isCovered[at]) quietSeconds += recording.seconds(at - 1, at);
    }
    const own = effects.filter((effect) => effect.recording === recording && effect.at <= end);
    for (const effect of own) if (!isCovered[effect.at] && effect.at > 2 && !effect.doubtful) strays.add(effect);
    const found = own.every(({ amount }) => amount !== undefined) ? findTicks(own, strays) : [];
    for (const tick of found) ticks.add(tick);
    if (found.slice(0, 2).filter((tick) => strays.has(tick)).length === 2) clock ??= found;
  }
  for (const tick of findFurtherTicks(effects, clock ?? [])) ticks.add(tick);
  const strayMoments = new Set([...strays].map(({ recording, at }) => `${recordings.indexOf(recording)} ${at}`)).size;
  const perSecond =
    strayMoments >= 2 && strays.size >= effects.length * 0.15 ? strayMoments / Math.max(1, quietSeconds) : 0;
  const largestStray = [...strays].reduce((most, { amount = 0 }) => Math.max(most, amount), 0);
  const key = isByInput ? undefined : findKeyBehind(effects, recordings);
  const chanceIn = ({ event }: Window, to: number) => perSecond * event.recording.seconds(event.from - 1, to);
  return {
    isCommon: windows.some((window) => chanceIn(window, window.to) > CHANCE.common),
    findOtherCause(effect, window) {
      if (ticks.has(effect)) return "it does so at an even beat, whatever happens";
      if (key !== undefined)
        return `it does so at each ${key === "click" ? "click" : `press of "${key}"`}, whatever happens`;
      const standsOut = (effect.amount ?? 0) > largestStray;
      if (standsOut || chanceIn(window, window.to) <= CHANCE.common) return undefined;
      const atOnce = window.event.at + AT_ONCE_SCENES;
      const isTelling = effect.from <= atOnce && chanceIn(window, atOnce) <= CHANCE.constant;
      return isTelling ? undefined : "it does so just as much at other times";
    },
  };
}

/** Whether, just as an effect showed, a thing of the event was meeting one that had no part in it. */
export function hasOtherMeeting({ recording, things }: Happening, effectAt: number, cast: Cast): boolean {
  const isInEvent = (role: Role) => things.some((thing) => role.includes(thing, recording));
  const roles = [...cast.roles.values()];
  const own: Role = { key: "those that took part", includes: (thing) => things.includes(thing) };
  return roles
    .filter((role) => !isInEvent(role))
    .flatMap((role) => findTouches(recording, own, role))
    .some(({ from, at }) => effectAt >= from - AT_ONCE_SCENES && effectAt <= at + AT_ONCE_SCENES);
}
