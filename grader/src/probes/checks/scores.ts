import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import {
  type Box,
  boundsOf,
  boxOf,
  encloses,
  grow,
  heightOf,
  middleOf,
  overlaps,
  type Scene,
} from "../../scene/index.ts";
import { type CheckResult, partly, pass, unsure } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import { type Occurrence, show } from "../events/occurrence.ts";
import { onlyTicks } from "../events/ticking.ts";
import { isAlwaysLost } from "../pilots/always-lost.ts";
import { reachSide } from "../pilots/bring-about.ts";
import { isNeverBeaten } from "../pilots/sides.ts";
import type { Part } from "../play/roles.ts";
import { type Counter, isOverprinted, readAgain, readCounters, readNumbers } from "../sight/counters.ts";
import { along, OUTWARD, opposingSide, shownActors } from "../sight/space.ts";
import { newTexts, quote } from "../sight/texts.ts";
import { judgeEach, type ObservedEvent, withEvent } from "./with-event.ts";
import { withParts } from "./with-pieces.ts";
import { lower } from "./wording.ts";

/** Captions of numbers that may change with an event but aren't the score. */
const BESIDE_THE_POINT = /high|^hi|best|record|max|time|fps|speed|level|round|rally/;

/** The numbers that changed. One that wasn't shown before counts from 0. */
function changesIn({ before, after }: Occurrence): { counter: Counter; change: number }[] {
  const hadSeveral = readCounters(before).length > 1;
  return readCounters(after)
    .filter(({ caption }) => !BESIDE_THE_POINT.test(caption))
    .map((counter) => {
      const was = readAgain(counter, before)?.value ?? (hadSeveral ? counter.value : 0);
      return { counter, change: counter.value - was };
    })
    .filter(({ change }) => change !== 0);
}

/**
 * Ends the occurrence before the scores vanish, as they do when an end screen or a menu follows a match's last point.
 */
function whileScoresShow(occurrence: Occurrence): Occurrence {
  const { game, before, at, after } = occurrence;
  const [count, scenes] = [readCounters(before).length, game.scenes.slice(at.index, after.index + 1)];
  const last = scenes[scenes.findIndex((scene) => readCounters(scene).length < count) - 1];
  const untilThen = last && { ...occurrence, after: last };
  return untilThen && changesIn(untilThen).length > 0 ? untilThen : occurrence;
}

/** Whether the game ended with it, or a new match began, so that its point may never have been shown. */
function endsMatch({ before, after, ending }: Occurrence, ready: Scene): boolean {
  const scoresIn = (scene: Scene) => readCounters(scene).filter(({ caption }) => !BESIDE_THE_POINT.test(caption));
  const isAsAtStart = (counter: Counter): boolean => counter.value === (readAgain(counter, ready)?.value ?? 0);
  const wasUnderWay = !scoresIn(before).every(isAsAtStart);
  return ending !== undefined || (wasUnderWay && scoresIn(after).every(isAsAtStart));
}

/** Where the only digits are written like a clock, as in "02:01", they may be the scores of two players. */
function withClockAsScores(occurrence: Occurrence): Occurrence {
  const split = (scene: Scene): Scene => ({
    ...scene,
    texts: scene.texts.map((each) => ({ ...each, text: each.text.replace(/(?<=\d):(?=\d)/, " ") })),
  });
  const { before, after } = occurrence;
  return readCounters(after).length > 0 ? occurrence : { ...occurrence, before: split(before), after: split(after) };
}

/** Of the numbers that began at 0, the one nearest to a player's side. Undefined if two are equally near. */
function findOwnScore(player: Part, ready: Scene, after: Scene): Counter | undefined {
  const outward = ({ box }: Counter): number => along(middleOf(box), OUTWARD[player.side]);
  const [own, next] = readCounters(after)
    .filter((counter) => !BESIDE_THE_POINT.test(counter.caption) && (readAgain(counter, ready)?.value ?? 0) === 0)
    .sort((a, b) => outward(b) - outward(a));
  return own && next && areLevel(own.text.box, next.text.box, player.side) ? undefined : own;
}

