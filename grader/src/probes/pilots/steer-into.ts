import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import { middleOf, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { classifyHalt, classifySteeredStride, outwardPx, type Visit } from "../events/edges.ts";
import { beginsNewGame } from "../events/restarts.ts";
import { castPieces } from "../play/cast.ts";
import { canGoAnyWay, hasControls } from "../play/pieces.ts";
import { playSession, type Session } from "../play/session.ts";
import { surveyPlay } from "../play/survey.ts";
import { along, depthOf, longerSideOf, minus, OUTWARD, opposite, shorterSideOf, shownActors } from "../sight/space.ts";
import { isJump, type Stride } from "../sight/track.ts";
import { startChase } from "./chase.ts";
import type { Steerer } from "./steerer.ts";

export function visitOf({ game, scene }: Session, side: Side, mode: EdgeMode, last: Stride, next?: Stride): Visit {
  return { side, mode, game, spot: last.to, stepPx: last.px, next: next?.to, before: last.from.scene, after: scene };
}

/** Whether a piece that came to a halt takes a turn and goes on from there. */
async function goesOn(steerer: Steerer, before: Scene): Promise<boolean> {
  const { session, track } = steerer;
  if (session.showsEnd(before)) return false;
  const inward = minus(middleOf(before.window.view), track.actor);
  const left = ((steerer.course ?? 0) + 90) % 360;
  const aside = along(inward, left) >= 0 ? left : opposite(left);
  const stride = await steerer.step(steerer.canGo(aside) ? aside : opposite(steerer.course ?? 0));
  return stride !== undefined && !isJump(stride, steerer.stepPx);
}

/**
 * Steers a piece that keeps going into a side. With `isRetry` it comes by another way, in case something lay on the
 * first.
 */
export async function steerInto(steerer: Steerer, side: Side, isRetry: boolean): Promise<Visit | undefined> {
  const { session, piece } = steerer;
  const { view } = session.ready.window;
  const start = steerer.track.actor;
  const needsRunUp = depthOf(start, side, view) < shorterSideOf(view) / 3 && canGoAnyWay(piece);
  if (needsRunUp && !(await steerer.reach(middleOf(view), shorterSideOf(view) / 6))) return undefined;
  // Leave the starting row or column first, so that a wrap-around can't be mistaken for a restart.
  const inward = along(minus(middleOf(view), start), OUTWARD[side] + 90) >= 0 ? 90 : 270;
  const aside = (OUTWARD[side] + inward + (isRetry ? 180 : 0)) % 360;
  if (steerer.canGo(aside) && !(await steerer.face(aside))) return undefined;
  const hasRoomAside = (): boolean =>
    steerer.canGo(aside) &&
    steerer.stepsOfRoom(aside) > steerer.stepsPerCell &&
    !steerer.meetsObstacle(aside, steerer.stepsPerCell);
  for (let steps = 0; hasRoomAside() && steps < steerer.stepsPerCell * 2; steps++) await steerer.step();
  // The last cells are left out, as blocks there are the edge's own wall.
  const isLaneBlocked = (): boolean =>
    steerer.meetsObstacle(OUTWARD[side], steerer.stepsOfRoom(OUTWARD[side]) - steerer.stepsPerCell * 2);
  for (let steps = steerer.stepsOfRoom(aside); steps > 0 && isLaneBlocked() && hasRoomAside(); steps--)
    await steerer.step();
  if (!(await steerer.face(OUTWARD[side]))) return undefined;
  // Go straight at the side, until a step or a halt shows what the game does there.
  for (let steps = 0; steps < (longerSideOf(view) * 2) / steerer.stepPx; steps++) {
    const last = steerer.track.strides.at(-1) as Stride;
    const next = await steerer.step();
    const visit = (mode: EdgeMode): Visit => visitOf(session, side, mode, last, next);
    if (!next) {
      const isOver = steerer.track.gone ? session.showsEnd(session.ready) : !(await goesOn(steerer, last.from.scene));
      return visit(classifyHalt(steerer.track, side, isOver));
    }
    const isAtWall = steerer.stepsOfRoom(OUTWARD[side]) <= steerer.stepsPerCell * 2;
    const mode = classifySteeredStride(last, next, side, steerer.stepPx, isAtWall);
    if (mode === "stop" && session.showsEnd(last.from.scene)) continue;
    if (mode === "respawn") {
      const parts = [piece, ...session.survey.pieces.filter(({ role }) => role === "follower")];
      const starts = parts.map(({ actor }) => actor);
      const isNewGame = beginsNewGame(next, starts, steerer.stepPx);
      return visit(isNewGame || !(await steerer.step()) ? "end" : "respawn");
    }
    // The last picture of a game may lack the head, and another cell is then taken for it.
    if (mode === "bounce" && session.showsEnd(last.from.scene)) return visit("end");
    if (mode && (mode !== "bounce" || outwardPx(last, side) > 0)) return visit(mode);
  }
  return undefined;
}

/**
 * Whether a piece that has grown loses its body when it jumps from a side. Then the game has started again, wherever it
 * lands.
 */
export async function startsAgainAt(context: CheckContext, index: number, side: Side): Promise<boolean> {
  const prey = [...castPieces(context.rubric, await surveyPlay(context)).values()].find((each) => !hasControls(each));
  if (!prey) return false;
  return playSession(context, `Going to the ${side} edge, once it has grown`, async (session) => {
    const chase = startChase(session, index, prey.index);
    if (!(await chase.touch()) || !(await chase.touch())) return false;
    const visit = await steerInto(chase.steerer, side, false);
    if (!visit?.next) return false;
    const [before, after] = [visit.before, visit.after].map((scene) => shownActors(scene).length) as [number, number];
    return visit.mode !== "wrap" && after <= before - 2;
  });
}
