import { isBareInput, type RuleEffect } from "../../rubric/rules/phrases.ts";
import { figure, type Point } from "../../scene/index.ts";
import {
  type Conduct,
  compareSpeeds,
  gainOf,
  isConduct,
  LEAST_TRAVEL_PX,
  observeConduct,
  type Sighting,
} from "../events/conduct.ts";
import { hasChanged, valuesOf } from "../events/counts.ts";
import { findEffects } from "../events/effects.ts";
import type { Happening } from "../events/happening.ts";
import { dot, isMover, movesOf, norm, STILL, travelOf, UNIT, velocityAt } from "../events/motion.ts";
import { endOf, lastOfPlay, roleOf } from "../events/named-things.ts";
import { placeAt, type Recording, type Role, type Thing } from "../events/recording.ts";
import { findLevelTwin, twinOf } from "../pilots/search/twins.ts";
import { lookOf } from "../sight/kinds.ts";
import { minus } from "../sight/space.ts";
import { legibleTexts } from "../sight/texts.ts";
import type { Window } from "./causation.ts";
import type { EffectOutcome, Trials } from "./outcomes.ts";

// The effects that are a state or a way of moving, and so are judged over the whole window after an event.

const SHORT_LOOK_SECONDS = 0.3;
const TAP_SCENES = 3;
/** In pixels a scene. Less may come of rounding. */
const LEAST_BRAKING_PX = 0.3;

export const NO_SUCH_NUMBER: EffectOutcome = { lacksNumber: true, instead: "the window shows no such number" };

/** What most of the things show. */
export function byMajority(sightings: Sighting[]): Sighting {
  const told = sightings.filter(({ holds }) => holds !== undefined);
  const against = told.filter(({ holds }) => !holds);
  if (told.length === 0) return {};
  return against.length * 2 > told.length ? (against[0] as Sighting) : { holds: true };
}

/**
 * Whether a thing that was going against a direction slowed, as a falling one does under thrust, by more than its
 * `twin`, which is the same thing in the recording with no input.
 */
function brakes(thing: Thing, twin: Thing | undefined, way: Point, from: number, to: number): boolean {
  const changeOf = (each: Thing, at: number) => dot(minus(velocityAt(each, at), velocityAt(each, from)), way);
  const hasLanded = movesOf(thing, to, to + TAP_SCENES).length === 0;
  return (
    !hasLanded &&
    movesOf(thing, from, to).some(({ at }) => changeOf(thing, at) > (twin ? changeOf(twin, at) : 0) + LEAST_BRAKING_PX)
  );
}

