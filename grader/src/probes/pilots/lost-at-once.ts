import type { CheckContext } from "../check-context.ts";
import { findContacts } from "../events/contacts.ts";
import { hasKeysToMoveBy } from "../play/opening.ts";
import { findAtStart, hasControls, type Piece } from "../play/pieces.ts";
import { guardedSide } from "../play/roles.ts";
import { surveyPlay } from "../play/survey.ts";
import { findComputerGuards } from "./computer-guard.ts";
import { MAX_RALLIES, playRally } from "./rally.ts";

/**
 * Whether something that nobody steers is lost for good on its first way, whatever the seed: at a side that has no
 * guard, or through a guard. No player could then bring it anywhere else, as in a game that is only half written.
 */
export async function isLostAtOnce(context: CheckContext, ball: Piece): Promise<boolean> {
  const survey = await surveyPlay(context);
  const { ready, pieces } = survey;
  const players = pieces.filter(hasControls);
  const mayHaveMissedKeys = players.length === 0 && hasKeysToMoveBy(ready) && ready.controls.focused;
  if (hasControls(ball) || !ball.motion || mayHaveMissedKeys) return false;
  const guards = [
    ...players.map((piece) => ({ piece, side: guardedSide(piece, ready.window.view) })),
    ...findComputerGuards(context.rubric, survey),
  ];
  for (let attempt = 0; attempt < MAX_RALLIES; attempt++) {
    const rally = await context.memoize(playRally, ball.index, null, attempt);
    const [last, ...earlier] = rally.visits.filter(({ mode }) => mode !== "bounce").toReversed();
    const isLost = last !== undefined && earlier.length === 0 && ["leave", "end"].includes(last.mode);
    if (!isLost || rally.returns.length > 0) return false;
    const guard = guards.find(({ side }) => side === last.side);
    const guardId = guard && findAtStart(guard.piece, survey, rally.ready)?.id;
    if (guard && findContacts(rally, ({ id }) => id === guardId, false).length === 0) return false;
  }
  return true;
}
