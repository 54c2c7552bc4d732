import { actorsIn, type RuleEvent } from "../../../rubric/rules/phrases.ts";
import { writePhrase } from "../../../rubric/rules/slots.ts";
import type { CheckContext } from "../../check-context.ts";
import { findHappenings, isPlainEvent } from "../../events/find-happenings.ts";
import { addsUp } from "../../events/happening.ts";
import { isMover } from "../../events/motion.ts";
import { type Cast, endOf, roleOf } from "../../events/named-things.ts";
import { changesByItself, type Recording } from "../../events/recording.ts";
import { clamp, minBy } from "../../statistics.ts";
import { type Attempt, attempt, type Order, type Prelude } from "./attempts.ts";
import { BUDGET, frameCost, longWaitFor, SECONDS, START_COST, UNSEEN_BONUS } from "./budget.ts";
import { type Advance, advanceTo, findAdvanceStep } from "./hasten.ts";
import type { Measured } from "./measure.ts";
import { goesByItself } from "./players.ts";
import { bringsNearer } from "./progress.ts";
import { hasUseFor, isStaged, shortcutTo } from "./shortcut.ts";
import { type Approach, approachesTo, ordinaryApproaches } from "./tactics.ts";

// Brings an event about. Each likely tactic gets a short attempt. Then the rest of the budget goes mostly to those that
// have worked, in longer attempts that back up after a death.

/** So many tactics are tried before a shortcut or a long wait is. */
const LIKELY_TACTICS = 2;
/**
 * How often to replay up to just before a death and try again. A player that stands still with no input seldom dies of
 * one slip, so a new seed helps it sooner.
 */
const MOST_BACK_UPS = { inFlight: 6, atRest: 2 };
/** With nothing to steer, attempts differ only by their seeds. */
const MOST_IDLE_TRIES = 3;
/** How often an event is to happen before an attempt ends. */
const TIMES = { plain: 1, usual: 4, toAddUp: 6 };

interface Line extends Approach {
  spent: number;
  found: number;
  /** The tactic has moved a number towards the value that the event needs. */
  isGaining?: boolean;
  tries: number;
  /** The attempt that got furthest before it ended in a death, and how often backing up along it has failed. */
  longest?: { attempt: Attempt; failures: number };
}

export interface SearchOptions {
  /** The player only tries to last. */
  isOrdinary?: boolean;
  /** One attempt may take a shortcut by staging. */
  mayStage?: boolean;
  /** The event is a guess, which may well be impossible, and gets a smaller budget. */
  isGuess?: boolean;
  /** The number of other events that would do as well, and that share the budget. */
  alternatives?: number;
  /** How long the event's effect may take. Play goes on for that long after it. */
  withinSeconds?: number;
  /** The effect may come only after the event has happened several times in one game, as when lives aren't shown. */
  mayAddUp?: boolean;
  /** Every attempt goes on from here. */
  prelude?: Prelude;
  /** Told when the search ends before its budget does, to keep the game within its CPU limit. */
  onShort?: () => void;
}