/** How a thing answered an input: it must move that way, and not only as it was going to anyway. */
function observeAnswer(
  effect: Conduct,
  thing: Thing,
  { event, from, to }: Window,
  { cast, idle, all }: Trials,
): Sighting {
  const { recording } = event;
  const pressAt = from - 1;
  const isSteered = thing.player !== undefined && thing.first <= pressAt;
  const isTossed =
    movesOf(thing, pressAt, event.at + 2).some(({ y }) => y > 0) &&
    "direction" in effect &&
    effect.direction === "down";
  const until = isSteered && !isTossed ? Math.min(to, Math.max(event.at + 4, recording.later(event.at, 0.6))) : to;
  const seen = observeConduct(effect, thing, { recording, from: pressAt, to: until }, cast);
  if (thing.first > pressAt) return seen;
  const way = "direction" in effect ? UNIT[effect.direction] : undefined;
  const before = velocityAt(thing, pressAt);
  const isFirst = recording.inputs.every(({ at, name }) => at >= pressAt || name === "pointer");
  const twin = isFirst && idle ? findLevelTwin(thing, idle, pressAt) : undefined;
  const isTap = event.at - pressAt <= TAP_SCENES;
  if (way && isSteered && effect.form === "A speeds up DIR" && !seen.holds && dot(before, way) < 0) {
    if (brakes(thing, idle && twinOf(thing, idle, pressAt), way, pressAt, event.at + 1)) return { holds: true };
    // Whole pixels may hide the little that a tap takes off its speed.
    if (isTap) return {};
  }
  // It moved as wanted. Credit the input only if it outdid its twin or, with no twin, its own speed before the press.
  if (seen.holds) {
    const own = travelOf(movesOf(thing, pressAt, until, true));
    if (twin) {
      if (
        way &&
        gainOf(movesOf(thing, pressAt, until, true), way) > gainOf(movesOf(twin, pressAt, until, true), way) + 1
      )
        return seen;
      const anyway = travelOf(movesOf(twin, pressAt, until, true));
      if (norm(minus(own, anyway)) < 1)
        return way && dot(before, way) <= 0 && dot(anyway, way) < 0 ? { holds: false } : {};
      return way && dot(minus(own, anyway), way) <= 0 ? {} : seen;
    }
    const fastest = Math.max(
      ...movesOf(thing, pressAt, until).map((move) => (way ? dot(move, way) : norm(move)) / (move.at - move.since)),
    );
    const goingPx = way ? dot(before, way) : norm(before);
    // If it was already going that way at about this speed, the input's effect can't be told.
    return goingPx > 0 && fastest <= goingPx * 1.2 ? {} : seen;
  }
  // A ship that gathers speed while a key is held only creeps after a short tap.
  const crept = travelOf(movesOf(thing, pressAt, until, true));
  if (isSteered && isTap && norm(crept) < LEAST_TRAVEL_PX && (way ? dot(crept, way) : norm(crept)) > 0) return {};
  if (!way || seen.isWrongPace) return seen;
  // An earlier press may have taken it to a wall, and a fall may be too fast for one press to turn.
  const earlier = all.find((other) => other.recording === recording && other.from < from);
  const soFar = earlier ? movesOf(thing, earlier.from - 1, pressAt, true) : [];
  const isAtWall = gainOf(soFar, way) > 0 && dot(travelOf(soFar), way) >= gainOf(soFar, way) - 1;
  const wasSlowed = earlier && dot(minus(velocityAt(thing, event.at + 1), before), way) > 0.5 && dot(before, way) < 0;
  const wasBraked =
    isSteered && isTap && twin && dot(before, way) < 0 && brakes(thing, twin, way, pressAt, event.at + 1);
  return isAtWall || wasSlowed || wasBraked ? {} : seen;
}

/** A player that blinks after a hit, and is hidden just before or after a press, can't be seen to answer it. */
function blinksDuring({ recording, from }: Happening, role: Role): boolean {
  const things = role.player === undefined ? [] : recording.thingsOf(role);
  const showsThroughout = things.some(({ first, last }) => first < from && last >= from + TAP_SCENES);
  return !showsThroughout && things.some(({ first }) => first < from) && things.some(({ first }) => first >= from);
}

function observeMotion(effect: Conduct, window: Window, trials: Trials): EffectOutcome {
  const { cast, event: phrase } = trials;
  const { event, from } = window;
  const { recording } = event;
  const role = roleOf(cast, effect.actor);
  const isByInput = isBareInput(phrase) && phrase.form !== "wait";
  if (isByInput && blinksDuring(event, role)) return {};
  // A key may still be held when the game ends.
  const playGoesOn = lastOfPlay(recording, cast) > (isByInput ? from : event.at);
  const to = playGoesOn ? Math.min(window.to, lastOfPlay(recording, cast)) : window.to;
  const present = recording.thingsOf(role).filter(({ first, last }) => first <= to && last > from);
  const own = present.filter((thing) => event.things.includes(thing));
  const fresh = isByInput
    ? present.filter(
        (thing) => thing.first >= from || thing.places.some(({ at, jumped }) => jumped && at >= from && at <= to),
      )
    : [];
  const things = own.length > 0 ? own : fresh.length > 0 ? fresh : present;
  if (things.length === 0) return { holds: false, instead: "none was in the window" };
  if (phrase.form === "wait")
    return byMajority(things.map((thing) => observeConduct(effect, thing, { recording, from: from - 1, to }, cast)));
  if (effect.form === "A speeds up")
    return compareSpeeds(recording, own.length > 0 ? own : recording.thingsOf(role), isByInput ? from : event.at, to);
  if (isByInput) {
    const answers = things.map((thing) => observeAnswer(effect, thing, { ...window, to }, trials));
    // If the input sets one resting thing moving, that is enough, although the others stay still.
    return (
      answers.find(
        ({ holds }, index) => holds && things[index]?.first === 0 && velocityAt(things[index], from - 1) === STILL,
      ) ?? byMajority(answers)
    );
  }
  const soon =
    own.length > 0 && "direction" in effect && effect.form !== "A speeds up DIR"
      ? Math.min(to, Math.max(event.at + 4, recording.later(event.at, SHORT_LOOK_SECONDS)))
      : to;
  // A game may answer in the very step that takes a thing to a side, as when a fleet drops a row.
  const isAlongSide = event.normal && "direction" in effect && dot(event.normal, UNIT[effect.direction]) === 0;
  const stepAt = isAlongSide && own[0] ? placeAt(own[0], event.at - Number(phrase.form === "A bounces")).at : event.at;
  const start = isAlongSide || effect.form === "A moves DIR by AMOUNT" ? stepAt - 1 : event.at;
  return byMajority(things.map((thing) => observeConduct(effect, thing, { recording, from: start, to: soon }, cast)));
}

