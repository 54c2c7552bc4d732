import type { Side } from "../../rubric/checks/settings.ts";
import { ahead, distance, middleOf, type Point } from "../../scene/index.ts";
import { outwardPx } from "../events/edges.ts";
import type { Session } from "../play/session.ts";
import { along, depthOf, longerSideOf, minus, OUTWARD, widthAlong } from "../sight/space.ts";
import type { Stride, Track } from "../sight/track.ts";

// Puts a ball where real play has failed to send it.

/** Within this share of the window from the middle of a wall, the ball is clear of the guards at its ends. */
const MIDDLE_SHARE = 0.2;
const FEWEST_STEPS_SAVED = 4;

/**
 * Moves the ball, and edits its track as if it had flown there. Returns false if the runtime can't move actors, or if
 * the game keeps its own coordinates and puts the ball back.
 */
export async function putBall(session: Session, ball: Track, { x, y }: Point): Promise<boolean> {
  if (!session.game.abilities.stages) return false;
  const [from, last, count] = [ball.actor, ball.strides.at(-1) as Stride, ball.strides.length];
  await session.game.perform([
    { do: "stage", actor: from.id, x, y },
    { do: "run", ms: 0 },
  ]);
  ball.see(session.scene);
  if (distance(ball.actor, { x, y }) > 2 || ball.strides.length === count) return false;
  const stepBack = { ...ball.actor, ...ahead(ball.actor, last.direction, -last.px) };
  ball.strides.splice(-1, 1, { ...last, from: { actor: stepBack, scene: last.to.scene }, to: ball.spot });
  const placed = ball.spot;
  const isAway = (): boolean => distance(ball.actor, from) > last.px * 3;
  await session.frames(1);
  if (isAway()) return true;
  // A game that pauses between drawing and showing still shows one picture from before.
  ball.strides.length = count + 1;
  ball.spot = placed;
  await session.frames(1);
  if (!isAway()) ball.strides.length = count;
  return isAway();
}

/** Whether the ball heads for a wall from mid-field, and still has a long way to go. */
export function isFarFromWall({ strides, actor }: Track, wall: Side, { ready }: Session): boolean {
  const [last, { view }, across] = [strides.at(-1), ready.window, OUTWARD[wall] + 90];
  if (!last || outwardPx(last, wall) <= 0) return false;
  const isInMiddle = Math.abs(along(minus(actor, middleOf(view)), across)) < widthAlong(view, across) * MIDDLE_SHARE;
  return (
    isInMiddle &&
    depthOf(actor, wall, view) / 2 >
      Math.max(longerSideOf(actor.extent) * 1.5, outwardPx(last, wall) * FEWEST_STEPS_SAVED)
  );
}

/**
 * Moves the ball halfway to a wall. False if that fails, or if the ball turns at once, as it does when it was put
 * beyond the game's own wall.
 */
export async function putNearer(session: Session, ball: Track, wall: Side): Promise<boolean> {
  const place = ahead(ball.actor, OUTWARD[wall], depthOf(ball.actor, wall, session.ready.window.view) / 2);
  const count = ball.strides.length;
  if (!(await putBall(session, ball, place))) return false;
  await session.frames(2);
  return ball.strides.slice(count).every((stride) => outwardPx(stride, wall) >= 0);
}
