import { isDeepStrictEqual } from "node:util";
import { type Box, boundsOf, middleOf, type Scene } from "../../scene/index.ts";
import { canPlayOn, saysGameOver } from "../events/game-end.ts";
import { movedActors } from "../sight/moved.ts";
import { shownActors } from "../sight/space.ts";
import { legibleTexts } from "../sight/texts.ts";
import { untilJump } from "../sight/track.ts";
import { asksForAMove, findQuestion, wordsOfQuestion } from "./answers.ts";
import { findUnreadAnswer } from "./bad-guess.ts";
import { findEarlierAsking, showsActors } from "./entry.ts";
import { findListChoice } from "./menu-list.ts";
import { TWO_PLAYERS } from "./menu-words.ts";
import { asksForNames, typingsFor } from "./name-fields.ts";
import type { Gesture, Opening } from "./opening.ts";
import { boundKeys, findStartButton, invitesStart, likelyGestures, MOVING_KEYS } from "./opening.ts";
import type { Survey } from "./survey.ts";
import type { Watch } from "./watch.ts";

// What to try next, where an opening has not led into play.

const MAX_GESTURES = 6;
/** A list usually has its start chosen already, so the two likeliest keys come first. */
const KEYS_BEFORE_A_LIST = 2;
const MAX_PAGES = 8;
const MAX_SKIPPED_ANSWERS = 3;
const NEXT_CHOICE_KEYS = ["Down", "s", "Right"];
const MAX_ATTEMPTS = 6;
const MAX_LOST_STARTS = 3;
const INTRODUCTION_MS = 15_000;
const READING_MS = 2500;
const FIRST_FRAME_ONLY = { frames: 0, ms: 20_000 };
const FEWEST_FRAMES_OF_PLAY = 4;
const FEWEST_STEPS_OF_PLAY = 8;

/** One key that leads through page after page of a story counts once. */
function mayGoDeeper({ gestures }: Opening): boolean {
  const steps = gestures.filter((each, at) => !("key" in each && isDeepStrictEqual(each, gestures[at - 1])));
  return steps.length < MAX_GESTURES && gestures.length < MAX_PAGES;
}

/** The opening of a watch again, with a change that makes what is known of its screens out of date. */
function changed({ entry }: Watch, change: Partial<Opening>): Opening {
  const { leadFrames: _lead, framesPerStep: _step, creeps: _creeps, restMs: _rest, ...opening } = entry;
  return { ...opening, screens: [], ...change };
}

export function withGesture(watch: Watch, gesture: Gesture): Opening {
  const { gestures, screens } = watch.entry;
  return changed(watch, { gestures: [...gestures, gesture], screens });
}

/**
 * The index of a question that was answered as part of the opening but really asked for a move. It shows by being asked
 * again, or by a crash after the guessed answer.
 */
function findAnsweredMove({ entry, passage: { asked }, ready }: Watch): number | undefined {
  if (entry.questions !== undefined) return undefined;
  const guessed = asked.slice(entry.answers.length).filter(showsActors);
  const move = findQuestion(ready) ? findEarlierAsking(ready, guessed) : undefined;
  const spoiled = move ?? (ready.program.state === "crashed" ? guessed.at(-1) : undefined);
  return spoiled && asked.indexOf(spoiled);
}

/** What was taken for a long set-up may have been the play of a game that binds no key. */
function mayNeverListen({ entry, passage, game }: Watch): boolean {
  const isLong = (passage.screens[0]?.frame ?? 0) >= FEWEST_FRAMES_OF_PLAY;
  return isLong && !entry.patience && entry.gestures.length === 0 && boundKeys(game.scene).length === 0;
}

const asksLate = ({ entry, ready, game: { scene } }: Watch): boolean =>
  mayGoDeeper(entry) && !findQuestion(ready) && !!findQuestion(scene) && !saysGameOver(ready, scene);

/** Play began with the last gesture, and something that moves had only a few steps left before it jumped or halted. */
function leftNoRoom({ entry, tracks, game, ready }: Watch): boolean {
  const before = game.scenes[ready.index - 1];
  const hasBegun = entry.leadFrames === 0 && before !== undefined && movedActors(before, ready).length > 0;
  return hasBegun && tracks.every(({ strides }) => untilJump(strides).length < FEWEST_STEPS_OF_PLAY);
}

