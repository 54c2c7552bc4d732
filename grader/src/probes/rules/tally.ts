import { isInput, type RuleEffect } from "../../rubric/rules/phrases.ts";
import { isPlainEvent } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { bouncesOf, wentOut } from "../events/motion.ts";
import { roleOf } from "../events/named-things.ts";
import type { Thing } from "../events/recording.ts";
import { isStaged } from "../pilots/search/shortcut.ts";
import { AT_ONCE_SCENES } from "./causation.ts";
import { isPlayerAtSide, mayBeCoincidence, stoppedShort } from "./coincidence.ts";
import { type EffectOutcome, observe, type Trials } from "./outcomes.ts";

/** One time that the event happened, and what followed. */
export interface Case {
  event: Happening;
  outcome: EffectOutcome;
  /** The effect that followed, or else the first of those that should have. */
  effect: RuleEffect;
}

/** What one part of a rule has shown so far. */
export interface Tally {
  followed: Case[];
  missed: Case[];
  /** The effect didn't follow, but the event was a close call or its time was cut short. */
  weak: Case[];
  credit: number;
  isSure: boolean;
  /** More play is unlikely to change it. */
  isSettled: boolean;
}

type Cases = Pick<Tally, "followed" | "missed" | "weak">;

/** Thresholds on the share of events that the effect followed. They leave room for tracking errors. */
const SHARE = { clearlyHolds: 0.75, holds: 0.6, fails: 0.3, sometimes: 0.15 };
const ENOUGH = {
  toHold: 2,
  toFail: 3,
  whenMixed: 10,
  toFailEventually: 12,
  withNoNumber: 5,
  onOneThing: 6,
  whenCutShort: 5,
  whenWeak: 30,
  noticed: 6,
};

const lacksNumber = ({ outcome }: Case): boolean => outcome.lacksNumber === true;

/** The things of a touch that the game took away with it. Near a player that shows nothing, as what misses one soon goes too. */
function findTakenAway({ recording, things, at }: Happening, { event }: Trials): Thing[] {
  const isBetweenOthers = event.form === "A touches B" && things.every(({ player }) => player === undefined);
  const isTakenAway = (thing: Thing) =>
    thing.last === at ? !wentOut(recording, thing) : thing.places.some((place) => place.jumped && place.at === at + 1);
  return isBetweenOthers && !isStaged(recording) ? things.filter(isTakenAway) : [];
}

/** Whether the game counted a graze as a hit, by taking away the thing that the effect isn't about. */
function wasCountedAsHit({ event, effect }: Case, trials: Trials): boolean {
  const isSubject = (thing: Thing) =>
    "actor" in effect && roleOf(trials.cast, effect.actor).includes(thing, event.recording);
  return event.things.some(isSubject) && findTakenAway(event, trials).some((thing) => !isSubject(thing));
}

function sortCases(part: RuleEffect[], trials: Trials): Cases {
  const outcomes = part.map((effect) => observe(effect, trials));
  const sorted: Cases = { followed: [], missed: [], weak: [] };
  for (const [index, event] of trials.happenings.entries()) {
    const cases = part.map((effect, at) => ({ event, effect, outcome: outcomes[at]?.[index] as EffectOutcome }));
    const followed = cases.find(({ outcome }) => outcome.holds);
    const failures = cases.filter(({ outcome }) => outcome.holds === false);
    const first = failures.find((each) => !lacksNumber(each)) ?? failures[0];
    // Skip a doubtful event whose effect may be chance. Counting only its successes would inflate the share.
    if (followed?.outcome.mayBeChance && event.doubtful && findTakenAway(event, trials).length === 0) continue;
    if (followed) sorted.followed.push(followed);
    else if (first && failures.length === cases.length) {
      // A thing that meets two others at once is turned back by each, which leaves it as it was.
      const mayCancel = first.effect.form === "A bounces" && event.things.length > 2;
      const isBeyondDoubt = first.outcome.crashed || failures.every(lacksNumber);
      const isGraze = event.doubtful && !wasCountedAsHit(first, trials);
      const isCloseCall = (isGraze || mayCancel) && !isBeyondDoubt;
      const isWeak = isCloseCall || failures.some(({ outcome }) => outcome.cutShort);
      sorted[isWeak ? "weak" : "missed"].push(first);
    }
  }
  return { ...sorted, missed: sorted.missed.filter((miss) => !stoppedShort(miss, sorted.followed)) };
}

