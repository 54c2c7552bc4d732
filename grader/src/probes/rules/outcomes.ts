import { isBareInput, isInput, type RuleEffect, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { distance, figure } from "../../scene/index.ts";
import type { Sighting } from "../events/conduct.ts";
import { valuesOf } from "../events/counts.ts";
import { findEffects } from "../events/effects.ts";
import type { Happening } from "../events/happening.ts";
import { dot, STILL, velocityAt } from "../events/motion.ts";
import { type Cast, endOf, roleOf } from "../events/named-things.ts";
import { placeAt, type Recording } from "../events/recording.ts";
import { longerSideOf } from "../sight/space.ts";
import { observeOnBoard } from "./board/effects.ts";
import { AT_ONCE_SCENES, measureBackground, type Window } from "./causation.ts";
import {
  crashesAt,
  findOtherEnding,
  isLeftHalted,
  isPlayerTakenAway,
  mayAwaitInput,
  PROMPT_SECONDS,
  playsOnInSilence,
} from "./endings.ts";
import { NO_SUCH_NUMBER, observeLasting } from "./lasting-effects.ts";

/** Whether an effect followed one time that its event happened. */
export interface EffectOutcome extends Sighting {
  /** It didn't follow, but the game ended or the recording did before its time was up. */
  cutShort?: boolean;
  /** It followed, but it is also common at other times. */
  mayBeChance?: boolean;
  /** It is only a best estimate. */
  unsure?: boolean;
  /** The program crashed at the very moment of the event. */
  crashed?: boolean;
  /** The effect is about a number that the window didn't show. */
  lacksNumber?: boolean;
  /** When the effect showed. */
  at?: number;
}

/** The times that one event happened, and all that is needed to say what followed them. */
export interface Trials {
  event: RuleEvent;
  /** The occurrences to judge. */
  happenings: Happening[];
  /** All occurrences, including those that only explain effects, such as the first two of `EVENT 3 times`. */
  all: Happening[];
  recordings: Recording[];
  idle?: Recording;
  withinSeconds: number;
  cast: Cast;
  /** A number that starts at 0, and may not go below it. */
  toRaise?: string;
}

/** Many games count a pass only once the thing that went by has left the window, however long that takes. */
function leavingOf({ recording, at, things }: Happening): number | undefined {
  const passer = things.find((thing) => thing.player === undefined && velocityAt(thing, at) !== STILL);
  if (!passer) return undefined;
  const goneAt = passer.places.find((place) => place.jumped && place.at > at)?.at ?? passer.last;
  return recording.later(goneAt, PROMPT_SECONDS);
}

function windowOf(event: Happening, { withinSeconds, event: phrase, all }: Trials): Window {
  const { recording, from, at, until } = event;
  const to = until ?? Math.max(recording.later(at, withinSeconds), Math.min(recording.last, at + AT_ONCE_SCENES));
  if (phrase.form === "A passes B") return { event, from: from - 2, to: Math.max(to, leavingOf(event) ?? to) };
  if (!isBareInput(phrase)) return { event, from: from - 2, to };
  const next = all.find((other) => other.recording === recording && other.from > from);
  return { event, from, to: next && !phrase.times ? Math.min(to, next.from - 1) : to };
}

/** A thing that took part must respond before it has gone on its way, or else it did so for a reason of its own. */
function isResponse(effect: Happening, event: Happening, { event: phrase }: Trials): boolean {
  if (effect.normal && event.normal && dot(effect.normal, event.normal) <= 0) return false;
  if (phrase.form !== "A touches B" && phrase.form !== "click A") return true;
  if (effect.from <= event.at + AT_ONCE_SCENES) return !effect.doubtful || effect.at <= event.at + 1;
  return (
    !effect.normal &&
    !effect.doubtful &&
    effect.things.some((thing) => {
      const [then, now] = [placeAt(thing, event.at), placeAt(thing, effect.from - 1)];
      const hasChanged = thing.changes.some((at) => at >= event.from && at <= event.at + AT_ONCE_SCENES);
      return event.things.includes(thing) && (hasChanged || distance(then, now) < longerSideOf(then.box) / 2);
    })
  );
}

/** Whether all the things of a name stand still at a moment, having moved before. */
function areAtRest(actor: string, recording: Recording, at: number, cast: Cast): boolean {
  const things = recording.shownOf(roleOf(cast, actor), at);
  return (
    things.length > 0 && things.every((thing) => placeAt(thing, at).at > thing.first && velocityAt(thing, at) === STILL)
  );
}

/** What there was to see in place of an effect that didn't come. */
function describeAbsence(effect: RuleEffect, { recording, at }: Happening, cast: Cast): EffectOutcome {
  if (effect.form === "game ends")
    return { instead: endOf(recording, cast)?.sign === "crash" ? "the program crashed" : "the game went on" };
  if ("number" in effect) {
    const counter = cast.numbers.get(effect.number);
    const value = counter && valuesOf(recording, counter)[at];
    return value === undefined ? NO_SUCH_NUMBER : { instead: `it stayed at ${figure(value)}` };
  }
  const absences: Record<string, string> = {
    "A vanishes": "it stayed",
    "A bounces": "it didn't turn back",
    "A appears": "none did",
  };
  return { instead: absences[effect.form] };
}

/** Whether a number that is to fall was at 0, where the game may well hold it. */
function isAtFloor(effect: RuleEffect, { recording, from }: Happening, { cast, toRaise }: Trials): boolean {
  const counter = "number" in effect && effect.number === toRaise ? cast.numbers.get(effect.number) : undefined;
  return counter !== undefined && valuesOf(recording, counter)[Math.max(0, from - 1)] === 0;
}

function observeMomentary(effect: RuleEffect, effects: Happening[], trials: Trials): EffectOutcome[] {
  const { cast, happenings, all, recordings, idle } = trials;
  const windows = new Map([...all, ...happenings].map((event) => [event, windowOf(event, trials)]));
  const isEnd = effect.form === "game ends";
  const watched = [...new Set([...recordings, ...(idle ? [idle] : [])])];
  const background = measureBackground(
    isEnd ? [] : effects,
    [...windows.values()],
    watched,
    cast,
    isInput(trials.event),
  );
  const used = new Set<Happening>();
  // Clear events have the first pick of the effects.
  const byClearness = [...happenings].sort((a, b) => Number(a.doubtful ?? false) - Number(b.doubtful ?? false));
  const outcomes = new Map<Happening, EffectOutcome>();
  // For each event, look in its window for an effect with no other cause. The end of a game must also not be explained
  // by a later event. With no such effect, record whether the event's time was cut short.
  for (const event of byClearness) {
    const window = windows.get(event) as Window;
    const { recording } = event;
    const isAboutOwn =
      "actor" in effect &&
      !effect.form.startsWith("A appears") &&
      event.things.some((thing) => roleOf(cast, effect.actor).includes(thing, recording));
    const inWindow = effects.filter(
      (each) =>
        each.recording === recording &&
        each.at >= window.from &&
        each.from <= window.to &&
        each.at <= Math.max(window.to, event.at + AT_ONCE_SCENES),
    );
    const fitting = inWindow.filter(
      (each) =>
        !isAboutOwn || (each.things.some((thing) => event.things.includes(thing)) && isResponse(each, event, trials)),
    );
    const isAtOnce = (each: Happening) => each.from <= event.at + AT_ONCE_SCENES;
    const free = fitting.filter(
      (each) => !used.has(each) || isAboutOwn || isEnd || (isAtOnce(each) && each.at >= event.at - 1),
    );
    // What happens at once to a thing that took part needs no further proof.
    const causeOf = (each: Happening) =>
      isAboutOwn && isAtOnce(each) ? undefined : background.findOtherCause(each, window);
    const answer = free.find((each) => causeOf(each) === undefined);
    const endAt = endOf(recording, cast)?.at;
    const isRepeatedFirst = (end: Happening) =>
      all.some(
        (next) =>
          next.recording === recording &&
          !next.doubtful &&
          next.at <= end.at &&
          recording.seconds(event.at, next.from) > 0.5,
      );
    const restsAt = (at: number) => "actor" in effect && areAtRest(effect.actor, recording, at, cast);
    const otherEnding = answer && isEnd ? findOtherEnding(event, answer.at, cast) : undefined;
    if (answer && isEnd && (otherEnding || isRepeatedFirst(answer))) {
      const wentOn = recording.seconds(event.at, answer.at) > PROMPT_SECONDS && otherEnding !== "side";
      // A thing that only drew level with the player may not have caused the end, so this miss is weak evidence.
      const cutShort = otherEnding === "level";
      outcomes.set(event, wentOn ? { holds: false, cutShort, instead: "the game went on" } : {});
    } else if (answer && isEnd && endOf(recording, cast)?.sign === "emptied") {
      // Only a player that was steered afterwards shows whether play went on.
      const cutShort = recording.inputs.every(({ at }) => at < answer.at);
      const unsure = !playsOnInSilence(recording, answer.at);
      outcomes.set(event, { holds: false, cutShort, unsure, instead: "it only went out of the window" });
    } else if (answer && isEnd && mayAwaitInput(event, cast)) {
      outcomes.set(event, {});
    } else if (answer) {
      for (const each of free) if (each.at === answer.at) used.add(each);
      const wanted = effect.form.endsWith("by AMOUNT") && "amount" in effect ? effect.amount : undefined;
      const count = Math.max(1, event.things.length - (trials.event.form === "A touches B" ? 1 : 0));
      const isRightSize = wanted === undefined || [wanted, wanted * count].includes(answer.amount ?? 0);
      const mayBeChance = background.isCommon && !isAboutOwn;
      outcomes.set(event, {
        holds: isRightSize,
        at: answer.at,
        mayBeChance,
        instead: `it changed by ${figure(answer.amount ?? 0)}`,
      });
    } else if (effect.form === "A stops" && isInput(trials.event) && [event.from - 1, window.to].some(restsAt)) {
      // A key that stops things may set them going again at its next press, too soon for a long rest to show.
      outcomes.set(event, restsAt(event.from - 1) ? {} : { holds: true, at: window.to });
    } else {
      const needsUntil = isAboutOwn && trials.event.form === "A touches B" ? event.at + AT_ONCE_SCENES : window.to;
      const endedFirst = endAt !== undefined && endAt < needsUntil && endAt > event.at + AT_ONCE_SCENES;
      const ranOut =
        endAt === undefined &&
        needsUntil >= recording.last &&
        event.until === undefined &&
        (recording.seconds(event.at, recording.last) < trials.withinSeconds * 0.95 ||
          trials.event.form === "A passes B");
      const cannotShow = isEnd ? isLeftHalted(event, window.to, cast) : isAtFloor(effect, event, trials);
      const cutShort = endedFirst || ranOut || cannotShow;
      const crashed = crashesAt(event, cast);
      const instead = crashed ? "the program crashed" : free[0] && causeOf(free[0]);
      const absence = instead ? { instead } : describeAbsence(effect, event, cast);
      const unsure = isEnd && !crashed && isPlayerTakenAway(event);
      outcomes.set(event, { holds: false, cutShort, crashed, unsure, ...absence });
    }
  }
  return happenings.map((event) => outcomes.get(event) as EffectOutcome);
}

/** For each time that the event happened, whether the effect followed because of it. */
export function observe(effect: RuleEffect, trials: Trials): EffectOutcome[] {
  const { happenings, recordings, idle, cast } = trials;
  const onBoard = happenings.map((event) => observeOnBoard(effect, event));
  if (onBoard.every((outcome) => outcome !== undefined)) return onBoard;
  const lasting = happenings.map((event) => observeLasting(effect, windowOf(event, trials), trials));
  if (lasting.every((outcome) => outcome !== undefined)) return lasting;
  const watched = [...new Set([...recordings, ...(idle ? [idle] : [])])];
  return observeMomentary(
    effect,
    watched.flatMap((recording) => findEffects(effect, recording, cast) ?? []),
    trials,
  );
}