/** An opening that is so much likelier than the watch's own that it should be tried first. */
export function findBetterOpening(watch: Watch, expectsMotion: boolean): Opening | undefined {
  const questions = findAnsweredMove(watch);
  if (questions !== undefined) return changed(watch, { questions });
  if (mayNeverListen(watch) && (expectsMotion || watch.ready.program.state === "running"))
    return changed(watch, { patience: FIRST_FRAME_ONLY });
  const { gestures } = watch.entry;
  const last = gestures.at(-1);
  if (expectsMotion && last && !("waitMs" in last) && !last.brief && leftNoRoom(watch))
    return changed(watch, { gestures: [...gestures.slice(0, -1), { ...last, brief: true }] });
  const start = expectsMotion && !watch.lively && gestures.length === 0 ? findStartButton(watch.ready) : undefined;
  if (start) return withGesture(watch, { click: start });
  if (asksLate(watch) && !(watch.lively && expectsMotion)) return withGesture(watch, { waitMs: INTRODUCTION_MS });
  return undefined;
}

/** Other answers to the questions that the game asked. */
export function openingsByAnswers(watch: Watch): Opening[] {
  const { entry, game, ready, guessed } = watch;
  const openings: Opening[] = [];
  const unanswered = wordsOfQuestion(ready);
  if (unanswered !== undefined && typeof entry.questions !== "string" && !asksForAMove(unanswered))
    openings.push(changed(watch, { questions: "all-but-moves" }));
  if (unanswered !== undefined && entry.questions === "all" && showsActors(ready))
    openings.push(changed(watch, { questions: undefined }));
  if (!entry.numeric && findUnreadAnswer(game) !== undefined) openings.push(changed(watch, { numeric: true }));
  else if (guessed && entry.gestures.length === 0 && entry.skipAnswers < MAX_SKIPPED_ANSWERS)
    openings.push(changed(watch, { skipAnswers: entry.skipAnswers + 1 }));
  return openings;
}

/** The keys and clicks that may lead on from a screen that is not yet play. */
export function openingsByGestures(watch: Watch, { ready, pieces, pace }: Survey): Opening[] {
  const { gestures, attempt } = watch.entry;
  if (!canPlayOn(ready) || !mayGoDeeper(watch.entry) || attempt > 0) return [];
  const known = pieces.flatMap(({ keys }) => keys.map(({ key }) => key));
  const next = likelyGestures(ready).filter((gesture) => !("key" in gesture && known.includes(gesture.key)));
  const [keys, clicks] = [next.filter((each) => "key" in each), next.filter((each) => "click" in each)];
  // A button that opened another window is still there, and would only open one more.
  const isRepeat = (click: Gesture): boolean => gestures.some((made) => isDeepStrictEqual(made, click));
  const likeliest = clicks.slice(0, 4).sort((a, b) => Number(isRepeat(a)) - Number(isRepeat(b)));
  const wasClicked = gestures.length > 0 && gestures.every((made) => "click" in made) && leftScreen(watch);
  const asksForKey = legibleTexts(ready).some(({ text }) => /\bpress/i.test(text));
  const isForClicks = (wasClicked && !asksForKey) || legibleTexts(ready).some(({ text }) => /\bclick/i.test(text));
  const inOrder = isForClicks ? [...likeliest, ...keys.slice(0, 4)] : [...keys.slice(0, 4), ...likeliest];
  const typing = typingsFor(ready, gestures);
  const all = asksForNames(ready) ? [...typing, ...inOrder] : [...inOrder, ...typing];
  const choice = findListChoice(ready);
  if (choice) all.splice(KEYS_BEFORE_A_LIST, 0, choice);
  // A start key may also put a player in its place, and a player's first move may start the game.
  const ownKey = known.find((key) => !MOVING_KEYS.includes(key)) ?? known[0];
  if (ownKey && pace === "frames" && pieces.every(({ role }) => role !== "free")) all.push({ key: ownKey });
  return all.map((gesture) => withGesture(watch, gesture));
}

