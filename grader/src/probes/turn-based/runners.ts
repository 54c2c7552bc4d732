import type { turnBasedChecks } from "../../rubric/checks/turn-based.ts";
import type { CheckRunners } from "../check-context.ts";
import { checkNoErrors } from "../no-errors-check.ts";
import { checkEdges } from "./edges-check.ts";
import { checkEndsNear } from "./ends-near-check.ts";
import { checkMoves, checkTurns } from "./key-checks.ts";
import { checkShowsDistance, checkShowsTurns } from "./readout-checks.ts";
import { checkLooks, checkStartsAt, checkWindowSize } from "./setup-checks.ts";
import { checkReadsLines } from "./terminal-check.ts";
import { checkWanders } from "./wanders-check.ts";

export const turnBasedRunners: CheckRunners<typeof turnBasedChecks> = {
  looks: checkLooks,
  "starts-at": checkStartsAt,
  "window-size": checkWindowSize,
  moves: checkMoves,
  turns: checkTurns,
  wanders: checkWanders,
  "ends-near": checkEndsNear,
  edges: checkEdges,
  "shows-turns": checkShowsTurns,
  "shows-distance": checkShowsDistance,
  "reads-lines": checkReadsLines,
  "no-errors": checkNoErrors,
};
