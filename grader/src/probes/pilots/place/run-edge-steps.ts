import type { CheckContext } from "../../check-context.ts";
import { playInTurns } from "../../play/turns/players.ts";
import type { EdgeAttempt, EdgeProbe, EdgeStep, TakeEdgeStep } from "./edge-step.ts";
import { hasAllActors } from "./staging.ts";

/** Makes the attempts that `plan` yields, and starts a fresh playthrough whenever the game is over. */
export async function runEdgeSteps<T>(
  context: CheckContext,
  title: string,
  { players }: EdgeProbe,
  cross: TakeEdgeStep,
  plan: Generator<EdgeAttempt, T, EdgeStep | undefined>,
): Promise<T> {
  /** A correct game may end by a chance catch, so the edge is blamed only after `MAX_ENDS` ends in one attempt. */
  const [MAX_ENDS, MAX_MISSES] = [5, 16];
  let next = plan.next();
  let [ends, misses] = [0, 0];
  for (let run = 1; !next.done; run++) {
    await playInTurns(context, `${title} (${run})`, async (session) => {
      while (!next.done) {
        const crossing = hasAllActors(players, session) ? await cross(session, next.value) : undefined;
        const spoiled = !crossing || crossing.reaction === "ended";
        const stopped = crossing?.turn.scene.program.state === "stopped";
        if (spoiled && !stopped && (crossing ? ++ends < MAX_ENDS : ++misses < MAX_MISSES)) return;
        [ends, misses] = [0, 0];
        next = plan.next(crossing);
        if (spoiled) return;
      }
    });
  }
  return next.value;
}
