import type { Rubric } from "../../rubric/rubric.ts";
import { isAlive } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import type { Game } from "../game.ts";
import { movedActors } from "../sight/moved.ts";
import { findMotion } from "../sight/track.ts";
import { minBy } from "../statistics.ts";
import { findQuestion, withoutNumbers, wordsOfQuestion } from "./answers.ts";
import { type ButtonSearch, findButton, kindsOn, startButtonSearch } from "./button-search.ts";
import { castPieces, countLacking } from "./cast.ts";
import { surveyInFrames } from "./frame-survey.ts";
import { withLatecomers } from "./latecomers.ts";
import {
  findBetterOpening,
  leftScreen,
  mayHideButton,
  openingsByAnswers,
  openingsByGestures,
  openingsByWaiting,
  withGesture,
} from "./next-openings.ts";
import type { Opening } from "./opening.ts";
import { boundKeys, invitesStart, MOVING_KEYS, plainOpening } from "./opening.ts";
import type { Piece } from "./pieces.ts";
import { isSteered, piecesOf } from "./pieces.ts";
import { expectsMotion, movesByItself, wantsPlayer } from "./roles.ts";
import type { Presses } from "./turns/presses.ts";
import { anyoneMoved } from "./turns/presses.ts";
import { surveyInTurns } from "./turns/turn-survey.ts";
import type { Watch } from "./watch.ts";
import { watchGame } from "./watch.ts";

/** What is known of a game once the grader has found its way into play and tried the controls. */
export interface Survey extends Watch {
  /** `turns`: the game rests between the player's keys. `frames`: it runs on by itself, or while a key is held. */
  pace: "turns" | "frames";
  pieces: Piece[];
  /** A trial of a key in which the game raised an error. */
  failedTrial?: Game;
  /** In a game that is played in turns: each key, pressed several times. */
  presses?: Presses;
}

const MAX_OPENINGS = 12;
const MAX_BUTTON_SEARCHES = 8;
/** The button itself, and the likeliest ways on from the screen that it leads to. */
const OPENINGS_FOR_A_BUTTON = 3;

const hasPlayer = ({ pieces, presses }: Survey): boolean =>
  pieces.some(({ role }) => role === "controlled") || (presses?.turns.some(anyoneMoved) ?? false);

/** A menu may draw its own mouse cursor, which is no player in a game that has keys to move with. */
function hasOnlyCursor({ pieces, ready }: Survey): boolean {
  const players = pieces.filter(({ role }) => role === "controlled");
  const areCursors =
    players.length > 0 && players.every(({ keys, pointer }) => keys.length === 0 && pointer?.x && pointer.y);
  return areCursors && boundKeys(ready).filter((key) => MOVING_KEYS.includes(key)).length >= 2;
}

