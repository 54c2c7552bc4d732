import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import { type Box, distance, type Point } from "../../scene/index.ts";
import { along, depthOf, minus, OUTWARD, opposingSide, shorterSideOf } from "../sight/space.ts";
import { longestStepAfter } from "../sight/track.ts";

// What a game did with an actor at an edge. Every way of bringing one there ends in `classifyEdge`: edges.ts gives it the
// strides of real play, and landings.ts the steps that were staged.

/** An actor at the end of its way towards a side. */
export interface Approach {
  side: Side;
  place: Point;
  stepPx: number;
  sizePx: number;
  /** How far its own steps may take it along the side before it is next seen. */
  driftPx: number;
  view: Box;
  /** The boxes whose side may be the game's edge. */
  fields: Box[];
}

/** What was seen next. */
export interface Sequel {
  /** Where the actor was. There is no such place if it vanished. */
  landing: Point | undefined;
  /** It now goes back by itself, as against only having been pulled back. */
  hasTurned?: boolean;
  isOver?: boolean;
}

/** Whether an actor came in at the opposite side, level with where it went out. */
export function wrapsAround({ side, place, stepPx, sizePx, driftPx, view, fields }: Approach, landing: Point): boolean {
  const isLevel = Math.abs(along(minus(landing, place), OUTWARD[side] + 90)) <= driftPx + 1;
  const reachPx = longestStepAfter(stepPx, view) + sizePx;
  const isAcross = (field: Box): boolean =>
    depthOf(landing, opposingSide(side), field) <= reachPx + Math.max(0, depthOf(place, side, field));
  return isLevel && fields.some(isAcross);
}

/** Far enough outside that no game still means to bring it back. */
function hasLeft({ side, place, sizePx, view }: Approach, landing: Point): boolean {
  return depthOf(landing, side, view) < -(sizePx / 2 + distance(place, landing) * 3 + shorterSideOf(view) / 6);
}

/** Gives nothing while the actor is still on its way out, or goes along the side. */
export function classifyEdge(approach: Approach, { landing, hasTurned, isOver }: Sequel): EdgeMode | undefined {
  const { side, place, stepPx, view } = approach;
  if (isOver) return "end";
  if (!landing) return depthOf(place, side, view) < 0 ? "leave" : "end";
  const movedPx = distance(place, landing);
  if (movedPx > longestStepAfter(stepPx, view)) return wrapsAround(approach, landing) ? "wrap" : "respawn";
  if (hasTurned) return "bounce";
  if (movedPx === 0 || along(minus(landing, place), OUTWARD[side]) < 0) return "stop";
  return hasLeft(approach, landing) ? "leave" : undefined;
}
