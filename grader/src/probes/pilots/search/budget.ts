import { actorsIn, type RuleEvent } from "../../../rubric/rules/phrases.ts";
import { movesOf, norm } from "../../events/motion.ts";
import { type Cast, roleOf } from "../../events/named-things.ts";
import type { Recording } from "../../events/recording.ts";
import { clamp, median } from "../../statistics.ts";
import type { Order } from "./attempts.ts";
import type { Measured } from "./measure.ts";

// How much play an event gets. Budgets count frames, weighed by how much is on the screen.

export const BUDGET = { perEvent: 10_000, perGuess: 3000, perLongWait: 36_000 };
/** The share of its budget that an event gets on top, for as long as it hasn't happened at all. */
export const UNSEEN_BONUS = 1;
export const SECONDS = { first: 12, ordinary: 30, longer: 75, longWait: 600, aftermath: 2 };
/** A frame with this many things costs twice as much as an empty one. */
const THINGS_PER_FRAME_COST = 60;
/** A frame that repaints this many pieces of scenery also costs twice as much as an empty one. */
const SHAPES_PER_FRAME_COST = 200;
/** Starting a program costs about as much as this many frames. */
export const START_COST = 200;
const LONGEST_STRIDE_PX = 12;

export function frameCost(recording: Recording): number {
  const repainted = recording.scene(0).shapes.filter(({ retained }) => !retained).length;
  return 1 + (recording.shown[0]?.length ?? 0) / THINGS_PER_FRAME_COST + repainted / SHAPES_PER_FRAME_COST;
}

/** How long a long wait lasts, and the most scenes that it can skip without missing the event's things. */
export function longWaitFor(event: RuleEvent, measured: Measured, cast: Cast): Pick<Order, "stride" | "seconds"> {
  const { idle, setup } = measured;
  const named = actorsIn(event).map((name) => roleOf(cast, name));
  const things = (named.length > 0 ? named : [...cast.roles.values()]).flatMap((role) => idle.thingsOf(role));
  const speeds = things.map((thing) => median(movesOf(thing).map((move) => norm(move) / (move.at - move.since))) || 0);
  const mostScenes = (setup.tempo.secondMs * 0.25) / setup.tempo.sceneMs;
  const stride = clamp(Math.floor(Math.min(mostScenes, LONGEST_STRIDE_PX / Math.max(0.1, ...speeds))), 1, 15);
  const frameSeconds = setup.tempo.sceneMs / setup.tempo.framesPerScene / setup.tempo.secondMs;
  return {
    stride,
    seconds: Math.min(SECONDS.longWait, Math.round((BUDGET.perLongWait / frameCost(idle)) * frameSeconds)),
  };
}
