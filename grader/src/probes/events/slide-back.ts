import { distance, middleOf, type Point, turnBetween } from "../../scene/index.ts";
import { along, minus, shorterSideOf } from "../sight/space.ts";
import type { Stride } from "../sight/track.ts";

// Some games put a lost ball back by sliding it to the middle, which at first looks like a bounce.

/** A place this share of the window from its middle is still where a ball is served. */
const MIDDLE_SHARE = 1 / 16;
const ROUNDING_PX = 1.5;

const isAlike = (one: Stride, other: Stride): boolean =>
  Math.abs(one.px - other.px) <= ROUNDING_PX && Math.abs(turnBetween(one.direction, other.direction)) < 10;

/**
 * Of the strides from a turn at a side on, the index of the one that ends in the middle, where the ball then goes another
 * way or at another speed. `pending` while it is still on its way there.
 */
export function findSlideBack(strides: Stride[]): number | "pending" | undefined {
  // The stride of the turn itself may hold the last step outwards too.
  const [, first] = strides;
  if (!first) return "pending";
  const { view } = first.to.scene.window;
  const [middle, slackPx] = [middleOf(view), shorterSideOf(view) * MIDDLE_SHARE];
  const toMiddle = (place: Point, direction: number): number => along(minus(middle, place), direction);
  if (Math.abs(toMiddle(first.to.actor, first.direction + 90)) > slackPx) return undefined;
  const end = strides.findIndex((stride, at) => at > 0 && !isAlike(stride, strides[at + 1] ?? stride));
  const { actor } = (strides.at(end) as Stride).to;
  if (end >= 0) return distance(actor, middle) <= slackPx ? end : undefined;
  return toMiddle(actor, first.direction) > -slackPx ? "pending" : undefined;
}