/** The same opening, but choosing two players on the menu: by the key "2", by moving the selection, or by a click. */
export function openingsByNextChoice(watch: Watch): Opening[] {
  const { gestures } = watch.entry;
  const findOffer = (scene: Scene) => scene.texts.find(({ text }) => TWO_PLAYERS.test(text));
  const at = watch.passage.screens.slice(0, -1).findLastIndex(findOffer);
  const [menu, made] = [watch.passage.screens[at], gestures[at]];
  const offer = menu && findOffer(menu);
  if (!offer || !made || !mayGoDeeper(watch.entry)) return [];
  const [keys, click] = [boundKeys(menu), { click: middleOf(offer.box) }];
  const down = "key" in made ? NEXT_CHOICE_KEYS.find((key) => key !== made.key && keys.includes(key)) : undefined;
  const choices: Gesture[][] = [
    ...(keys.includes("2") ? [[{ key: "2" }]] : []),
    ...(down ? [[{ key: down }, made]] : []),
    // The click may start the game, or only mark the choice.
    ...(menu.controls.clicks ? [[click], [click, made]] : []),
  ];
  return choices.map((choice) => changed(watch, { gestures: gestures.toSpliced(at, 1, ...choice) }));
}

export function offersTwoPlayers({ passage: { screens, asked } }: Watch): boolean {
  const menus = screens.slice(0, -1).flatMap(({ texts }) => texts.map(({ text }) => text));
  return [...menus, ...asked.map((scene) => wordsOfQuestion(scene) ?? "")].some((words) => TWO_PLAYERS.test(words));
}

/** Whether a screen that is not yet play may have a button that none of the likely clicks would hit. */
export function mayHideButton({ entry, ready, game }: Watch): boolean {
  return ready.controls.clicks && canPlayOn(game.scene) && mayGoDeeper(entry) && entry.attempt === 0;
}

/**
 * Openings that wait or use another seed, for a screen where no key worked. A menu may ignore keys at first, an
 * introduction may be playing, or the player may have been hit at once.
 */
export function openingsByWaiting(watch: Watch, { pieces }: Survey, hasSwarm: boolean): Opening[] {
  const { entry, lively, ready } = watch;
  if (!lively && entry.gestures.length === 0 && invitesStart(ready) && ready.program.state === "running")
    return [withGesture(watch, { waitMs: READING_MS })];
  // A title screen may show its button only after an introduction.
  if (!lively && entry.gestures.length === 0 && !invitesStart(ready) && invitesStart(watch.game.scene))
    return [withGesture(watch, { waitMs: watch.game.scene.timeMs - ready.timeMs })];
  // A start at a random place may lose the game before any key can tell.
  const isLost =
    saysGameOver(watch.game.scenes[0] ?? ready, watch.game.scene) || watch.game.scene.program.state === "ended";
  const isPlayerless = pieces.every(({ role }) => role !== "controlled");
  if (isLost && isPlayerless && !lively && boundKeys(ready).length > 0 && entry.attempt + 1 < MAX_LOST_STARTS)
    return [changed(watch, { attempt: entry.attempt + 1 })];
  const isDeaf = lively && boundKeys(ready).length > 0 && isPlayerless;
  if (!isDeaf || entry.gestures.length > 0) return [];
  const mayBeUnlucky = hasSwarm && ready.controls.focused && entry.attempt + 1 < MAX_ATTEMPTS;
  const mayBeIntroduction = entry.attempt === 0 && (watch.game.scene.program.state === "running" || asksLate(watch));
  return [
    ...(mayBeUnlucky ? [changed(watch, { attempt: entry.attempt + 1, screens: entry.screens })] : []),
    ...(mayBeIntroduction ? [withGesture(watch, { waitMs: INTRODUCTION_MS })] : []),
  ];
}

function contentsOf(scene: Scene): string[] {
  const at = ({ left, top }: Box): string => `${Math.round(left)} ${Math.round(top)}`;
  return [
    ...legibleTexts(scene).map(({ text }) => text),
    ...shownActors(scene).map(({ shape, color, extent }) => `${shape} ${color} ${at(extent)}`),
    ...scene.shapes.map((shape) => `${shape.form} ${shape.color} ${at(boundsOf(shape))}`),
  ];
}

/** Whether the last gesture led to another screen. A move on a board leaves most of what was there. */
export function leftScreen({ passage: { screens }, game }: Watch): boolean {
  const before = screens.at(-2);
  if (!before) return false;
  const [was, now] = [contentsOf(before), new Set(contentsOf(game.scene))];
  const hasInvitationGone = invitesStart(before) && !invitesStart(game.scene);
  return hasInvitationGone || was.filter((item) => !now.has(item)).length > was.length / 2;
}
