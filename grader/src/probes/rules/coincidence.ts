import { dot, roomTo, STILL, strideAt, UNIT } from "../events/motion.ts";
import { lastOfPlay } from "../events/named-things.ts";
import { placeAt, type Thing } from "../events/recording.ts";
import { SIDES } from "../sight/space.ts";
import type { Trials } from "./outcomes.ts";
import type { Case } from "./tally.ts";

// A player that is steered to a side is there whenever something else happens too, such as a timer that runs out or a
// hazard that the rubric has no name for. This file tells whether the side was the cause.

/** Smaller differences between two cases are put down to chance. */
const SAME = { px: 10, delaySeconds: 0.1, timeSeconds: 0.3 };
/** So many cases that are all alike need no further proof. */
const ENOUGH_ALIKE = 4;

export const isPlayerAtSide = ({ event }: Case): boolean =>
  event.normal !== undefined && event.things.some(({ player }) => player !== undefined);

function measure({ event: { recording, at, things, normal = STILL }, outcome }: Case) {
  const player = things[0] as Thing;
  const [place, effectAt, stride] = [placeAt(player, at), outcome.at ?? at, strideAt(player, at)];
  const isAtEdge = SIDES.some(
    (side) => dot(UNIT[side], normal) > 0 && roomTo(side, place.box, recording.field) <= stride + 1,
  );
  return {
    time: recording.seconds(0, effectAt),
    delay: recording.seconds(at, effectAt),
    depth: dot(place, normal),
    stride,
    /** The effect came with the very step that took the player to the field's edge. */
    isOnArrival: isAtEdge && recording.seconds(place.at, effectAt) <= SAME.delaySeconds,
  };
}

type Measures = ReturnType<typeof measure>;

/** Whether an effect came at the same distance from a side in two cases, and equally soon after the player got there. */
function areAlike(a: Measures, b: Measures): boolean {
  const isSamePlace = Math.abs(a.depth - b.depth) <= Math.max(a.stride, b.stride) + SAME.px;
  return isSamePlace && Math.abs(a.delay - b.delay) <= SAME.delaySeconds;
}

/**
 * Whether something else may have had the effect just as the player came to a side. It was no hazard if the effect came
 * on arrival or alike in two games. It was no timer if another game lasted longer.
 */
export function mayBeCoincidence(followed: Case[], { recordings, cast }: Trials): boolean {
  if (!followed.every(isPlayerAtSide)) return false;
  const cases = followed.map(measure);
  const longestGame = Math.max(...recordings.map((recording) => recording.seconds(0, lastOfPlay(recording, cast))));
  const provesSide = (one: Measures) => {
    const alike = cases.filter((other) => areAlike(one, other));
    if (alike.length === cases.length && alike.length >= ENOUGH_ALIKE) return true;
    const isNoTimer = longestGame - one.time >= SAME.timeSeconds;
    return isNoTimer && (alike.length >= 2 || one.isOnArrival);
  };
  return !cases.some(provesSide);
}

/**
 * Whether a player turned back before it got as far as it had to wherever the effect followed. It then only crossed a
 * line of the backdrop, and the game's own side is further on.
 */
export function stoppedShort(miss: Case, followed: Case[]): boolean {
  if (followed.length === 0 || ![miss, ...followed].every(isPlayerAtSide)) return false;
  const { depth } = measure(miss);
  return followed.map(measure).every((other) => other.depth > depth + SAME.px);
}
