import type { Mark } from "../../report/report.ts";
import { ahead, describeEnd, describeError, figure, isAlive } from "../../scene/index.ts";
import { type CheckResult, fail, pass } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { boundKeys } from "../play/opening.ts";
import { actorTitle } from "../play/roles.ts";
import {
  describeMotion,
  groupByMotion,
  isSameMotion,
  isStill,
  isStraight,
  lengthOfMove,
  type Move,
  type Pose,
  poseAfter,
} from "../play/turns/move.ts";
import { castOfPresses } from "../play/turns/players.ts";
import type { Presses } from "../play/turns/presses.ts";
import { ownMotion, pressKeys, screenMotion, steadyMotion } from "../play/turns/presses.ts";
import { spellings } from "../play/turns/turn-survey.ts";
import { explainNoPlay, showsTurns } from "./with-turns.ts";

interface KeyRule {
  actor: string;
  on: string[];
  motion: Move;
  /** The motion is across the screen, whichever way the actor faces. */
  onScreen: boolean;
  /** Only the direction of `motion` counts. */
  anyLength?: boolean;
}

export function describeShift(shift: Move): string {
  if (isStill(shift)) return "did not move";
  const [across, up] = [shift.forward > 0 ? "right" : "left", shift.sideways > 0 ? "up" : "down"];
  const ways = [Math.abs(shift.sideways) >= 1 && up, Math.abs(shift.forward) >= 1 && across].filter(Boolean);
  return `moved ${figure(lengthOfMove(shift))} px ${ways.join(" and ")}`;
}

/** An arrow along a move or, for a turn on the spot, along the new heading. */
function arrow(role: "expected" | "seen", from: Pose, to: Pose, label: string): Mark {
  const moved = Math.hypot(to.x - from.x, to.y - from.y) >= 1;
  return {
    role,
    label,
    form: "arrow",
    from: { x: from.x, y: from.y },
    to: moved ? { x: to.x, y: to.y } : ahead(to, to.heading, 50),
  };
}

function judgeKey(context: CheckContext, presses: Presses, key: string, rule: KeyRule): CheckResult {
  const title = actorTitle(context.rubric, rule.actor);
  const { game, opening } = presses.session;
  const index = castOfPresses(context.rubric, presses).get(rule.actor)?.index;
  if (index === undefined) return fail(`${title} is not on the screen.`, game.moment(opening));
  const describe = rule.onScreen ? describeShift : describeMotion;

  const motionOf = rule.onScreen ? screenMotion(index) : ownMotion(index);
  const turns = presses.turns.filter(({ plan }) => plan.key === key);
  const [usual] = groupByMotion(turns, motionOf)[0] ?? [];
  const scale = (rule.anyLength && usual && lengthOfMove(motionOf(usual))) || 1;
  const motion = { ...rule.motion, forward: rule.motion.forward * scale, sideways: rule.motion.sideways * scale };
  const expected = describe(motion);
  const wrong = turns.filter((turn) => !isSameMotion(motionOf(turn), motion));
  // When turns are pooled from several playthroughs, a catch or an edge spoils a few, so a fifth may be wrong.
  const right = turns.length > 0 && wrong.length <= (presses.tidy ? 0 : turns.length * 0.2);
  const shown = right ? turns.find((turn) => !wrong.includes(turn)) : groupByMotion(wrong, motionOf)[0]?.[0];
  if (!shown)
    return fail(`"${key}" never moved ${title}. ${describeEnd(game.scene) ?? ""}`.trim(), game.moment(game.scene));
  const shift = !right && !isStraight(motionOf(shown)) && !rule.onScreen && steadyMotion(turns, screenMotion(index));
  const byCompass = shift && !isStill(shift) && `${describeShift(shift)} on the screen`;
  const [before, seen] = [shown.before(index), byCompass || describe(motionOf(shown))];
  const seenMark = arrow("seen", before, shown.after(index), seen);
  if (right) return pass(`After "${key}", ${title} ${expected}.`, shown.evidence([seenMark]));
  const goal = poseAfter(rule.onScreen ? { ...before, heading: 0 } : before, motion);
  const often = !byCompass && wrong.length < turns.length ? ` in ${wrong.length} of ${turns.length} presses` : "";
  const error = shown.scene.errors[0];
  const cause = error
    ? ` The key raised ${describeError(error)}.`
    : isAlive(shown.scene)
      ? ""
      : ` ${describeEnd(shown.scene)}`;
  return fail(`After "${key}", ${title} ${seen}${often}. It should have ${expected}.${cause}`, {
    ...shown.evidence([arrow("expected", before, goal, expected), seenMark]),
    expected,
    seen,
    ...(error?.source && { source: [error.source] }),
  });
}

/** The survey's presses with `key` among them, in the place of `instead` if that is given. */
function pressesWith(context: CheckContext, presses: Presses, key: string, instead?: string): Promise<Presses> {
  const keys = instead ? presses.keys.map((each) => (each === instead ? key : each)) : [...presses.keys, key];
  return context.memoize(pressKeys, presses.session.setup, keys);
}

/** Whether every press of a key, at several headings, did what the rule says. */
export async function judgePresses(context: CheckContext, presses: Presses, rule: KeyRule): Promise<CheckResult> {
  const choices = spellings(rule.on);
  const bound = boundKeys(presses.session.opening);
  const surveyed = choices.find((each) => presses.keys.includes(each));
  const key = surveyed ?? choices.find((each) => bound.includes(each)) ?? (choices[0] as string);
  const first = surveyed ? presses : await pressesWith(context, presses, key);
  if (!showsTurns(first)) return explainNoPlay(first);
  const result = judgeKey(context, first, key, rule);
  if (result.credit === 1) return result;
  // Where the rubric allows several keys, a game may bind more than one and get only one right. That is enough.
  for (const other of rule.on.filter((each) => each !== key && (bound.includes(each) || !surveyed))) {
    const second = judgeKey(context, await pressesWith(context, first, other, key), other, rule);
    if (second.credit === 1) return second;
  }
  return result;
}
