import type { Mark } from "../../report/report.ts";
import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { describeEnd, figure } from "../../scene/index.ts";
import { type CheckResult, fail, partly, pass, unsure } from "../../scoring/index.ts";
import type { CheckRunner } from "../check-context.ts";
import { type Sample, watcherOf } from "../pilots/place/watcher.ts";
import {
  describeMotion,
  groupByMotion,
  isOnTheSpot,
  isSameMotion,
  isStill,
  isStraight,
  lengthOfMove,
  type Move,
  ROUNDING_PX,
  STILL,
} from "../play/turns/move.ts";
import type { Players, Stepper } from "../play/turns/players.ts";
import { judgeChance } from "../sequential-test.ts";
import { withTurns } from "./with-turns.ts";

type Rule = CheckSettings<"wanders">;

const MAX_TURNS = 3000;
const FEWEST_SIDES = 20;
/** For each of the two statistical tests, so that together they fail a correct game at most once in a million. */
const FALSE_ALARM = 5e-7;
/** Unexpected moves below this share are put down to an edge or a catch that the grader failed to avoid. */
const ODD_SHARE = 0.03;

function tally(samples: Sample[], rule: Rule) {
  const count = (test: (motion: Move) => boolean): number => samples.filter(({ motion }) => test(motion)).length;
  const steps = count((motion) => isStraight(motion) && !isStill(motion));
  const [lefts, rights] = [count(({ turn }) => turn > 0.5), count(({ turn }) => turn < -0.5)];
  const allowed = [
    { ...STILL, forward: rule.forward },
    { ...STILL, turn: rule.turn },
    { ...STILL, turn: -rule.turn },
  ];
  const odd = samples.filter(({ motion }) => !allowed.some((each) => isSameMotion(each, motion)));
  return {
    steps,
    lefts,
    rights,
    strays: odd.length,
    odd: odd.length > Math.max(2, samples.length * ODD_SHARE) ? odd : [],
    odds: judgeChance({ chance: rule.chance, gap: 1 / 12, falseAlarm: FALSE_ALARM }, steps, steps + lefts + rights),
    sides:
      rule.turn === 180
        ? "right"
        : judgeChance({ chance: 0.5, gap: 1 / 6, falseAlarm: FALSE_ALARM }, lefts, lefts + rights),
  };
}

function isSettled(samples: Sample[], rule: Rule): boolean {
  const { odd, odds, sides } = tally(samples, rule);
  const verdicts = [odds, sides];
  return samples.length >= MAX_TURNS || odd.length > 0 || verdicts.includes("wrong") || !verdicts.includes("open");
}

/** Whether turns played with evenly spread random numbers match the rule's chances, to within rounding. */
function isExact(samples: Sample[], rule: Rule): boolean {
  const { steps, lefts, rights, strays } = tally(samples, rule);
  const isEven =
    rule.turn === 180 || (lefts + rights >= FEWEST_SIDES && Math.abs(lefts - rights) <= (lefts + rights) * 0.12);
  return strays === 0 && isEven && Math.abs(steps - rule.chance * samples.length) <= 1.5;
}

function judge(
  samples: Sample[],
  { title, index }: Stepper,
  rule: Rule,
  players: Players,
  exact: boolean,
): CheckResult {
  const { game } = players.presses.session;
  const wanted = `go ${figure(rule.forward)} px forward or turn ${figure(rule.turn)}°`;
  const last = (samples.findLast(({ turn }) => !turn.plan.actorsOnly) ?? samples[0])?.turn;
  if (!last)
    return fail(
      `${title} was never seen to ${wanted}. ${describeEnd(game.scene) ?? ""}`.trim(),
      game.moment(game.scene),
    );
  if (samples.every(({ motion }) => isStill(motion))) {
    return fail(
      `${title} did not move in ${samples.length} turns. ${title} should ${wanted} in each.`,
      last.evidence(),
    );
  }
  const { steps, lefts, rights, odd, odds, sides } = tally(samples, rule);
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const share = `${title} went forward in ${percent(steps / (steps + lefts + rights || 1))} of ${steps + lefts + rights} turns`;
  const oddities = groupByMotion(odd, ({ motion }) => motion).slice(0, 3);
  const faults = [
    oddities.length > 0 &&
      `Of ${samples.length} turns, ${title} ${oddities.map((group) => `${describeMotion(group[0].motion)} in ${group.length}`).join(", ")}. In each turn ${title} should either ${wanted}.`,
    odds === "wrong" && `${share}. It should be about ${percent(rule.chance)}.`,
    sides === "wrong" &&
      `${title} turned left ${lefts} times and right ${rights} times. Both sides should be equally likely.`,
  ].filter((fault) => fault !== false);
  if (faults.length === 0) {
    const result = pass(
      `${share}, ${figure(rule.forward)} px each time, and otherwise turned ${figure(rule.turn)}° (${lefts} left, ${rights} right).`,
      last.evidence(),
    );
    return !exact && [odds, sides].includes("open") && samples.length < MAX_TURNS ? unsure(result) : result;
  }
  const shown = oddities[0]?.[0];
  const marks: Mark[] = shown
    ? [
        {
          role: "seen",
          label: describeMotion(shown.motion),
          form: "arrow",
          from: shown.turn.before(index),
          to: shown.turn.after(index),
        },
      ]
    : [];
  const someRight = (test: (motion: Move) => boolean): boolean =>
    samples.filter(({ motion }) => test(motion)).length > samples.length / 10;
  // Partial credit needs the right step length, the right angle, or a mix of steps and turns on the spot.
  const fairTry =
    someRight((motion) => Math.abs(lengthOfMove(motion) - rule.forward) < ROUNDING_PX) ||
    someRight(({ turn }) => Math.abs(Math.abs(turn) - rule.turn) < 0.5) ||
    (someRight((motion) => isStraight(motion) && !isStill(motion)) &&
      someRight((motion) => isOnTheSpot(motion) && !isStill(motion)));
  return (fairTry ? partly : fail)(faults.join(" "), (shown?.turn ?? last).evidence(marks));
}

export const checkWanders: CheckRunner<"wanders"> = (context, rule) =>
  withTurns(context, [rule.actor], async (players, [piece]) => {
    const watcher = await watcherOf(context, players, piece);
    // Scripted random numbers may pass a game, but never fail it. A fault must show with the game's own random numbers.
    const even = await watcher.onEvenDraws();
    if (even && isExact(even, rule)) return judge(even, piece, rule, players, true);
    return judge(await watcher.until((samples) => isSettled(samples, rule)), piece, rule, players, false);
  });
