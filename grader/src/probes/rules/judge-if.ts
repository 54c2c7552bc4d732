import type { Rubric } from "../../rubric/rubric.ts";
import { actorsIn, isInput, type RuleEffect, type RuleEvent } from "../../rubric/rules/phrases.ts";
import type { IfRule } from "../../rubric/rules/rule.ts";
import { nthOf } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { endOf } from "../events/named-things.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { hasBoard } from "../play/roles.ts";
import { minBy, sum } from "../statistics.ts";
import { hasOtherMeeting } from "./causation.ts";
import type { Trials } from "./outcomes.ts";
import { findArrivalToAwait, findNumberToRaise } from "./preludes.ts";
import { evidenceOf, type Stage, type Verdict } from "./stage.ts";
import { type Case, type Tally, tallyOf } from "./tally.ts";
import { findVariety } from "./variety.ts";
import type { Take, Way } from "./way.ts";
import { waysTo } from "./ways.ts";
import { capitalized, describe, describeAny, timesOf } from "./wording.ts";

const DEFAULT_WITHIN_SECONDS = 1;

/** One way of bringing the event about, as far as it has been followed. */
interface Inquiry {
  way: Way;
  takes: Take[];
  tallies: Tally[];
  isOver: boolean;
}

const hasCases = ({ followed, missed, weak }: Tally): boolean => followed.length + missed.length + weak.length > 0;

/** For `EVENT 3 times`, a game that the event ended sooner is a case against the rule. */
function endedSooner({ recording, happenings }: Take, { times = 1 }: RuleEvent, stage: Stage): Happening[] {
  const [last, endAt] = [happenings.at(-1), endOf(recording, stage.cast)?.at];
  return last && endAt !== undefined && happenings.length < times && recording.seconds(last.at, endAt) < 1
    ? [last]
    : [];
}

async function advance(inquiry: Inquiry, rule: IfRule, stage: Stage): Promise<void> {
  const { way, takes } = inquiry;
  const next = await way.takes.next();
  inquiry.isOver = next.done === true;
  if (next.done) return;
  takes.push(next.value);
  const isFresh = ({ at, recording }: Happening) => at >= recording.freshFrom;
  const within = rule.withinSeconds;
  const timed = (happening: Happening): Happening =>
    within !== undefined && way.event.form === "wait"
      ? { ...happening, until: happening.recording.later(0, within) }
      : happening;
  const trials: Trials = {
    event: way.event,
    happenings: takes
      .flatMap(({ happenings }) => nthOf(way.event, happenings))
      .filter(isFresh)
      .map(timed),
    all: takes.flatMap(({ happenings }) => happenings),
    recordings: takes.map(({ recording }) => recording),
    idle: way.isOnBoard ? undefined : (await measureInputs(stage.context)).idle,
    withinSeconds: within ?? DEFAULT_WITHIN_SECONDS,
    cast: stage.cast,
    toRaise: await findNumberToRaise(stage, rule.parts),
  };
  inquiry.tallies = rule.parts.map((part) => tallyOf(part, trials, way.isOnBoard === true));
  if (rule.form === "if-never") {
    // A forbidden effect is no fault where another meeting may have caused it.
    const isClear = ({ event, outcome }: Case) => !hasOtherMeeting(event, outcome.at ?? event.at, stage.cast);
    for (const tally of inquiry.tallies) tally.followed = tally.followed.filter(isClear);
  }
  const needsVariety = (part: RuleEffect[], { followed }: Tally) =>
    part.some(({ form }) => form === "A appears at random") && followed.length > 0 && followed.length < 5;
  const isSettled = (tally: Tally, index: number) => {
    if (rule.form === "if-never")
      return tally.followed.length >= 2 || tally.missed.length >= (tally.followed.length === 0 ? 3 : 6);
    return tally.isSettled && !needsVariety(rule.parts[index] ?? [], tally);
  };
  inquiry.isOver = !way.isFixed && inquiry.tallies.every(isSettled);
}

