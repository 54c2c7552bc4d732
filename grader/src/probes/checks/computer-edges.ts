import type { Side } from "../../rubric/checks/settings.ts";
import { blocked, type CheckResult, fail, pass } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { playRally } from "../pilots/rally.ts";
import { castPieces } from "../play/cast.ts";
import { findAtStart } from "../play/pieces.ts";
import type { Part } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { depthOf } from "../sight/space.ts";
import { trackThrough } from "../sight/track.ts";
import { lower } from "./wording.ts";

/** Watches an actor that should stop at some sides, where the computer plays it and so no key can push it there. */
export async function watchComputerPlayer(
  context: CheckContext,
  part: Part,
  survey: Survey,
  sides: Side[],
  margin: number,
): Promise<CheckResult> {
  const cast = [...castPieces(context.rubric, survey).values()];
  const ball = cast.find(({ role, index }) => role === "free" && index !== part.index);
  const { game, ready } = ball ? await context.memoize(playRally, ball.index, null, 0) : survey;
  const { strides } = trackThrough(
    findAtStart(part, survey, ready) ?? part.actor,
    ready,
    game.scenes.slice(ready.index),
  );
  if (strides.length === 0) return blocked(`${part.title} doesn't move, so it reaches no edge.`, game.moment(ready));
  for (const side of sides) {
    const outside = strides.find(({ to }) => depthOf(to.actor, side, ready.window.view) < -margin);
    if (!outside) continue;
    return fail(
      `At the ${side} edge, ${lower(part.title)} goes out. It should stop there.`,
      game.moment(outside.to.scene),
    );
  }
  return pass(`The computer plays ${lower(part.title)}, and keeps it in the window.`, game.moment(game.scene));
}
