import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import type { Box, Point } from "../../scene/index.ts";
import { turnBetween } from "../../scene/index.ts";
import { along, depthOf, OUTWARD } from "../sight/space.ts";
import { classifyEdge } from "./edge-mode.ts";

/** Also `same-line`: only the crossed coordinate is drawn anew. */
export type SeenMode = EdgeMode | "same-line";

/** Where a step over a side would have taken an actor, and where it was seen instead. */
interface Landing {
  goal: Point & { heading: number };
  landing: Point & { heading: number };
}

/** The width of a turtle, and a pixel for rounding. */
export const BODY_PX = 21;

const spread = (values: number[]): number => Math.max(...values) - Math.min(...values);

/**
 * What several tries of the same step over a side show. They tell a random place from a fixed one, which a single visit
 * can't. `stepsOn`: the actor may take a step of its own, of up to `reachPx`, between its landing and our look at it.
 */
export function classifyLandings(
  landings: Landing[],
  side: Side,
  field: Box,
  { reachPx, stepsOn }: { reachPx: number; stepsOn: boolean },
): SeenMode {
  const driftPx = stepsOn ? reachPx : 0;
  const slack = driftPx + 1;
  const alongSide = (point: Point): number => along(point, OUTWARD[side] + 90);
  const depths = landings.map(({ landing }) => depthOf(landing, side, field));
  const slides = landings.map(({ landing, goal }) => alongSide(landing) - alongSide(goal));
  const variesAcross = spread(depths) > slack * 2;
  const variesAlong =
    spread(slides) > slack * 2 && spread(landings.map(({ landing }) => alongSide(landing))) > slack * 2;
  if (variesAcross && variesAlong) return "respawn";
  const approach = { side, stepPx: reachPx, sizePx: BODY_PX, driftPx, view: field, fields: [field] };
  const modes = landings.map(({ goal, landing }) => {
    const hasTurned = Math.abs(turnBetween(goal.heading, landing.heading)) > 100;
    return classifyEdge({ ...approach, place: goal }, { landing, hasTurned });
  });
  if (modes.every((mode) => mode === "wrap")) return "wrap";
  const staysNear = modes.every((mode) => mode !== "wrap" && mode !== "respawn");
  if (staysNear) return modes.includes("bounce") ? "bounce" : "stop";
  return variesAcross || variesAlong ? "same-line" : "reset";
}
