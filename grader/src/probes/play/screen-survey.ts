import type { CheckContext } from "../check-context.ts";
import { findQuestion } from "./answers.ts";
import { surveyInFrames } from "./frame-survey.ts";
import { isSteered, piecesOf } from "./pieces.ts";
import { hasPlayer, isUnderWay, meritOf } from "./play-signs.ts";
import { expectsMotion, wantsPlayer } from "./roles.ts";
import type { Survey } from "./survey.ts";
import { surveyInTurns } from "./turns/turn-survey.ts";
import type { Watch } from "./watch.ts";

/**
 * Tries the controls on one screen. The rubric decides whether turns or frames are tried first, and the game's
 * behaviour decides which survey is kept.
 */
export async function surveyScreen(context: CheckContext, watch: Watch): Promise<Survey> {
  const { rubric } = context;
  const isForClicking = Object.keys(rubric.actors).length > 0 && !wantsPlayer(rubric) && !expectsMotion(rubric);
  if (isForClicking && watch.ready.controls.clicks)
    return { ...watch, pace: "frames", pieces: piecesOf(watch, new Map()) };
  const players = Object.values(rubric.actors).filter(({ controlled }) => controlled).length;
  if (!expectsMotion(rubric) && players <= 1) {
    const inTurns = await surveyInTurns(context, watch);
    if (inTurns && (findQuestion(watch.ready) || inTurns.pieces.some(({ keys }) => keys.length > 0))) return inTurns;
    // No key had a repeatable effect. Unless nothing moves at all, a key may have set something going, so try frames.
    if (inTurns && !hasPlayer(inTurns) && !watch.lively && !watch.ready.controls.pointer) return inTurns;
    const inFrames = await surveyInFrames(context, watch);
    const isRunning = inFrames.lively || inFrames.pieces.some((piece) => isSteered(piece) || piece.pointer);
    return !inTurns || (isRunning && meritOf(inFrames, rubric) >= meritOf(inTurns, rubric)) ? inFrames : inTurns;
  }
  const inFrames = await surveyInFrames(context, watch);
  // In a game of turns, every key seems to control every actor that takes a turn, but none glides while a key is held.
  const answering = inFrames.pieces.filter(({ role }) => role === "controlled").length;
  const glides = inFrames.pieces.some(({ keys }) => keys.some(({ kind }) => kind === "glides"));
  if (glides || isUnderWay(inFrames, rubric) || (answering <= players && !findQuestion(watch.ready))) return inFrames;
  const inTurns = await surveyInTurns(context, watch);
  return inTurns && meritOf(inTurns, rubric) > meritOf(inFrames, rubric) ? inTurns : inFrames;
}
