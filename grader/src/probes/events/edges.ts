import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import type { Actor, Box, Point, Scene } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import {
  along,
  arenasOf,
  depthOf,
  gapBetween,
  longerSideOf,
  minus,
  OUTWARD,
  SIDES,
  shorterSideOf,
  shownActors,
  widthAlong,
} from "../sight/space.ts";
import type { Track } from "../sight/track.ts";
import { isJump, type Spot, type Stride } from "../sight/track.ts";
import { minBy } from "../statistics.ts";
import { type Approach, classifyEdge } from "./edge-mode.ts";
import { TOUCH_SLACK_PX } from "./occurrence.ts";
import { landsAtStart } from "./restarts.ts";
import { findSlideBack } from "./slide-back.ts";

// Reads an actor's strides for the side that it came to, and for the evidence that `classifyEdge` needs.

/** One time that an actor came to a side, and what became of it. */
export interface Visit {
  side: Side;
  mode: EdgeMode;
  game: Game;
  /** Its last place on the way out. */
  spot: Spot;
  stepPx: number;
  /** Where it was next, if it moved on. */
  next?: Spot;
  /** A scene from before anything happened, and one from when all had. */
  before: Scene;
  after: Scene;
  /** The grader placed the actor on its way to the side, so a fault may be the grader's doing. */
  isStaged?: boolean;
}

/** Whether a visit that was read as `respawn` or `end` put the actor back at its starting place. */
export function isReset({ mode, next, stepPx }: Visit, start: Point): boolean {
  return (mode === "respawn" || mode === "end") && next !== undefined && landsAtStart(next.actor, start, stepPx);
}

export const outwardPx = ({ from, to }: Stride, side: Side): number =>
  along(minus(to.actor, from.actor), OUTWARD[side]);

const sidewaysPx = ({ from, to }: Stride, side: Side): number =>
  Math.abs(along(minus(to.actor, from.actor), OUTWARD[side] + 90));

/**
 * The side that an actor was running into. There is none far from all sides, or in a corner without the `open` side.
 */
export function findSideAhead(stride: Stride, open: Side | null): Side | undefined {
  const found = arenasOf(stride.to.scene).flatMap((arena) => {
    const side = findSideOf(arena, stride, open);
    return side ? [{ side, px: Math.abs(depthOf(stride.to.actor, side, arena)) }] : [];
  });
  return minBy(found, ({ px }) => px)?.side;
}

function findSideOf(arena: Box, stride: Stride, open: Side | null): Side | undefined {
  const { actor } = stride.to;
  const depth = (side: Side): number => depthOf(actor, side, arena);
  const [first, second] = SIDES.filter((side) => outwardPx(stride, side) > 0).sort((a, b) => depth(a) - depth(b));
  if (!first || depth(first) > shorterSideOf(arena) / 3) return undefined;
  const isCorner = second && depth(second) - Math.max(0, depth(first)) < stride.px * 2 + shorterSideOf(actor.extent);
  return isCorner
    ? [first, second].find((side) => side === open && depth(side) < stride.px * 2 + shorterSideOf(actor.extent))
    : first;
}

/** Whether another actor is close enough to have turned the ball, so that the side may not have. */
function isBesideAnother({ from, to, px }: Stride, side: Side): boolean {
  const isWall = ({ extent }: Actor) => longerSideOf(extent) > shorterSideOf(to.scene.window.view) * 0.8;
  const isEndOn = ({ extent }: Actor) => widthAlong(extent, OUTWARD[side]) > shorterSideOf(extent) * 3.5;
  // By a wall, a paddle that stands end on to it is not what turned the ball.
  const isByWall = depthOf(to.actor, side, to.scene.window.view) < px + longerSideOf(to.actor.extent) + TOUCH_SLACK_PX;
  // Neither a second ball nor the ball's own trail can have turned it.
  const isTwin = (other: Actor) =>
    other.shape === to.actor.shape && longerSideOf(other.extent) <= longerSideOf(to.actor.extent);
  const mayTurn = (other: Actor) => !isWall(other) && !isTwin(other) && !(isByWall && isEndOn(other));
  return [...shownActors(from.scene), ...shownActors(to.scene)].some(
    (other) => other.id !== to.actor.id && mayTurn(other) && gapBetween(other, to.actor) < px + TOUCH_SLACK_PX,
  );
}

function approachOf({ actor, scene }: Spot, side: Side, stepPx: number, driftPx = 0): Approach {
  const sizePx = longerSideOf(actor.extent);
  return { side, place: actor, stepPx, sizePx, driftPx, view: scene.window.view, fields: arenasOf(scene) };
}

/**
 * What the stride `next` makes of an approach to a side that ended with `last`. Nothing while the actor still goes on.
 * An actor that `isPushed` at the side, and doesn't turn round, goes back only because the game pulls it back.
 */
