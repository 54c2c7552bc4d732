import type { CheckContext } from "../check-context.ts";
import { findContacts } from "../events/contacts.ts";
import type { Visit } from "../events/edges.ts";
import { hasKeysToMoveBy } from "../play/opening.ts";
import { findAtStart, hasControls, type Piece } from "../play/pieces.ts";
import { guardedSide } from "../play/roles.ts";
import { surveyPlay } from "../play/survey.ts";
import { findComputerGuards } from "./computer-guard.ts";
import { MAX_RALLIES, playRally, type Rally } from "./rally.ts";

const isLoss = ({ mode }: Visit): boolean => mode === "leave" || mode === "end" || mode === "respawn";

/**
 * Whether something that nobody steers is lost on its first way, whatever the seed: at a side that has no
 * guard, or through a guard. No player could then bring it anywhere else, as in a game that is only half written.
 */
export async function isAlwaysLost(context: CheckContext, ball: Piece): Promise<boolean> {
  const survey = await surveyPlay(context);
  const { ready, pieces } = survey;
  const players = pieces.filter(hasControls);
  const mayHaveMissedKeys = players.length === 0 && hasKeysToMoveBy(ready) && ready.controls.focused;
  if (hasControls(ball) || !ball.motion || mayHaveMissedKeys) return false;
  const guards = [
    ...players.map((piece) => ({ piece, side: guardedSide(piece, ready.window.view) })),
    ...findComputerGuards(context.rubric, survey),
  ];
  const rallies: Rally[] = [];
  for (let attempt = 0; attempt < MAX_RALLIES; attempt++) {
    const rally = await context.memoize(playRally, ball.index, null, attempt);
    if (rally.returns.length > 0 || !rally.visits.some(isLoss)) return false;
    rallies.push(rally);
  }
  // A guard that never met it may only have been played badly.
  return guards.every(({ piece, side }) => {
    const wasMetIn = (rally: Rally): boolean =>
      findContacts(rally, ({ id }) => id === findAtStart(piece, survey, rally.ready)?.id, false).length > 0;
    return rallies.some(wasMetIn) || rallies.every(({ visits }) => visits.every((visit) => visit.side !== side));
  });
}