async function* attemptsAt(
  context: CheckContext,
  measured: Measured,
  cast: Cast,
  event: RuleEvent,
  {
    isOrdinary = false,
    mayStage = false,
    isGuess = false,
    alternatives = 0,
    withinSeconds = 1,
    mayAddUp,
    prelude,
  }: SearchOptions,
): AsyncGenerator<Attempt> {
  const roles = [...cast.roles.values()];
  const { approaches, mayComeByWaiting } = isOrdinary
    ? ordinaryApproaches(event, measured, cast)
    : approachesTo(event, measured, cast);
  const countIn = (recording: Recording): number =>
    findHappenings(event, recording, cast).filter((each) =>
      event.times ? addsUp(each) : !each.doubtful && each.at >= recording.freshFrom,
    ).length;
  const plainTimes = mayAddUp ? TIMES.toAddUp : TIMES.plain;
  const wanted = event.times ?? (isPlainEvent(event) ? plainTimes : TIMES.usual);
  const until = {
    key: `${wanted} ${writePhrase(event)} ${actorsIn(event).map((name) => roleOf(cast, name).key)}`,
    holds: (recording: Recording) => countIn(recording) >= wanted,
    thenSeconds: Math.max(SECONDS.aftermath, withinSeconds + 0.2),
  };
  const lines: Line[] = approaches.map((approach) => ({ ...approach, spent: 0, found: 0, tries: 0 }));
  const { tempo } = measured.setup;
  const costOf = (scenes: number) => scenes * Math.sqrt(tempo.framesPerScene) * frameCost(measured.idle);
  const budget = (isGuess ? BUDGET.perGuess : BUDGET.perEvent) / Math.sqrt(1 + alternatives);
  const isFound = () => lines.some(({ found }) => found > 0);
  const isGaining = () => lines.some((line) => line.isGaining);
  let unseenBonus = 0;
  const left = () => budget + (isFound() ? 0 : unseenBonus) - lines.reduce((total, { spent }) => total + spent, 0);

  function secondsFor({ found }: Line, affordable: number): number {
    // What adds up within a game shows only in one long attempt, and never in several short ones.
    if (mayAddUp && found > 0 && isPlainEvent(event))
      return clamp(Math.floor(affordable), SECONDS.first, SECONDS.longer);
    // With only a few lengths of attempt, the searches for different events can share many of theirs.
    const lengths = [SECONDS.ordinary, ...(isOrdinary && found === 0 ? [] : [SECONDS.longer])];
    return lengths.findLast((seconds) => seconds <= affordable) ?? SECONDS.first;
  }

  const mostBackUps = measured.players.some(goesByItself) ? MOST_BACK_UPS.inFlight : MOST_BACK_UPS.atRest;

  async function tryLine(line: Line): Promise<Attempt> {
    const { tactic, player, longest, tries } = line;
    const affordable = (Math.max(0, left()) / costOf(1)) * (tempo.sceneMs / tempo.secondMs);
    const order: Order =
      tries === 0
        ? { tactic, player, roles, number: 0, seconds: SECONDS.first }
        : {
            tactic,
            player,
            roles,
            number: tries,
            seconds: secondsFor(line, affordable),
            until,
          };
    if (longest) order.backUp = { attempt: longest.attempt, seconds: 0.6 + longest.failures * 0.6 };
    const made = await attempt(context, measured, { ...order, prelude });
    const found = countIn(made.recording);
    line.tries++;
    line.found += found;
    line.isGaining ||= bringsNearer(event, made.recording, measured.idle, cast);
    line.spent += START_COST + measured.setup.entry.leadFrames + costOf(made.recording.last);
    // A push is meant to end the game, so it backs up only once, in case something else ended the game first.
    const isWanting = tactic.do === "push" ? !longest : found < (event.times ?? 1);
    const diedInVain = made.endAt !== undefined && isWanting && tactic.do !== "wait";
    const gotFurther = !longest || (made.endAt ?? 0) > (longest.attempt.endAt ?? 0) + 5;
    if (!diedInVain || (longest && longest.failures >= mostBackUps) || measured.players.length === 0)
      line.longest = undefined;
    else line.longest = gotFurther ? { attempt: made, failures: 0 } : { ...longest, failures: longest.failures + 1 };
    return made;
  }

  const mayWait = mayComeByWaiting && !prelude && !endOf(measured.idle, cast);
  const waitLong = (count: number, advance?: Advance): Promise<Attempt> =>
    attempt(context, measured, {
      tactic: { do: "wait" },
      player: 0,
      roles,
      number: 1,
      ...longWaitFor(event, measured, cast),
      until: { ...until, key: `${until.key} ${count}`, holds: (recording) => countIn(recording) >= count },
      advance,
    });
  const advance = mayStage && mayWait ? advanceTo(event, measured.idle, cast) : undefined;
  const knowsStep = advance !== undefined && findAdvanceStep(advance, measured.idle) !== undefined;
  if (knowsStep) yield await waitLong(1, advance);

  const firstTries: Recording[] = [];
  async function* tryFirst(untried: Line[]): AsyncGenerator<Attempt> {
    // Stop trying new tactics as soon as one works or makes progress.
    for (const line of untried) {
      if (isFound() || isGaining()) return;
      const made = await tryLine(line);
      firstTries.push(made.recording);
      yield made;
    }
  }

  yield* tryFirst(lines.slice(0, LIKELY_TACTICS));
  const isStirring = () =>
    firstTries.some((recording) =>
      roles.some((role) => role.player === undefined && recording.thingsOf(role).some(isMover)),
    );
  const [likeliest] = lines;
  const shortcut = mayStage && !prelude ? shortcutTo(event, measured.idle, cast) : undefined;
  if (shortcut && likeliest && !isFound() && firstTries.some((recording) => hasUseFor(shortcut, recording))) {
    const { tactic, player } = likeliest;
    const order = { tactic, player, roles, number: 0, seconds: SECONDS.ordinary, until, shortcut };
    yield await attempt(context, measured, order);
  }
  if (!isStirring()) yield* tryFirst(lines.slice(LIKELY_TACTICS));
  // Where nothing moves but a player on a rail, longer play would only show the same.
  const roams = measured.players.some(({ controls, follows }) => controls.length > 2 || (follows.x && follows.y));
  const seeks = lines.some(({ tactic }) => tactic.do === "seek");
  if (!isStirring() && !roams && !seeks && measured.players.length > 0 && !isFound()) return;
  const cameClose = firstTries.some((recording) => findHappenings(event, recording, cast).length > 0);
  if (mayWait && !cameClose && !isGaining() && firstTries.some(changesByItself)) {
    const hastened = advance && (await waitLong(1, advance));
    if (hastened && !knowsStep) yield hastened;
    if (!hastened || isStaged(hastened.recording))
      yield await waitLong(event.times ?? (event.form === "N is AMOUNT" ? 1 : 3));
  }
  yield* tryFirst(lines.filter(({ tries }) => tries === 0));
  const isHelpless = () =>
    measured.players.length === 0 && lines.every(({ found, tries }) => found === 0 && tries >= MOST_IDLE_TRIES);
  // Giving up on a rubric's event costs a person's time, so one that is yet to be seen gets more play.
  if (!isGuess && !isOrdinary && isStirring()) unseenBonus = budget * UNSEEN_BONUS;
  // Spend the rest on the tactic that has cost least so far, weighted in favour of the first and of those that work.
  while (left() > 0 && !isHelpless()) {
    const promise = (line: Line) => (line.found > 0 || line.isGaining ? 20 : 1) * (line === lines[0] ? 8 : 1);
    const line = minBy(lines, (each) => (each.spent + costOf(600)) / promise(each));
    if (!line) return;
    const made = await tryLine(line);
    if (made.recording.scene(0).program.state === "stopped") return;
    yield made;
  }
}

/** Yields attempts at an event until the budget is spent. The caller stops when it has seen enough. */
export async function* search(
  context: CheckContext,
  measured: Measured,
  cast: Cast,
  event: RuleEvent,
  options: SearchOptions = {},
): AsyncGenerator<Attempt> {
  for await (const made of attemptsAt(context, measured, cast, event, options)) {
    yield made;
    if (made.ranShort) return options.onShort?.();
  }
}