export function classifyStride(
  last: Stride,
  next: Stride,
  side: Side,
  stepPx: number,
  isPushed = false,
): EdgeMode | undefined {
  const from = { actor: next.from.actor, scene: next.to.scene };
  const hasTurned = !isPushed && outwardPx(next, side) < 0;
  const approach = approachOf(from, side, stepPx, sidewaysPx(last, side) * 2);
  return classifyEdge(approach, { landing: next.to.actor, hasTurned });
}

/** The same for an actor that is steered straight at a side. `isAtWall`: it has come within a cell or two of it. */
export function classifySteeredStride(
  last: Stride,
  next: Stride,
  side: Side,
  stepPx: number,
  isAtWall: boolean,
): EdgeMode | undefined {
  const mode = classifyStride(last, next, side, stepPx);
  const slidesAlongWall = !mode && isAtWall && outwardPx(last, side) > 0 && outwardPx(next, side) === 0;
  if (slidesAlongWall) return "stop";
  // A restart at a random place nearby can look like a bounce. A real bounce goes one step straight back.
  const isAskew = sidewaysPx(next, side) > stepPx / 2 || next.px > stepPx * 1.5;
  return mode === "bounce" && isAskew ? "respawn" : mode;
}

/** What it means that an actor moves no more at a side. `isOver`: the game shows its end, or takes no more keys. */
export function classifyHalt({ spot, gone }: Pick<Track, "spot" | "gone">, side: Side, isOver: boolean): EdgeMode {
  return classifyEdge(approachOf(spot, side, 0), { landing: gone ? undefined : spot.actor, isOver }) ?? "stop";
}

/** A short jump along a side, as a row of invaders makes before it marches back. */
function isStepAside(last: Stride, next: Stride): boolean {
  const onward = along(minus(next.to.actor, next.from.actor), last.direction);
  return (
    isJump(next, last.px) &&
    Math.abs(onward) <= last.px * 2 + 1 &&
    next.px < shorterSideOf(next.to.scene.window.view) / 6
  );
}

/** Where an actor that nobody steers came to a side, and what it did there, given its strides around `last`. */
export function findTurnAtSide(
  [earlier, last, next, following]: [Stride, Stride, Stride, Stride | undefined],
  open: Side | null,
): { side: Side; mode: EdgeMode } | undefined {
  if (isJump(next, last.px)) {
    // A game that clamps the actor to a side before putting it back shows one step along that side.
    const heldAt = SIDES.find((each) => outwardPx(earlier, each) > 0 && outwardPx(last, each) === 0);
    const side = findSideAhead(heldAt && !isJump(earlier, last.px) ? earlier : last, open);
    const onward = following && isStepAside(last, next) ? following : next;
    const mode = side && classifyStride(last, onward, side, last.px);
    return side && mode && { side, mode };
  }
  const { view } = last.to.scene.window;
  // A game that clamps the actor to a wall before turning it shows one step along that wall.
  for (const side of SIDES.filter((each) => (outwardPx(last, each) || outwardPx(earlier, each)) > 0)) {
    const mode = classifyStride(last, next, side, last.px);
    const isNear = depthOf(last.to.actor, side, view) < shorterSideOf(view) / 2.5;
    if (mode === "leave" || (mode === "bounce" && isNear && !isBesideAnother(last, side))) return { side, mode };
  }
  return undefined;
}

/** A ball's turn at a side. It may have slid back to the middle in the `slidSteps` strides that follow. */
export interface TurnAtSide {
  side: Side;
  mode: EdgeMode;
  slidSteps: number;
}

/** How a rally stands: the side that is left `open`, those that are `guarded`, and whether the ball has come to rest. */
interface Court {
  open: Side | null;
  guarded: Side[];
  halted: boolean;
}

/** The turn at a side that the stride `at` made, if any. It is `pending` while that depends on strides yet to come. */
export function readTurn(strides: Stride[], at: number, court: Court): TurnAtSide | "pending" | undefined {
  const [last, next, following] = strides.slice(at - 1, at + 2) as [Stride, Stride, Stride?];
  if (!court.halted && !following && isStepAside(last, next)) return "pending";
  // A ball that is put back from a corner has passed the guard there, and not the wall.
  const goal = court.open ?? court.guarded.find((side) => outwardPx(last, side) > 0) ?? null;
  const turn = findTurnAtSide([strides[at - 2] ?? last, last, next, following], goal);
  if (!turn) return undefined;
  const maySlide = turn.mode === "bounce" && court.guarded.includes(turn.side);
  const slide = maySlide ? findSlideBack(strides.slice(at)) : undefined;
  if (slide === "pending" && !court.halted) return "pending";
  const slidSteps = typeof slide === "number" ? slide : 0;
  return { side: turn.side, mode: slidSteps > 0 ? "respawn" : turn.mode, slidSteps };
}