/** Whether neither box is nearer to the side. Two long names on one line may overlap, and are still side by side. */
function areLevel(one: Box, other: Box, side: Side): boolean {
  const isOnSameLine = Math.abs(middleOf(one).y - middleOf(other).y) < heightOf(one) / 2;
  if (side === "top" || side === "bottom") return isOnSameLine;
  return !isOnSameLine && overlaps(one, { ...other, bottom: -Infinity, top: Infinity });
}

/** Whether the same event at the player's own side changes a number too, and none of those that `occurrence` changed. */
async function changesAnotherAtOwnSide(
  context: CheckContext,
  { part, survey, occurrences: [occurrence] }: ObservedEvent,
  player: Part,
): Promise<boolean> {
  const [opposite] = (await reachSide(context, survey, part, player.side)).occurrences;
  const others = opposite
    ? changesIn(whileScoresShow(opposite)).map(({ counter }) => readAgain(counter, occurrence.after))
    : [];
  const own = changesIn(occurrence).map(({ counter }) => counter);
  return others.length > 0 && others.every((other) => other && !own.includes(other));
}

/** Whether paint that is part of no actor has changed. A pen's shapes are listed even where they are actors too. */
function hasNewScenery(before: Scene, after: Scene): boolean {
  const boxes = [before, after].flatMap(shownActors).map((actor) => grow(boxOf(actor), 1));
  const describe = ({ shapes }: Scene): string => {
    const scenery = shapes.filter((shape) => !boxes.some((box) => encloses(box, boundsOf(shape))));
    // A board may be drawn anew over itself, and in another order.
    return [...new Set(scenery.map(({ points, name }) => `${points} ${name}`))].sort().join();
  };
  return describe(before) !== describe(after);
}

/** Digits that are built of blocks are seen as actors, several of which come or go with a point. */
const hasNewBlocks = ({ before, after }: Occurrence): boolean =>
  Math.abs(shownActors(after).length - shownActors(before).length) > 1;

const hasNewDigits = (before: Scene, after: Scene): boolean =>
  newTexts(before, after).some(({ text }) => /\d/.test(text));

const hasSeveralPlayers = ({ actors }: Rubric): boolean =>
  Object.values(actors).filter(({ controlled }) => controlled).length > 1;