function pictureOf(recording: Recording, at: number): string {
  const things = (recording.shown[at] ?? []).map((thing) => {
    const { x, y } = placeAt(thing, at);
    return `${lookOf(thing.actor)} ${thing.changes.filter((moment) => moment <= at).length} ${Math.round(x)} ${Math.round(y)}`;
  });
  return [...things.sort(), ...legibleTexts(recording.scene(at)).map(({ text }) => text)].join("|");
}

function observeNoChange({ event, from, to }: Window, { cast, idle, event: phrase }: Trials): EffectOutcome {
  const { recording } = event;
  const instead = "the window changed";
  const isUnchanged = pictureOf(recording, from - 1) === pictureOf(recording, to);
  const isAsWhenIdle = idle && idle !== recording && pictureOf(idle, from - 1) === pictureOf(recording, from - 1);
  if (isAsWhenIdle && to <= idle.last) return { holds: pictureOf(idle, to) === pictureOf(recording, to), instead };
  if (isUnchanged || phrase.form === "wait" || !recording.things.some(isMover)) return { holds: isUnchanged, instead };
  if (isBareInput(phrase)) return {};
  // Where other things move on regardless, look at the numbers and at the things that took part.
  const soon = Math.min(to, event.at + 5);
  const hasCounted = [...cast.numbers.values()].some(
    (counter) => valuesOf(recording, counter)[from] !== valuesOf(recording, counter)[soon],
  );
  const isAffected = event.things.some(
    (thing) => thing.last < soon || thing.places.some(({ at, jumped }) => jumped && at >= from && at <= soon),
  );
  return { holds: !hasCounted && !isAffected && lastOfPlay(recording, cast) >= soon, instead };
}

/** It is `undefined` for an effect that happens at one moment. */
export function observeLasting(effect: RuleEffect, window: Window, trials: Trials): EffectOutcome | undefined {
  const { cast } = trials;
  const { event, from, to } = window;
  const { recording } = event;
  if (isConduct(effect)) return observeMotion(effect, window, trials);
  if (effect.form === "nothing changes") return observeNoChange(window, trials);
  if (effect.form === "game goes on") {
    const endAt = endOf(recording, cast)?.at;
    if (endAt === undefined || endAt > to || endAt < from - 1) return { holds: true };
    // A later end may have another cause.
    return {
      holds: false,
      cutShort: recording.seconds(event.at, endAt) > SHORT_LOOK_SECONDS && trials.event.form !== "wait",
      instead: "it ended",
    };
  }
  if (effect.form === "N is AMOUNT") {
    const counter = cast.numbers.get(effect.number);
    const values = counter ? valuesOf(recording, counter).slice(Math.min(event.at + 1, to), to + 1) : [];
    const last = values.at(-1);
    const seen = last === undefined ? NO_SUCH_NUMBER : { instead: `it was ${figure(last)}` };
    const holds = values.includes(effect.amount);
    // A number that play has never changed can't be seen to be put back.
    const mayBeStart = isBareInput(trials.event) && endOf(recording, cast) === undefined;
    return holds && counter && !mayBeStart && !hasChanged(recording, counter, to) ? {} : { holds, ...seen };
  }
  if (trials.event.form !== "wait") return undefined;
  // With no input there is no cause to look for.
  if (effect.form === "A stops") {
    const things = recording.shownOf(roleOf(cast, effect.actor), to);
    return byMajority(things.map((thing) => ({ holds: velocityAt(thing, to) === STILL, instead: "it kept moving" })));
  }
  const found = findEffects(effect, recording, cast)?.find(
    ({ at, amount }) =>
      at <= to && (!effect.form.endsWith("by AMOUNT") || ("amount" in effect && amount === effect.amount)),
  );
  return { holds: found !== undefined, at: found?.at };
}
