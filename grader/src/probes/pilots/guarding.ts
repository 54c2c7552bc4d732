import type { Side } from "../../rubric/checks/settings.ts";
import { type Actor, ahead, type Box, middleOf, type Point, turnBetween } from "../../scene/index.ts";
import { outwardPx } from "../events/edges.ts";
import { longestStepPx, type Piece } from "../play/pieces.ts";
import { guardedSide } from "../play/roles.ts";
import type { Session } from "../play/session.ts";
import { along, gapBetween, longerSideOf, minus, OUTWARD, shorterSideOf, widthAlong } from "../sight/space.ts";
import { isJump, type Track } from "../sight/track.ts";
import { clamp, reflect } from "../statistics.ts";

// Slides the players who guard a side into the way of a ball, or out of it.

/** How much of its own length a paddle sweeps before the ball meets it. */
const SWEEP_SHARE = 0.5;

/** Where the ball will be when it reaches the paddle that guards `side`, allowing for bounces off the walls. */
function meetingPlace({ strides, actor }: Track, guard: Actor, side: Side, view: Box): Point {
  const [last, early] = [strides.at(-1), strides.at(-2)];
  if (!last || (early && isJump(last, early.px)) || outwardPx(last, side) <= 0) return actor;
  const gap =
    along(minus(guard, actor), OUTWARD[side]) - (shorterSideOf(guard.extent) + shorterSideOf(actor.extent)) / 2;
  const { x, y } = ahead(actor, last.direction, (Math.max(0, gap) * last.px) / outwardPx(last, side));
  const half = shorterSideOf(actor.extent) / 2;
  return { x: reflect(x, view.left + half, view.right - half), y: reflect(y, view.bottom + half, view.top - half) };
}

/**
 * Some games send a level ball up or down only off a paddle that moves. So the paddle waits to one side of the `aim`,
 * and sweeps towards it as the ball comes.
 */
function sweepingAim(player: Piece, guard: Actor, { strides, actor }: Track, side: Side, aim: number): number {
  const last = strides.at(-1);
  const pxPerSecond = Math.max(...player.keys.map((effect) => (effect.kind === "glides" ? effect.pxPerSecond : 0)));
  if (!last || pxPerSecond <= 0 || Math.abs(turnBetween(last.direction, OUTWARD[side])) > 0.5) return aim;
  const msLeft = (gapBetween(actor, guard) / last.px) * (last.to.scene.timeMs - last.from.scene.timeMs);
  const sweepMs = (SWEEP_SHARE * longerSideOf(guard.extent) * 1000) / pxPerSecond;
  return Math.sign(aim) * (msLeft > sweepMs ? -SWEEP_SHARE / 2 : 1);
}

const isAboutToMeet = ({ actor }: Track, guard: Actor): boolean =>
  gapBetween(actor, guard) < longerSideOf(guard.extent);

/** The move that takes a paddle to where it should hit the ball or, if its side is `open`, out of the ball's way. */
function offsetToGuard(session: Session, player: Piece, ball: Track, open: Side | null, aim: number): Point {
  const { view } = session.ready.window;
  const [side, { actor }] = [guardedSide(player, view), session.track(player)];
  const across = OUTWARD[side] + 90;
  const meeting = meetingPlace(ball, actor, side, view);
  const away = along(minus(meeting, middleOf(view)), across) > 0 ? -1 : 1;
  const goal =
    side === open
      ? ahead(middleOf(view), across, away * widthAlong(view, across) * 0.35)
      : ahead(meeting, across, aim * widthAlong(actor.extent, across));
  return ahead({ x: 0, y: 0 }, across, along(minus(goal, actor), across));
}

/** How a paddle hits the ball. `aim` is the offset from its middle in paddle lengths; with `sweeps` it is moving. */
interface Stroke {
  aim: number;
  sweeps: boolean;
}

/** Presses the players' keys, and returns how many frames can pass before the keys need updating. */
export function guardAll(
  session: Session,
  players: Piece[],
  ball: Track,
  pxPerFrame: number,
  open: Side | null,
  { aim, sweeps }: Stroke,
): number {
  const glides = players.some(({ keys }) => keys.some(({ kind }) => kind !== "steps"));
  const framesFor = (ballPx: number, most: number): number => clamp(Math.floor(ballPx / pxPerFrame), 1, most);
  const isSweepDue = sweeps && glides && players.some((player) => isAboutToMeet(ball, session.track(player).actor));
  const frames = isSweepDue ? 1 : glides ? framesFor(12, 3) : framesFor(30, 120);
  const spareFrames = players.map((player) => {
    const side = guardedSide(player, session.ready.window.view);
    const ownAim = sweeps ? sweepingAim(player, session.track(player).actor, ball, side, aim) : aim;
    const offset = offsetToGuard(session, player, ball, open, ownAim);
    session.drive(player, offset, frames);
    if (session.isHolding(player)) return Math.floor(Math.hypot(offset.x, offset.y) / longestStepPx(player));
    return player.keys.every(({ kind }) => kind === "glides") ? Number.POSITIVE_INFINITY : 0;
  });
  // Paddles that are in place, or have far to glide, need no attention for a while.
  return isSweepDue ? frames : Math.max(frames, Math.min(framesFor(36, 12), ...spareFrames));
}
