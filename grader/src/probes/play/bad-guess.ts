import type { GameError, Scene } from "../../scene/index.ts";
import { CLOSED_WINDOW } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { movedActors } from "../sight/moved.ts";
import { findQuestion } from "./answers.ts";
import { invitesStart, MOVING_KEYS } from "./opening.ts";

const FRAMES_OF_PLAY = 5;
const SCENES_TO_QUIT = 2;
const UNREAD = /^(ValueError|NumberFormatException|InputMismatchException)/;
const UNPARSED = /^(IndexError|NumberFormat|InputMismatch)|invalid literal|could not convert|to unpack/;
const PRESSES = ["key-down", "button-down", "click"];

export const errorOf = ({ errors, program }: Scene): GameError | undefined =>
  errors[0] ?? ("error" in program ? program.error : undefined);

/** The question whose answer the game crashed on, as `int("easy")` does, or `"1".split()[1]` on the first answer to it. */
export function findUnreadAnswer(game: Game): string | undefined {
  const { scenes } = game;
  const { program } = game.scene;
  if (program.state !== "crashed") return undefined;
  const last = scenes.findLast((scene) => scene.program.state !== "crashed");
  const prompt = last && findQuestion(last)?.prompt;
  const { message } = program.error;
  const isTooShort = message.startsWith("IndexError") && prompt !== undefined && countAnswers(game, prompt) === 1;
  return UNREAD.test(message) || isTooShort ? prompt : undefined;
}

function countAnswers({ scenes, inputs }: Game, prompt: string): number {
  const askedBefore = (frame: number) => scenes[frame - 1] && findQuestion(scenes[frame - 1] as Scene)?.prompt;
  return inputs.filter(({ kind, frame }) => kind === "answer" && askedBefore(frame) === prompt).length;
}

/** A key or a click closed the window, and the game's loop then ran into that, as it would after a click on the close button. */
function wasQuit({ inputs, scenes }: Game): boolean {
  const scene = scenes.find((each) => errorOf(each) !== undefined);
  if (!scene || !CLOSED_WINDOW.test(errorOf(scene)?.message ?? "")) return false;
  const last = inputs.findLast(({ kind, frame }) => PRESSES.includes(kind) && frame <= scene.index);
  return last !== undefined && !MOVING_KEYS.includes(last.text) && scene.index - last.frame <= SCENES_TO_QUIT;
}

/** A key came before play, on a screen that waits for a click to start. The game lived through its error. */
function cameBeforePlay({ inputs, scenes }: Game): boolean {
  const scene = scenes.find(({ errors }) => errors.length > 0);
  if (!scene || scene.program.state === "crashed" || !scene.controls.clicks || !invitesStart(scene)) return false;
  const given = inputs.filter(({ frame }) => frame <= scene.index);
  const onlyKeys = given.length > 0 && given.every(({ kind }) => kind.startsWith("key"));
  const isStill = (each: Scene, at: number): boolean => movedActors(scenes[at - 1] ?? each, each).length === 0;
  return onlyKeys && scenes.every(isStill);
}

/**
 * Whether the grader's own input caused the error: it pressed the quit key, pressed a key on a menu, or guessed an
 * answer that the game couldn't parse although another answer worked.
 */
export function isOurBadGuess(game: Game, played: Game[]): boolean {
  if (wasQuit(game) || cameBeforePlay(game)) return true;
  const prompt = findUnreadAnswer(game);
  if (prompt === undefined) return false;
  // Tell a crash in parsing the answer from a crash on a valid move, which is the game's own fault.
  const isAboutForm = UNPARSED.test(errorOf(game.scene)?.message ?? "");
  return played.some((other) => {
    const { scenes, scene } = other;
    if (isAboutForm && scene.program.state !== "crashed" && countAnswers(other, prompt) > 1) return true;
    const asked = scenes.findLast((each) => findQuestion(each)?.prompt === prompt);
    return asked !== undefined && scene.frame - asked.frame > FRAMES_OF_PLAY;
  });
}
