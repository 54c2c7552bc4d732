import type { Scene } from "../../scene/index.ts";
import { canPlayOn } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { titled } from "../titled.ts";
import {
  asksForAMove,
  asksForName,
  asksToBegin,
  chooseAnswer,
  findQuestion,
  withoutNumbers,
  wordsOfQuestion,
} from "./answers.ts";
import { fillInNames } from "./name-fields.ts";
import type { KnownScreen, Opening } from "./opening.ts";
import { boundKeys, makeGesture } from "./opening.ts";

/**
 * How to get from a program's start to the last frame before anything moves. It must be exact, because the player may
 * start only a few steps from a wall.
 */
export interface Entry extends Opening {
  /** Frames of set-up and countdown after the last screen was ready. */
  leadFrames: number;
  /** How long a game that is played in turns may then take to come to rest. */
  restMs?: number;
  /** Of the slowest thing that moves by itself. */
  framesPerStep: number;
  /** Things take several frames to move by one pixel, as in a game that leaves its speed to the computer. */
  creeps?: boolean;
}

/** Scenery that is drawn with animation on can take this long. */
const LONGEST_SET_UP = { ms: 90_000, frames: 6000 };
const MAX_QUESTIONS = 20;
/** A set-up of up to this many frames is followed frame by frame. */
const SHORT_SET_UP_FRAMES = 30;
/** A set-up that is known to be longer is skipped through, up to this many frames before its end. */
const LAST_SET_UP_FRAMES = 8;
const LONGEST_FRAME_MS = 5000;

function isReady(scene: Scene): boolean {
  const { controls, window, program, frame } = scene;
  const listens = boundKeys(scene).length > 0 || controls.clicks || controls.pointer === true;
  return program.state !== "running" || (window.state === "open" && frame > 0 && listens);
}

export const showsActors = ({ actors }: Scene): boolean => actors.some(({ visible }) => visible);

/** Whether the question of `scene` is one to answer on the way in, after those of the scenes `asked`. */
function isPartOfOpening(scene: Scene, { answers, questions }: Opening, asked: Scene[]): boolean {
  if (asked.length < answers.length) return true;
  if (asked.length >= (typeof questions === "number" ? questions : MAX_QUESTIONS)) return false;
  if (questions === "all" || !showsActors(scene)) return true;
  // Two players' names are asked for in the same words.
  const words = wordsOfQuestion(scene) ?? "";
  if (asksForName(words) && !asksForAMove(words)) return true;
  if (questions === "all-but-moves") return !asksForAMove(words);
  return asksToBegin(words) && findEarlierAsking(scene, asked.slice(answers.length)) === undefined;
}

/** Where the same question was asked before, with actors on the screen. Such a question is asking for a move. */
export function findEarlierAsking(scene: Scene, asked: Scene[]): Scene | undefined {
  const wording = (each: Scene): string => withoutNumbers(wordsOfQuestion(each) ?? "");
  return asked.find((each) => showsActors(each) && wording(each) === wording(scene));
}

/** Lets a set-up go on for a while: in long strides where its end is known or far off, and otherwise for one frame. */
function runSetUp(game: Game, from: Scene, { patience }: Opening, known: KnownScreen | undefined): Promise<Scene[][]> {
  if (known?.waits && !patience) return game.perform([{ do: "run", ms: LONGEST_SET_UP.ms, untilWaiting: true }]);
  const framesLeft = Math.max(known?.frame ?? 0, from.frame) - game.scene.frame;
  const isEarly = framesLeft > LAST_SET_UP_FRAMES;
  const isOverdue = -framesLeft > SHORT_SET_UP_FRAMES && !patience;
  const frames = isEarly ? Math.ceil(framesLeft / 2) : isOverdue ? Math.ceil(-framesLeft / 4) : 1;
  return game.perform([
    { do: "run", ms: frames * LONGEST_FRAME_MS, frames, eachFrame: !isEarly, untilWaiting: frames > 1 },
  ]);
}

/**
 * Answers questions and waits until the program listens or waits for the player, and gives the first scene in which it
 * does. The scenes whose questions it answers are added to `asked`.
 */
export async function reachScreen(
  game: Game,
  opening: Opening,
  asked: Scene[] = [],
  known?: KnownScreen,
): Promise<Scene> {
  const from = game.scene;
  const { ms, frames } = opening.patience ?? LONGEST_SET_UP;
  for (let scene = from; ; ) {
    const question = findQuestion(scene);
    if (question && isPartOfOpening(scene, opening, asked)) {
      const prompts = asked.map((each) => wordsOfQuestion(each) ?? "");
      const worded = { ...question, prompt: wordsOfQuestion(scene) ?? "" };
      game.queue({ do: "answer", text: chooseAnswer(worded, opening, prompts) });
      asked.push(scene);
    } else if (isReady(scene) || scene.timeMs - from.timeMs > ms || scene.frame - from.frame > frames) return scene;
    scene = (await runSetUp(game, from, opening, known)).flat().find(isReady) ?? game.scene;
    if (findQuestion(game.scene)) scene = game.scene;
  }
}

/** What happened on the way through an opening. */
export interface Passage {
  /** The scene in which each screen was ready. */
  screens: Scene[];
  asked: Scene[];
  /** After a dialog, keys only reached the game once Tab was pressed. */
  refocused: boolean;
}

export async function passOpening(game: Game, opening: Opening): Promise<Passage> {
  if (opening.joined) game.seeAsOne(opening.joined);
  const asked: Scene[] = [];
  const screens = [await fillInNames(game, await reachScreen(game, opening, asked, opening.screens[0]))];
  for (const gesture of opening.gestures) {
    await game.perform([{ do: "run", ms: 1000, frames: 5 }]);
    await makeGesture(game, gesture);
    screens.push(await fillInNames(game, await reachScreen(game, opening, asked, opening.screens[screens.length])));
  }
  // A dialog leaves the keyboard's focus beside the drawing, and Tab is how a player gets it back.
  const lostFocus = asked.length > 0 && !game.scene.controls.focused && canPlayOn(game.scene);
  if (lostFocus) await makeGesture(game, { key: "Tab" });
  return { screens, asked, refocused: lostFocus && game.scene.controls.focused };
}

/** Takes a fresh program into play, and gives the first scene of that. */
export async function enter(game: Game, entry: Entry): Promise<Scene> {
  const { leadFrames, restMs } = entry;
  await passOpening(game, entry);
  if (leadFrames > 0) await game.perform([{ do: "run", ms: leadFrames * LONGEST_FRAME_MS, frames: leadFrames }]);
  if (restMs !== undefined && game.scene.program.state === "running") await game.settle(restMs);
  return game.scene;
}

/** Playthroughs of one title have the same seed, so those of a survey differ only by their keys. */
export function surveyTitle({ attempt }: Opening): { title: string } {
  return { title: titled("Trying the keys", attempt) };
}
