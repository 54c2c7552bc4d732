import { describeEnd } from "../../scene/index.ts";
import { type CheckResult, restsOnGuess } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { castPieces, countLacking } from "../play/cast.ts";
import { invitesStart } from "../play/opening.ts";
import { hasControls, type Piece } from "../play/pieces.ts";
import { findRivals, MAX_RIVALS } from "../play/rivals.ts";
import type { Part } from "../play/roles.ts";
import { actorTitle, partOf } from "../play/roles.ts";
import { type Survey, surveyPlay } from "../play/survey.ts";
import { explainAbsence, isPainted } from "./absence.ts";
import { doubtIf, lower } from "./wording.ts";

/** Whether the player's keys also move a piece with no role in the rubric, as when a body is mistaken for its head. */
function hasDouble({ keys }: Part, { pieces }: Survey, cast: Map<string, Piece>): boolean {
  const [taken, own] = [new Set(cast.values()), new Set(keys.map(({ key }) => key))];
  return pieces.some((other) => !taken.has(other) && other.keys.some(({ key }) => own.has(key)));
}

/** Nothing moves or answers a key, on a screen with a menu's words, or with pictures that may be its buttons. */
function mayBeMenu({ pace, lively, pieces, game, ready }: Survey): boolean {
  if (pace !== "frames" || lively || pieces.some(hasControls) || describeEnd(game.scene)) return false;
  const hasButtons = ready.controls.clicks && pieces.some(({ actor }) => actor.image);
  return ready.texts.length > 1 || invitesStart(ready) || hasButtons;
}

/** For a fault in what a game's modes often differ by: who plays, and what ends the game. */
export function doubtInOneMode(result: CheckResult, { hasModes }: Survey): CheckResult {
  const isInDoubt = hasModes && result.credit < 1 && !result.review;
  return isInDoubt ? restsOnGuess(result, "The game has several modes, and only one was played.") : result;
}

/**
 * Runs `check` once all of the named actors are found. A fault asks for review where play may not have begun. The check
 * adds to `proven` each part that play shows to be the actor that it was cast as.
 */
export async function withParts<Names extends string[]>(
  context: CheckContext,
  names: [...Names],
  check: (
    parts: { [At in keyof Names]: Part },
    survey: Survey,
    proven: Set<Part>,
  ) => CheckResult | Promise<CheckResult>,
): Promise<CheckResult> {
  const survey = await surveyPlay(context);
  const cast = castPieces(context.rubric, survey);
  const parts: Part[] = [];
  for (const name of names) {
    const piece = cast.get(name);
    if (!piece) return explainAbsence(context, survey, name);
    parts.push(partOf(context.rubric, name, piece, survey));
  }
  const proven = new Set<Part>();
  const result = await check(parts as { [At in keyof Names]: Part }, survey, proven);
  if (result.credit === 1) return result;
  // A crash in the set-up is the cause of every fault, whichever thing is which actor.
  if (survey.ready.program.state === "crashed" && !survey.guessed) return result;
  // Where two things could be one actor, the one that does what the rubric asks of it is that actor. Where all of them
  // fare alike, it doesn't matter which it is.
  let guessed: string | undefined;
  for (const name of new Set(names)) {
    const rivals = findRivals(context.rubric, survey, cast, name);
    const isProven = parts.some((part, at) => names[at] === name && proven.has(part));
    if (rivals.length > MAX_RIVALS && !isProven) guessed = name;
    for (const rival of rivals.slice(0, MAX_RIVALS)) {
      const recast = parts.map((part, at) => (names[at] === name ? partOf(context.rubric, name, rival, survey) : part));
      const otherwise = await check(recast as { [At in keyof Names]: Part }, survey, proven);
      if (isProven && !recast.some((part, at) => names[at] === name && proven.has(part))) continue;
      if (otherwise.credit === 1) return otherwise;
      if (otherwise.review || otherwise.credit > result.credit) guessed = name;
    }
  }
  if (guessed)
    return restsOnGuess(result, `Something else on the screen could be ${lower(actorTitle(context.rubric, guessed))}.`);
  if (parts.some((part) => hasDouble(part, survey, cast)))
    return restsOnGuess(result, "Several things answer the same keys, and the wrong one may have been followed.");
  if (survey.hasModes && countLacking(context.rubric, survey).players > 0) return doubtInOneMode(result, survey);
  // The time limit is for all playthroughs together, so a right game that draws slowly can use it up.
  const ranOut = context
    .played()
    .some(({ scene: { program } }) => program.state === "stopped" && ["cpu", "wall"].includes(program.cause));
  if (mayBeMenu(survey)) return restsOnGuess(result, "The grader may not have got past a menu.");
  return doubtIf(ranOut || isPainted(survey), result);
}