function creditOf(rule: IfRule, tally: Tally): number {
  if (rule.form === "if-then") return tally.credit;
  const { followed, missed } = tally;
  // One stray case among many is more likely the tracker's slip than the game's.
  return hasCases(tally) && followed.length <= (missed.length >= 6 ? 1 : 0) ? 1 : 0;
}

function wordVerdict(rubric: Rubric, rule: IfRule, { way }: Inquiry, part: RuleEffect[], tally: Tally): Verdict {
  const { followed, missed, weak } = tally;
  const against = missed.length > 0 || followed.length > 0 ? missed : weak;
  const total = followed.length + against.length;
  const known = actorsIn(way.event);
  const count = way.event.times ?? total;
  const first = rule.after ? `After ${describeAny(rubric, rule.after, "past")}, ` : "";
  const triedEachKey =
    rule.form === "if-then" &&
    followed.length === 0 &&
    isInput(way.event) &&
    rule.events.some(({ form }) => form === "press any");
  const deed = triedEachKey
    ? "the grader tried each key in turn"
    : `${describe(rubric, way.event, "past")}${way.event.form === "wait" ? "" : ` ${timesOf(count)}`}`;
  const happened = capitalized(`${first}${deed}.`);
  const credit = creditOf(rule, tally);
  const isForbidden = rule.form === "if-never";
  const shown = ((credit === 1) === isForbidden ? against[0] : followed[0]) ?? followed[0] ?? against[0];
  const evidence =
    shown && evidenceOf(shown.event, shown.outcome.at ?? Math.min(shown.event.recording.last, shown.event.at + 3));
  const effects = [...new Set(followed.map(({ effect }) => effect))];
  const often =
    total === 1 || way.event.times
      ? "Then"
      : followed.length === total
        ? "Each time,"
        : `${capitalized(timesOf(followed.length))},`;
  if (isForbidden) {
    const told =
      credit === 1
        ? `As it should be, it never followed that ${describeAny(rubric, part, "past", known)}.`
        : `${often} ${describeAny(rubric, effects, "past", known)}. That should never follow.`;
    return {
      credit,
      message: `${happened} ${told}`,
      evidence,
      unsure:
        credit === 1 ? missed.length === 0 : followed.every(({ outcome }) => outcome.mayBeChance) && missed.length > 0,
    };
  }
  if (credit === 1)
    return {
      credit,
      message: `${happened} ${often} ${describeAny(rubric, effects, "past", known)}.`,
      evidence,
      unsure: !tally.isSure,
    };
  const instead = against[0]?.outcome.instead ?? "it didn't";
  const seldom =
    followed.length > 0
      ? `that happened only ${timesOf(followed.length)}. The other ${against.length === 1 ? "time" : "times"}, `
      : "";
  const message = `${happened} ${capitalized(describeAny(rubric, part, "should", known))}, but ${seldom}${instead}.`;
  // An input that works at first and then no more is a plain fault, with no luck in it.
  return {
    credit,
    message,
    evidence,
    unsure: !tally.isSure && !(isInput(way.event) && way.isFixed && !way.isOnBoard && missed.length >= 2),
  };
}

function judgePart(stage: Stage, rule: IfRule, best: Inquiry, index: number): Verdict {
  const { rubric } = stage.context;
  const [part, tally] = [rule.parts[index] as RuleEffect[], best.tallies[index]];
  if (!tally || !hasCases(tally)) {
    const [sooner] = best.takes.flatMap((take) => endedSooner(take, best.way.event, stage));
    if (sooner && rule.form === "if-then" && part.some(({ form }) => form === "game ends")) {
      const message = `The game ended before ${describe(rubric, best.way.event, "past")} ${timesOf(best.way.event.times ?? 1)}.`;
      return { credit: 0, message, evidence: evidenceOf(sooner, sooner.at) };
    }
    return { credit: 0, message: "", unseen: [...(rule.after ?? []), ...rule.events] };
  }
  const verdict = wordVerdict(rubric, rule, best, part, tally);
  const random = part.find(({ form }) => form === "A appears at random");
  if (
    verdict.credit < 1 ||
    rule.form === "if-never" ||
    !random ||
    !("actor" in random) ||
    tally.followed.some(({ effect }) => effect !== random)
  )
    return verdict;
  const variety = findVariety(
    stage,
    random.actor,
    best.takes.map(({ recording }) => recording),
  );
  if (variety.changes > 0) return verdict;
  return {
    ...verdict,
    credit: 0,
    unsure: variety.repeats < 2,
    message: `${capitalized(describe(rubric, random, "should"))}, but it always appeared in the same place.`,
  };
}