const judgeScore: CheckRunner<"scores"> = (context, { by, for: owner, ...event }) =>
  withParts(context, [owner ?? event.actor], ([player]) =>
    withEvent(context, event, async (happening) => {
      const { survey, when } = happening;
      const inPlay = happening.occurrences.filter((occurrence) => !endsMatch(occurrence, survey.ready));
      const shown = (inPlay.length > 0 ? inPlay : happening.occurrences).map(whileScoresShow);
      const isForTwo = hasSeveralPlayers(context.rubric);
      const occurrences = (isForTwo ? shown.map(withClockAsScores) : shown) as ObservedEvent["occurrences"];
      const mayBeClock =
        readCounters(occurrences[0].after).length > readCounters((shown[0] as Occurrence).after).length;
      const subject = owner ? `the score of ${lower(player.title)}` : "a number on the screen";
      const verb = `${by !== undefined && by < 0 ? "fall" : "rise"}`;
      const amount = by === undefined ? "" : ` by ${Math.abs(by)}`;
      const should = `${subject.charAt(0).toUpperCase()}${subject.slice(1)} should ${verb}${amount}.`;
      let [doubt, isLevel] = [false, false];
      const result = judgeEach({ when, occurrences }, `${subject} ${verb}s${amount}`, (occurrence) => {
        const { before, after } = occurrence;
        const changes = changesIn(occurrence);
        const fitting = changes.filter(({ change }) => (by === undefined ? change > 0 : change === by));
        if (changes.length === 0) {
          // The score may be in the title bar, drawn in strokes or pictures, or written like a clock.
          const mayBeUnread =
            hasNewScenery(before, after) ||
            hasNewDigits(before, after) ||
            (!!event.reaches && hasNewBlocks(occurrence));
          doubt ||= before.window.title !== after.window.title || (readCounters(after).length === 0 && mayBeUnread);
          return `no number in the window changes. ${should}`;
        }
        const [first] = changes as [(typeof changes)[number]];
        if (fitting.length === 0)
          return `a number changes by ${first.change}, to ${quote(first.counter.text)}. ${should}`;
        const { game } = occurrence;
        const touches = occurrences.filter((each) => each.game === game).length;
        if (event.touches && fitting.every(({ counter }) => onlyTicks(counter, game.scenes, touches)))
          return `${quote(first.counter.text)} ${verb}s only at an even beat, as it does anyway. ${should}`;
        if (!owner) return undefined;
        if (readCounters(after).length === 1 && isForTwo)
          return `the only number in the window ${verb}s. Each player needs a score of their own.`;
        const own = findOwnScore(player, survey.ready, after);
        isLevel ||= !own;
        const rises = (wanted?: Counter): boolean => fitting.some(({ counter }) => counter === wanted);
        // A third number, such as a clock, may be taken for a score.
        const hasThird = readCounters(after).filter(({ caption }) => !BESIDE_THE_POINT.test(caption)).length > 2;
        const rival = findOwnScore({ ...player, side: opposingSide(player.side) }, survey.ready, after);
        if (hasThird && rises(own) && !rises(rival)) return undefined;
        doubt ||= hasThird && (fitting.length > 1 || (own !== undefined && !rises(own)));
        if (own && !rises(own)) return `the number on the other side ${verb}s. ${should}`;
        return fitting.length > 1 ? `more than one number ${verb}s. Only one player's should.` : undefined;
      });
      // Where no number is nearer to the player's side, the two players' points must at least change different numbers.
      if (isLevel)
        doubt ||= !event.reaches || !(await changesAnotherAtOwnSide(context, { ...happening, occurrences }, player));
      const smudged = occurrences.find(({ after }) => readNumbers(after).some(isOverprinted));
      if (result.credit === 1 && smudged) {
        return partly(`${when}, the new number is written over the old one. Clear the old one first.`, show(smudged));
      }
      const flickering = occurrences.find((each) => changesIn(each).some(({ counter }) => counter.text.flickers));
      if (result.credit === 1 && flickering) {
        const message = `${result.message} But the number flickers, as it is wiped right after each update. Draw it before the same update as the rest.`;
        return unsure(partly(message, show(flickering)));
      }
      const [{ game, before, at }] = occurrences;
      const isLate = [before, game.scenes[at.index - 2] ?? before].every((scene) => readCounters(scene).length === 0);
      if (result.credit === 1 && isLate)
        return partly("No number is in the window until the first point. Show it from the start.", game.moment(before));
      return doubt || (mayBeClock && result.credit < 1) ? unsure(result) : result;
    }),
  );

/**
 * A player can't score against a computer that never misses, or with a ball that never comes that way. This estimates
 * the result from the other side's points.
 */
async function estimateByOtherSide(context: CheckContext, actor: string, side: Side, unseen: CheckResult) {
  return withParts(context, [actor], async ([ball], survey) => {
    const isGuarded = await isNeverBeaten(context, ball, side);
    if (!isGuarded && !(await isAlwaysLost(context, ball))) return unseen;
    const [point] = (await reachSide(context, survey, ball, opposingSide(side))).occurrences;
    if (!point || changesIn(point).length !== 1 || readCounters(point.after).length < 2) return unseen;
    const message = isGuarded
      ? "The computer let no ball past. Its own score rises, so the player's is taken to do so too."
      : `${ball.title} never gets to the ${side} edge. The other score rises, so this one is taken to do so too.`;
    return { ...unsure(pass(message, show(point))), graderTrouble: true };
  });
}

export const checkScores: CheckRunner<"scores"> = async (context, settings) => {
  const result = await judgeScore(context, settings);
  return result.blocked && settings.reaches && settings.for
    ? estimateByOtherSide(context, settings.actor, settings.reaches, result)
    : result;
};
