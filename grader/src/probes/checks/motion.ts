import { ahead, contains, describeEnd, figure, grow, middleOf, turnBetween } from "../../scene/index.ts";
import { blocked, type CheckResult, fail, graderTrouble, partly, pass } from "../../scoring/index.ts";
import type { CheckRunner } from "../check-context.ts";
import { startChase } from "../pilots/chase.ts";
import { Steerer } from "../pilots/steerer.ts";
import type { KeyEffect } from "../play/key-effect.ts";
import { canBeSteered } from "../play/pieces.ts";
import type { Part } from "../play/roles.ts";
import { playSession } from "../play/session.ts";
import { wayOf } from "../play/ways.ts";
import { findOddStep } from "../sight/even-steps.ts";
import { isSameWay, opposite, shorterSideOf } from "../sight/space.ts";
import { isJump, untilJump } from "../sight/track.ts";
import { isAbout } from "./keys.ts";
import { withParts } from "./with-pieces.ts";
import { lower } from "./wording.ts";

const STEPS_TO_COMPARE = 20;

export const checkKeepsMoving: CheckRunner<"keeps-moving"> = (context, { actor, step, speed, even }) =>
  withParts(context, [actor], ([part], { game, ready, tracks }) => {
    const { title, motion } = part;
    const steering = part.keys.filter(({ kind }) => kind === "steers");
    const [stepPx, pxPerSecond] = [motion?.stepPx ?? steering[0]?.px, motion?.pxPerSecond ?? steering[0]?.pxPerSecond];
    const evidence = game.moment(game.scenes[ready.index + 3] ?? ready);
    if (stepPx === undefined || pxPerSecond === undefined) {
      return fail(`${title} doesn't keep moving by itself. ${describeEnd(game.scene) ?? ""}`.trim(), evidence);
    }
    const strides = untilJump(tracks[part.index]?.strides ?? []).slice(1, STEPS_TO_COMPARE);
    const turn = strides.findIndex(
      ({ direction }) => Math.abs(turnBetween(direction, strides[0]?.direction ?? 0)) > 45,
    );
    const straight = strides.slice(0, turn < 0 ? -1 : Math.max(0, turn - 1));
    const steeredPx = steering.map(({ px }) => px);
    const odd = findOddStep(part.actor, stepPx, straight, steeredPx);
    if (even && odd !== undefined) {
      return partly(
        `${title} takes steps of ${figure(stepPx)} px, and also of ${figure(odd)} px. They should all be alike.`,
        evidence,
      );
    }
    const seen = `${title} keeps moving, ${figure(stepPx)} px a step and ${figure(pxPerSecond)} px a second.`;
    if (step !== undefined && !isAbout(stepPx, step))
      return partly(`${seen} A step should be ${figure(step)} px.`, evidence);
    const isRightSpeed = speed === undefined || Math.abs(pxPerSecond - speed) <= speed * 0.1;
    return isRightSpeed ? pass(seen, evidence) : partly(`${seen} It should go ${figure(speed)} px a second.`, evidence);
  });

/** The keys that steer against the way of another key. */
function opposedKeys({ keys, needsNudges }: Part): KeyEffect[] {
  const steering = keys.filter(({ kind }) => kind === "steers" || needsNudges);
  return steering.filter((key) => steering.some(({ direction }) => isSameWay(direction, opposite(key.direction))));
}

/** Heads each way in turn, and presses the key for the opposite one. Nothing where it couldn't be steered that far. */
async function tryReversing(steerer: Steerer, part: Part): Promise<CheckResult | undefined> {
  const { title } = part;
  const { session } = steerer;
  const { view } = session.ready.window;
  for (const key of opposedKeys(part)) {
    const way = opposite(key.direction);
    const runUp = ahead(middleOf(view), key.direction, shorterSideOf(view) / 4);
    if (!(await steerer.reach(runUp, shorterSideOf(view) / 8)) || !(await steerer.face(way))) return undefined;
    if (!steerer.meetsObstacle(way, 2) && !(await steerer.step())) return undefined;
    const hasRoom = steerer.stepsOfRoom(way) > steerer.stepsPerCell + 3 && !steerer.meetsObstacle(way, 3);
    if (hasRoom && !(await steerer.step())) return undefined;
    const unasked = await steerer.press(key);
    // The actor should keep its direction for a cell and two steps. Beside a wall, a stop or a turn proves nothing.
    for (let steps = 0; steps < steerer.stepsPerCell + 2; steps++) {
      const isBlocked = steerer.meetsObstacle(way, 1) || steerer.meetsBody(way);
      if (steps > 0 && isBlocked) break;
      if (steps > steerer.stepsPerCell && steerer.stepsOfRoom(way) < 1) break;
      const isByWall = isBlocked || !contains(grow(view, -steerer.stepPx), steerer.track.actor);
      const stride = (steps === 0 ? unasked : undefined) ?? (await steerer.step());
      const heading = stride && !isJump(stride, steerer.stepPx) ? stride.direction : undefined;
      if (heading !== undefined && isSameWay(heading, way)) continue;
      // A key that turns it to one side is no way back.
      if (heading !== undefined && isSameWay(heading, way + 90 * Math.sign(turnBetween(way, heading)))) break;
      if (isByWall) return undefined;
      const effect = heading === undefined ? "ends its run" : "turns it round";
      const message = `While ${lower(title)} goes ${wayOf(way)}, "${key.key}" ${effect}. That key should do nothing then.`;
      return fail(message, session.game.moment(session.scene));
    }
  }
  return pass(
    `${title} doesn't turn back when the key for the opposite way is pressed.`,
    session.game.moment(session.scene),
  );
}

export const checkNeverReverses: CheckRunner<"never-reverses"> = (context, { actor, afterTouching }) =>
  withParts(context, [actor], async ([part], { game, ready }) => {
    if (!canBeSteered(part)) return blocked(`${part.title} can't be steered.`, game.moment(ready));
    // Keys that turn it to its own left and right have no opposite, and can't send it straight back.
    const onlyTurns = part.keys.every(({ kind, degrees }) => kind === "turns" && Math.abs(degrees) < 135);
    if (!onlyTurns && opposedKeys(part).length === 0)
      return blocked(`${part.title} has no two keys for opposite ways.`, game.moment(ready));
    const attempt = (title: string) =>
      playSession(context, title, (session) => tryReversing(new Steerer(session, part), part));
    const first = await attempt("Pressing the opposite key");
    // Something other than the key may have ended the actor's run, so a fault must show with another seed too.
    const result = first?.credit === 1 ? first : ((await attempt("Pressing the opposite key, again")) ?? first);
    const lost = graderTrouble(`${part.title} could not be steered each way in turn.`, game.moment(ready));
    if (result?.credit === 1 || afterTouching === undefined) return result ?? lost;
    const grown = await withParts(context, [afterTouching], async ([prey]) => {
      const attemptGrown = (title: string) =>
        playSession(context, title, async (session) => {
          const chase = startChase(session, part.index, prey.index);
          return (await chase.touch()) && (await chase.touch()) ? tryReversing(chase.steerer, part) : undefined;
        });
      const title = "Pressing the opposite key, once it has grown";
      return (await attemptGrown(title)) ?? (await attemptGrown(`${title}, again`)) ?? lost;
    });
    return grown.credit === 1 ? grown : (result ?? grown);
  });