/** Judges `{ if, then }` and `{ if, never }`: a verdict for each part. */
export async function judgeIf(stage: Stage, rule: IfRule): Promise<Verdict[]> {
  const inquiries: Inquiry[] = [];
  const options = {
    mayStage: rule.form === "if-then",
    withinSeconds: rule.withinSeconds,
    alternatives: rule.events.length - 1,
    mayAddUp: rule.parts.flat().some(({ eventually }) => eventually),
    toRaise: await findNumberToRaise(stage, rule.parts),
  };
  const isByButton = rule.events.every(({ form, times }) => /^(press|click anywhere)/.test(form) && !times);
  const mayWait = isByButton && !rule.after && !hasBoard(stage.context.rubric) && !stage.atAGlance;
  const arrival = mayWait ? await findArrivalToAwait(stage, rule.parts.flat()) : undefined;
  for (const after of rule.after ?? [arrival]) {
    for (const event of rule.events) {
      for (const way of await waysTo(stage, event, { after, ...options }))
        inquiries.push({ way, takes: [], tallies: [], isOver: false });
    }
  }
  inquiries.sort((a, b) => Number(a.way.isUnlikely ?? false) - Number(b.way.isUnlikely ?? false));
  const worth = ({ tallies }: Inquiry) => sum(tallies.map((tally) => creditOf(rule, tally)));
  const isEnough = (inquiry: Inquiry) =>
    inquiry.isOver &&
    inquiry.tallies.length > 0 &&
    (rule.form === "if-then"
      ? worth(inquiry) === rule.parts.length && inquiry.tallies.every(({ isSure }) => isSure)
      : inquiry.tallies.every(hasCases) && worth(inquiry) === 0);
  // Advance the ways in turn, so that a quick one that settles the rule saves playing the slow ones to the end.
  while (!inquiries.some(isEnough) && inquiries.some(({ isOver }) => !isOver)) {
    for (const inquiry of inquiries.filter(({ isOver }) => !isOver)) {
      do await advance(inquiry, rule, stage);
      while (inquiry.way.isFixed && !inquiry.isOver);
      if (isEnough(inquiry)) break;
    }
  }
  const seen = inquiries.filter(({ tallies }) => tallies.some(hasCases));
  const clearness = ({ tallies }: Inquiry) =>
    sum(tallies.map(({ isSure, followed }) => Number(isSure) + Math.min(followed.length, 5) / 10)) / 100;
  // One event that has a wanted effect is enough, and so is one that has a forbidden one.
  const best =
    minBy(seen, (inquiry) => (rule.form === "if-then" ? -worth(inquiry) : worth(inquiry)) - clearness(inquiry)) ??
    (inquiries[0] as Inquiry);
  const isCast = ({ way }: Inquiry) => actorsIn(way.event).every((name) => stage.cast.roles.has(name));
  const untried = inquiries.filter((inquiry) => !seen.includes(inquiry) && !inquiry.way.isFixed && isCast(inquiry));
  return rule.parts.map((_, index) => {
    const verdict = judgePart(stage, rule, best, index);
    if (verdict.credit === 1 || verdict.unseen || untried.length === 0 || rule.form === "if-never") return verdict;
    const others = describeAny(
      stage.context.rubric,
      untried.map(({ way }) => way.event),
      "past",
    );
    return { ...verdict, unsure: true, message: `${verdict.message} The grader couldn't also play until ${others}.` };
  });
}
