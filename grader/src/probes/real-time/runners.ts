import type { realTimeChecks } from "../../rubric/checks/real-time.ts";
import type { CheckRunners } from "../check-context.ts";
import { advances } from "./checks/advance.ts";
import { counterRises, counterShown } from "./checks/counter.ts";
import { crossingSendsBack } from "./checks/crossing.ts";
import { endText, windowOutlastsGame } from "./checks/end.ts";
import { hitEndsGame, wholeBodyHits } from "./checks/hit.ts";
import { swarmSpeedsUp } from "./checks/speed-up.ts";
import { beginsAt, keepsRunning } from "./checks/start.ts";
import { swarmIsDrawn, swarmKeepsClear, swarmRate } from "./checks/swarm-details.ts";
import { swarmMoves } from "./checks/swarm-moves.ts";

export const realTimeRunners: CheckRunners<typeof realTimeChecks> = {
  "keeps-running": keepsRunning,
  "begins-at": beginsAt,
  advances,
  "swarm-moves": swarmMoves,
  "swarm-keeps-clear": swarmKeepsClear,
  "swarm-rate": swarmRate,
  "swarm-is-drawn": swarmIsDrawn,
  "swarm-speeds-up": swarmSpeedsUp,
  "hit-ends-game": hitEndsGame,
  "whole-body-hits": wholeBodyHits,
  "crossing-sends-back": crossingSendsBack,
  "counter-shown": counterShown,
  "counter-rises": counterRises,
  "end-text": endText,
  "window-outlasts-game": windowOutlastsGame,
};
