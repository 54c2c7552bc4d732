import type { CheckContext } from "../check-context.ts";
import type { Game } from "../game.ts";
import { withLatecomers } from "./latecomers.ts";
import type { Piece } from "./pieces.ts";
import { searchForPlay } from "./play-search.ts";
import { isUnderWay } from "./play-signs.ts";
import type { Presses } from "./turns/presses.ts";
import type { Watch } from "./watch.ts";

/** What is known of a game once the grader has found its way into play and tried the controls. */
export interface Survey extends Watch {
  /** `turns`: the game rests between the player's keys. `frames`: it runs on by itself, or while a key is held. */
  pace: "turns" | "frames";
  pieces: Piece[];
  /** A trial of a key in which the game raised an error. */
  failedTrial?: Game;
  /** The picture never changed, whichever key was tried. */
  isFrozen?: boolean;
  /** In a game that is played in turns: each key, pressed several times. */
  presses?: Presses;
}

async function surveyWithLatecomers(context: CheckContext): Promise<Survey> {
  const found = await surveyStart(context);
  return found.pace === "frames" && isUnderWay(found, context.rubric) ? withLatecomers(context, found) : found;
}

/**
 * Finds the way into play, who is there and what each control does, once for a submission. Of the rubric it knows only
 * the actors and the answers, so no check can change what another one sees.
 */
export function surveyStart(context: CheckContext): Promise<Survey> {
  return context.memoize(searchForPlay);
}

/** The same, with one piece for each kind of actor that comes later. That costs a playthrough where the rubric has a swarm. */
export function surveyPlay(context: CheckContext): Promise<Survey> {
  return context.memoize(surveyWithLatecomers);
}
