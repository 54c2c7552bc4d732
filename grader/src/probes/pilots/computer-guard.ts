import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import { type Actor, ahead, middleOf } from "../../scene/index.ts";
import { outwardPx } from "../events/edges.ts";
import { castPieces } from "../play/cast.ts";
import { hasControls, type Piece } from "../play/pieces.ts";
import type { Session } from "../play/session.ts";
import type { Survey } from "../play/survey.ts";
import { along, depthOf, minus, OUTWARD, widthAlong } from "../sight/space.ts";
import type { Stride, Track } from "../sight/track.ts";
import { putBall } from "./put-ball.ts";

// A good computer paddle may never miss the ball, and a bad one may never hit it. Once real play has failed, the grader
// places the ball behind or in front of that paddle. A fault seen after that asks for review.

/** The ball is moved once it is within this share of the window from the side, well before it meets the guard. */
const NEAR_SHARE = 0.35;
/** How far from the middle line the ball is placed so that it misses the guard, as a share of the window. */
const ASIDE_SHARE = 0.25;
const STEPS_BEFORE_CONTACT = 2;

export interface ComputerGuard {
  piece: Piece;
  side: Side;
}

/** The actors that the rubric gives a side to guard, and that no control moves. */
export function findComputerGuards(rubric: Rubric, survey: Survey): ComputerGuard[] {
  return [...castPieces(rubric, survey)].flatMap(([name, piece]) => {
    const { side, swarm } = rubric.actors[name] ?? {};
    return side && !swarm && !hasControls(piece) ? [{ piece, side }] : [];
  });
}

export function isOnItsWayOut({ strides, actor }: Track, side: Side, { ready }: Session): boolean {
  const [last, { view }] = [strides.at(-1), ready.window];
  return (
    !!last && outwardPx(last, side) > 0 && depthOf(actor, side, view) < widthAlong(view, OUTWARD[side]) * NEAR_SHARE
  );
}

/** How far apart the middles of two actors are when they touch, in one direction. */
const touchingPx = (one: Actor, other: Actor, direction: number): number =>
  (widthAlong(one.extent, direction) + widthAlong(other.extent, direction)) / 2;

export function putBehind(session: Session, ball: Track, { piece, side }: ComputerGuard): Promise<boolean> {
  const { view } = session.ready.window;
  const [guard, middle, outward] = [session.track(piece).actor, middleOf(view), OUTWARD[side]];
  const behindPx = along(minus(guard, middle), outward) + touchingPx(guard, ball.actor, outward) + 1;
  const away = along(minus(guard, middle), outward + 90) > 0 ? -1 : 1;
  const behind = ahead(middle, outward, Math.min(behindPx, widthAlong(view, outward) / 2));
  return putBall(session, ball, ahead(behind, outward + 90, away * widthAlong(view, outward + 90) * ASIDE_SHARE));
}

export function putBefore(session: Session, ball: Track, { piece, side }: ComputerGuard): Promise<boolean> {
  const [guard, last] = [session.track(piece).actor, ball.strides.at(-1) as Stride];
  const onFace = ahead(guard, OUTWARD[side], -touchingPx(guard, ball.actor, OUTWARD[side]));
  return putBall(session, ball, ahead(onFace, last.direction, -last.px * STEPS_BEFORE_CONTACT));
}