/** The most times that any one thing, other than a player, took part. */
function mostOnOneThing(cases: Case[]): number {
  const counts = new Map<unknown, number>();
  for (const thing of cases.flatMap(({ event }) => event.things)) counts.set(thing, (counts.get(thing) ?? 0) + 1);
  return Math.max(
    0,
    ...[...counts.values()].filter(
      (count) => count < cases.length || counts.size <= 2 || cases.every(({ event }) => event.things.length < 2),
    ),
  );
}

/** A thing that keeps one look until an event, and has another after it, may be worn down by more of them. */
function showsDamage({ event: { things, from, at } }: Case): boolean {
  return things.some(
    ({ player, changes: [first] }) =>
      player === undefined && first !== undefined && first >= from && first <= at + AT_ONCE_SCENES,
  );
}

/** Whether the things of an event all went on just as before. */
function wentUnnoticed({ event: { things, from, at } }: Case): boolean {
  const isThen = (moment: number) => moment >= from && moment <= at + AT_ONCE_SCENES;
  return things.every((thing) => {
    const jumps = thing.places.filter(({ jumped }) => jumped);
    const moments = [thing.last + 1, ...thing.changes, ...[...jumps, ...bouncesOf(thing)].map((each) => each.at)];
    return !moments.some(isThen);
  });
}

/** Whether the game ended over a second after the event. Every game ends in time, so that may have another cause. */
function isLateEnding({ effect, event, outcome }: Case): boolean {
  return effect.form === "game ends" && event.recording.seconds(event.at, outcome.at ?? event.at) > 1;
}

/** How sure it is that a rule fails, whose effect followed seldom or never. */
function weighFailure({ followed, missed, weak }: Cases, trials: Trials, isPlain: boolean, mayBeChance: boolean) {
  const total = followed.length + missed.length;
  const isSettled = followed.length === 0 ? missed.length >= (isPlain ? 2 : ENOUGH.toFail) : total >= ENOUGH.whenMixed;
  // An input is given exactly and a player is easy to follow, but any other event of play may have been misread.
  const isRepeated =
    missed.length >= (isInput(trials.event) || trials.event.times || missed.some(isPlayerAtSide) ? 1 : 2);
  const isOftenCutShort = weak.length >= 3 && weak.every(({ event }) => !event.doubtful);
  // An effect that did follow more than once may have been looked for in the wrong things, unless the game answered
  // the other times too in some way. A game that ended just once may have lives that it doesn't show.
  const isRealTouch = (miss: Case) => trials.event.form === "A touches B" && !wentUnnoticed(miss);
  const mayBeWrongThings = missed.filter(isRealTouch).length < Math.max(ENOUGH.noticed, missed.length * SHARE.holds);
  const hasWorked =
    (followed.length >= 2 && !mayBeChance && mayBeWrongThings) ||
    followed.some(({ effect }) => effect.form === "game ends");
  const hasOnlyWeak = total === 0 && weak.length >= (isOftenCutShort ? ENOUGH.whenCutShort : ENOUGH.whenWeak);
  return {
    isSure: (isRepeated || isOftenCutShort) && !hasWorked,
    isSettled: isSettled || hasOnlyWeak,
  };
}