/** Things move without the player's moving them: by themselves, or in answer to each turn. */
function isUnderWay({ lively, pieces, presses }: Survey, { actors }: Rubric): boolean {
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
function madeAMove(survey: Survey, rubric: Rubric): boolean {
  const gesture = survey.entry.gestures.at(-1);
  return gesture !== undefined && "click" in gesture && !expectsMotion(rubric) && !leftScreen(survey);
}

/** How much a survey looks like play. Each sign outweighs all that follow it. */
function meritOf(survey: Survey, rubric: Rubric): number {
  const signs = [
    hasPlayer(survey),
    !hasOnlyCursor(survey),
    !madeAMove(survey, rubric),
    isUnderWay(survey, rubric),
    !awaitsStart(survey, rubric),
    survey.pieces.length > 0 || !wantsPlayer(rubric),
    isAlive(survey.ready) && !invitesStart(survey.ready),
    !wantsPlayer(rubric) && leftScreen(survey),
  ];
  return signs.reduce((merit, sign) => merit * 2 + Number(sign), 0);
}

function isPlay(survey: Survey, rubric: Rubric): boolean {
  const isMenu = invitesStart(survey.ready);
  if (hasOnlyCursor(survey) || awaitsStart(survey, rubric)) return false;
  if (hasPlayer(survey)) return isUnderWay(survey, rubric) && !(isMenu && survey.pace === "turns");
  // A game with no actor of the player's, such as one of clicking on targets, is in play once it moves.
  const isBareScreen = survey.entry.gestures.length === 0 && boundKeys(survey.ready).length > 0;
  return !wantsPlayer(rubric) && survey.lively && !isMenu && !isBareScreen && !madeAMove(survey, rubric);
}

/** Tries the controls on one screen. The rubric's actors tell which pace to try first, and the game which one holds. */
async function surveyScreen(context: CheckContext, watch: Watch): Promise<Survey> {
  const { rubric } = context;
  const isForClicking = Object.keys(rubric.actors).length > 0 && !wantsPlayer(rubric) && !expectsMotion(rubric);
  if (isForClicking && watch.ready.controls.clicks)
    return { ...watch, pace: "frames", pieces: piecesOf(watch, new Map()) };
  const players = Object.values(rubric.actors).filter(({ controlled }) => controlled).length;
  if (!expectsMotion(rubric) && players <= 1) {
    const inTurns = await surveyInTurns(context, watch);
    if (inTurns && (findQuestion(watch.ready) || inTurns.pieces.some(({ keys }) => keys.length > 0))) return inTurns;
    // With no steady key, one of them may have set something going.
    if (inTurns && !hasPlayer(inTurns) && !watch.lively && !watch.ready.controls.pointer) return inTurns;
    const inFrames = await surveyInFrames(context, watch);
    const isRunning = inFrames.lively || inFrames.pieces.some((piece) => isSteered(piece) || piece.pointer);
    return !inTurns || (isRunning && meritOf(inFrames, rubric) >= meritOf(inTurns, rubric)) ? inFrames : inTurns;
  }
  const inFrames = await surveyInFrames(context, watch);
  // In a game of turns, every key seems to control every actor that takes a turn.
  const answering = inFrames.pieces.filter(({ role }) => role === "controlled").length;
  if (isUnderWay(inFrames, rubric) || (answering <= players && !findQuestion(watch.ready))) return inFrames;
  const inTurns = await surveyInTurns(context, watch);
  return inTurns && meritOf(inTurns, rubric) > meritOf(inFrames, rubric) ? inTurns : inFrames;
}

/** Tries one opening after another, screen by screen, until one leads into play. Failing that, it gives the best. */
async function searchForPlay(context: CheckContext): Promise<Survey> {
  const { rubric } = context;
  const hasSwarm = Object.values(rubric.actors).some(({ swarm }) => swarm);
  const queue: (Opening | Watch | ButtonSearch)[] = [
    { ...plainOpening(rubric.answers), ...(expectsMotion(rubric) && { questions: "all" }) },
  ];
  const [watched, screens] = [new Set<string>(), new Set<string>()];
  const tried: Survey[] = [];
  let [searches, mostOpenings] = [0, MAX_OPENINGS];
  for (let next = queue.shift(); next; next = queue.shift()) {
    if ("places" in next) {
      // Once a player has been found, a click can only lead away from play.
      if (searches++ >= MAX_BUTTON_SEARCHES || tried.some((each) => isPlay(each, rubric))) continue;
      const hit = await findButton(context, next);
      if (hit) queue.unshift(...(hit.quits ? [] : [withGesture(next.watch, { click: hit.button })]), hit.rest);
      if (hit && !hit.quits) mostOpenings = Math.max(mostOpenings, watched.size + OPENINGS_FOR_A_BUTTON);
      continue;
    }
    const isNew = !("game" in next);
    if (isNew && (watched.size >= mostOpenings || watched.has(JSON.stringify(next)))) continue;
    if (isNew) watched.add(JSON.stringify(next));
    const watch = "game" in next ? next : await watchGame(context, next);
    const better = isNew ? findBetterOpening(watch, expectsMotion(rubric)) : undefined;
    if (better) {
      queue.unshift(better);
      queue.push(watch);
      continue;
    }
    queue.push(...openingsByAnswers(watch));
    if (screens.has(describeScreen(watch))) continue;
    const found = await surveyScreen(context, watch);
    tried.push(found);
    if (isPlay(found, rubric) && (found.pace === "turns" || countLacking(rubric, found).players === 0)) return found;
    // Another choice in the menu may look the same, and give the second player keys.
    if (isPlay(found, rubric)) continue;
    screens.add(describeScreen(watch));
    if (madeAMove(found, rubric) && !wantsPlayer(rubric) && !invitesStart(watch.ready)) break;
    const needsButton =
      mayHideButton(watch) &&
      (!hasPlayer(found) || hasOnlyCursor(found)) &&
      (wantsPlayer(rubric) || expectsMotion(rubric));
    queue.unshift(...openingsByGestures(watch, found), ...(needsButton ? [startButtonSearch(watch)] : []));
    queue.push(...openingsByWaiting(watch, found, hasSwarm));
  }
  return minBy(tried, (each) => -meritOf(each, rubric)) as Survey;
}

function describeScreen({ entry, lively, ready, tracks }: Watch): string {
  const waits = entry.gestures.filter((gesture) => "waitMs" in gesture).length;
  const texts = ready.texts.map(({ text }) => text);
  const contents = [
    texts,
    boundKeys(ready),
    ready.actors.length,
    tracks.filter(({ strides }) => findMotion(strides)).length,
    ready.shapes.length,
    // Two screens of pictures may have no words, and as many things.
    ready.controls.clicks && [...new Set(kindsOn(ready))].sort(),
    withoutNumbers(wordsOfQuestion(ready) ?? ""),
  ];
  return JSON.stringify([entry.attempt, entry.patience, waits, lively, contents]);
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
