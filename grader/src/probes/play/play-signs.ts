import type { Rubric } from "../../rubric/rubric.ts";
import { isAlive } from "../../scene/index.ts";
import { movedActors } from "../sight/moved.ts";
import { castPieces } from "./cast.ts";
import { leftScreen } from "./next-openings.ts";
import { boundKeys, hasKeysToMoveBy, invitesStart } from "./opening.ts";
import { isSteered } from "./pieces.ts";
import { expectsMotion, hasBoard, movesByItself, wantsPlayer } from "./roles.ts";
import type { Survey } from "./survey.ts";
import { anyoneMoved } from "./turns/presses.ts";

// What tells a screen of play from a menu, once its controls have been tried.

const FEWEST_CHANGES = 3;

export const hasPlayer = ({ pieces, presses }: Survey): boolean =>
  pieces.some(({ role }) => role === "controlled") || (presses?.turns.some(anyoneMoved) ?? false);

/** A menu may draw its own mouse cursor, which is no player in a game that has keys to move with. */
export function hasOnlyCursor({ pieces, ready }: Survey): boolean {
  const players = pieces.filter(({ role }) => role === "controlled");
  const areCursors =
    players.length > 0 && players.every(({ keys, pointer }) => keys.length === 0 && pointer?.x && pointer.y);
  return areCursors && hasKeysToMoveBy(ready);
}

/** In a game of clicks on targets nothing need move. It is under way once things come and go, or its clock runs. */
function keepsChanging({ game, ready }: Survey, rubric: Rubric): boolean {
  if (wantsPlayer(rubric) || hasBoard(rubric)) return false;
  const later = game.scenes.slice(ready.index);
  const changes = later.filter(
    ({ actors, texts }, at) => at > 0 && (actors !== later[at - 1]?.actors || texts !== later[at - 1]?.texts),
  );
  return changes.length >= FEWEST_CHANGES;
}

/** Things move without the player's moving them: by themselves, or in answer to each turn. */
export function isUnderWay({ lively, pieces, presses }: Survey, { actors }: Rubric): boolean {
  if (!presses) return lively || pieces.some(isSteered);
  const isSolitary = Object.values(actors).every((wanted) => !movesByItself(wanted));
  return presses.turns.some((turn) => movedActors(turn.sceneBefore, turn.scene).length > (isSolitary ? 0 : 1));
}

/** What should move by itself stands still, so whatever else moves may be an ornament of the start screen. */
function awaitsStart(survey: Survey, rubric: Rubric): boolean {
  return [...(survey.pace === "frames" ? castPieces(rubric, survey) : [])].some(([name, { role }]) => {
    const { moving, controlled, swarm } = rubric.actors[name] ?? {};
    return moving && !controlled && !swarm && role === "still";
  });
}

/** A click that changed little, in a game in which nothing should move by itself, was a move and not the way in. */
export function madeAMove(survey: Survey, rubric: Rubric): boolean {
  const gesture = survey.entry.gestures.at(-1);
  const isClick = gesture !== undefined && "click" in gesture;
  return isClick && !expectsMotion(rubric) && !leftScreen(survey) && !keepsChanging(survey, rubric);
}

/** How much a survey looks like play. Each sign outweighs all that follow it. */
export function meritOf(survey: Survey, rubric: Rubric): number {
  const signs = [
    hasPlayer(survey),
    !hasOnlyCursor(survey),
    !madeAMove(survey, rubric),
    isUnderWay(survey, rubric) || keepsChanging(survey, rubric),
    !awaitsStart(survey, rubric),
    survey.pieces.length > 0 || !wantsPlayer(rubric),
    isAlive(survey.ready) && !invitesStart(survey.ready),
    !wantsPlayer(rubric) && leftScreen(survey),
  ];
  return signs.reduce((merit, sign) => merit * 2 + Number(sign), 0);
}

export function isPlay(survey: Survey, rubric: Rubric): boolean {
  const isMenu = invitesStart(survey.ready);
  if (hasOnlyCursor(survey) || awaitsStart(survey, rubric)) return false;
  if (hasPlayer(survey)) return isUnderWay(survey, rubric) && !(isMenu && survey.pace === "turns");
  // A game with no actor of the player's, such as one of clicking on targets, is in play once it moves.
  const isBareScreen = survey.entry.gestures.length === 0 && boundKeys(survey.ready).length > 0;
  return !wantsPlayer(rubric) && survey.lively && !isMenu && !isBareScreen && !madeAMove(survey, rubric);
}