/** `isExact` is for trials with no luck in them, such as moves on a board: there every miss counts. */
export function tallyOf(part: RuleEffect[], trials: Trials, isExact: boolean): Tally {
  const cases = sortCases(part, trials);
  const { followed, missed } = cases;
  const total = followed.length + missed.length;
  const share = total === 0 ? 0 : followed.length / total;
  // Unsure misses don't put a pass in doubt, nor a failure that rests mostly on sure misses.
  const isUnsure = ({ outcome }: Case) => outcome.unsure;
  const allowance = isExact ? 0 : missed.length / 3;
  const isEstimate = (credit: number) =>
    followed.some(isUnsure) || (credit < 1 && missed.filter(isUnsure).length > allowance);
  const result = (credit: number, isSure: boolean, isSettled: boolean): Tally => ({
    ...cases,
    credit,
    isSure: isSure && !isEstimate(credit),
    isSettled,
  });
  const mayBeChance = followed.some(({ outcome }) => outcome.mayBeChance);

  // A number that rises with one event in very many counts something else, such as the waves that were cleared.
  const isRare =
    followed.every(({ effect }) => effect.form.startsWith("N rises")) && share > 0 && share < SHARE.sometimes;
  if (isRare && part.some(({ eventually }) => eventually))
    return result(0, false, total >= ENOUGH.toFailEventually * 2);
  // A rule that is content with an end in the long run is content with a life for some of the hits, as behind a shield.
  const oftenFollows = part.some(({ eventually }) => eventually) && followed.length >= 2 && share > SHARE.fails;
  const hasComeInTime = oftenFollows || followed.some(({ effect }) => effect.eventually);
  if (hasComeInTime && (!mayBeChance || (followed.length >= 3 && share >= 0.25))) {
    const isAboutHits = trials.event.form === "A touches B" && followed.every(({ effect }) => "actor" in effect);
    if (!isAboutHits) return result(1, missed.length === 0 || !followed.every(isLateEnding), true);
    // A target may need several hits, so a miss counts against the rule only if the game didn't react to the hit.
    const counted = followed.length + missed.filter(wentUnnoticed).length;
    const isEnough = counted >= ENOUGH.whenMixed;
    if (followed.length / counted >= SHARE.holds)
      return result(1, true, followed.length >= ENOUGH.toHold || total >= ENOUGH.whenMixed);
    return result(followed.length / counted > SHARE.fails ? 0.5 : 0, false, isEnough);
  }
  if (part.some(({ eventually }) => eventually) && share < SHARE.holds) {
    const enough = missed.every(lacksNumber) ? ENOUGH.withNoNumber : ENOUGH.toFailEventually;
    const isSettled = missed.length >= enough || mostOnOneThing(missed) >= ENOUGH.onOneThing;
    const isRepeated = missed.length >= ENOUGH.toFail || (missed.length > 0 && trials.event.form === "A reaches SIDE");
    const mayTakeMore =
      missed.some(showsDamage) && !missed.every(lacksNumber) && mostOnOneThing(missed) < ENOUGH.onOneThing;
    return result(0, isRepeated && !mayTakeMore, isSettled);
  }
  if (isExact) return result(share, total > 0, false);
  const isPlain = isPlainEvent(trials.event) || trials.event.times !== undefined;
  if (share >= SHARE.holds) {
    if (mayBeCoincidence(followed, trials)) return result(1, false, total >= ENOUGH.whenMixed);
    const isEnough = followed.length >= (isPlain && !mayBeChance ? 1 : ENOUGH.toHold + Number(mayBeChance));
    const oftenMissed = missed.length >= ENOUGH.toFail && share < SHARE.clearlyHolds;
    return result(
      1,
      !oftenMissed && (followed.length >= 2 || !mayBeChance),
      (missed.length === 0 && isEnough) || (share >= SHARE.clearlyHolds && total >= 4) || total >= ENOUGH.whenMixed,
    );
  }
  if (share <= SHARE.fails) {
    const { isSure, isSettled } = weighFailure(cases, trials, isPlain, mayBeChance);
    return result(0, isSure, isSettled);
  }
  return result(0.5, false, total >= ENOUGH.whenMixed * 2);
}
