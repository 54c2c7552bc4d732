import { type Actor, contains, distance, isAlive, type Point, type Scene } from "../../scene/index.ts";
import { isSameKind } from "../sight/kinds.ts";
import { movedActors } from "../sight/moved.ts";
import { shownActors } from "../sight/space.ts";
import { newTexts, newWords } from "../sight/texts.ts";

// The one place that says whether a game is over. A game shows that in one of a few ways: its program ends or asks a
// question, its loop stops, it says so, it clears the screen, or nothing moves any more.

export type Ending = "stops" | "restarts";

/** `program`: it ended or asks a question. `loop`: it now only waits. `cleared`: all its actors are gone. `words`: new ones. */
export type EndSign = "program" | "loop" | "cleared" | "words";

/** A game that stands still for longer than this is over. A pause after a point or a lost life is shorter. */
export const LONGEST_PAUSE = { ms: 4500, frames: 600 };

const END_WORDS = /game[\W_]*over|the end|new game|\btime\W*(i?s)?\W*(up|over)\b/i;
/** These may also follow the loss of one life of several. */
const LOSS_WORDS = /you\W+(lose|lost|died|crashed)|restart/i;
const RESULT_WORDS = /you\W+(lose|lost|win|won)|(play|try) again/i;
/** Words that are drawn as a picture are known by its file's name. */
const END_PICTURE = /game[\W_]*over|you[\W_]*(lose|lost|died)|(try|play)[\W_]*again|restart/i;
/** The errors of a loop that goes on after its window has been closed. */
export const CLOSED_WINDOW =
  /Terminator|invalid command name|has been destroyed|video system not initialized|display Surface quit/;
const SHORTEST_END_SCREEN_MS = 700;
const STEPS_BEFORE_A_NEW_GAME_SHOWS = 3;

/** Whether the program still takes keys: it is alive, and is not waiting for a line or a dialog. */
export function canPlayOn({ program }: Scene): boolean {
  return program.state === "running" || (program.state === "waiting" && program.for === "events");
}

/** "G A M E  O V E R" is "GAME  OVER". */
const withoutSpacing = (text: string): string => text.replace(/(?<=\b\w) (?=\w\b)/g, "");

function says(words: RegExp, before: Scene, now: Scene): boolean {
  return now.texts !== before.texts && newTexts(before, now).some(({ text }) => words.test(withoutSpacing(text)));
}

function showsEndPicture({ actors, shapes, window }: Scene): boolean {
  return (
    actors.some(
      (actor) => actor.image && actor.visible && END_PICTURE.test(actor.shape) && contains(window.view, actor),
    ) || shapes.some(({ name }) => name !== undefined && END_PICTURE.test(name))
  );
}

const hasEndDialog = ({ program }: Scene): boolean =>
  program.state === "waiting" && program.for === "dialog" && END_WORDS.test(program.prompt);

export function saysGameOver(before: Scene, now: Scene): boolean {
  return says(END_WORDS, before, now) || [showsEndPicture, hasEndDialog].some((shows) => shows(now) && !shows(before));
}

export const saysResult = (before: Scene, now: Scene): boolean => says(RESULT_WORDS, before, now);

export const saysLost = (before: Scene, now: Scene): boolean => says(LOSS_WORDS, before, now);

/** Whether play was held up by words that `say` finds, for long enough that a player could read them. */
export function showedEndScreen(before: Scene, scenes: readonly Scene[], pauseMs: number, say = saysGameOver): boolean {
  return pauseMs >= SHORTEST_END_SCREEN_MS && scenes.some((scene) => say(before, scene));
}

const saysAnything = (before: Scene, now: Scene): boolean =>
  newWords(before, now).length > 0 || saysGameOver(before, now);

function isCleared(before: Scene, now: Scene): boolean {
  const visibleIds = new Set(now.actors.filter(({ visible }) => visible).map(({ id }) => id));
  const earlier = shownActors(before);
  const hadSeveralKinds = earlier.some((actor) => !isSameKind(actor, earlier[0] as Actor));
  return hadSeveralKinds && !earlier.some(({ id }) => visibleIds.has(id));
}

/** What in `now` suggests that the game is over, as against how it was at `before`. Ask once play has come to a halt. */
export function signOfEnd(before: Scene, now: Scene): EndSign | undefined {
  if (!canPlayOn(now)) return "program";
  if (before.program.state === "running" && now.program.state === "waiting") return "loop";
  if (isCleared(before, now)) return "cleared";
  return saysAnything(before, now) ? "words" : undefined;
}

/** Whether any actor in the window moves or turns from one of these scenes to the next. */
export function isStirring(scenes: readonly Scene[]): boolean {
  return scenes.some((scene, at) => {
    const moved = at > 0 ? movedActors(scenes[at - 1] as Scene, scene) : [];
    return moved.length > 0 && shownActors(scene).some(({ id }) => moved.includes(id));
  });
}

export function outlastsPause(from: Scene, now: Scene): boolean {
  const frames = now.frame - from.frame;
  return (now.timeMs - from.timeMs > LONGEST_PAUSE.ms && frames > 3) || frames > LONGEST_PAUSE.frames;
}

/**
 * Whether a game in which things move by themselves ended in `scenes`, which begin in ordinary play. Stillness counts only
 * where the scenes go on for longer than any pause.
 */
export function readEnding(scenes: readonly Scene[]): Ending | undefined {
  const [before, last] = [scenes[0], scenes.at(-1)];
  if (!before || !last) return undefined;
  if (!canPlayOn(last) || saysGameOver(before, last)) return "stops";
  const lastMove = scenes.findLast((scene, at) => at > 0 && isStirring([scenes[at - 1] as Scene, scene])) ?? before;
  if (outlastsPause(lastMove, last)) return "stops";
  const endScreen = scenes.filter((scene) => saysGameOver(before, scene));
  const [first] = endScreen;
  const goneAt = scenes[scenes.indexOf(endScreen.at(-1) ?? last) + 1] ?? last;
  return first && showedEndScreen(before, endScreen, goneAt.timeMs - first.timeMs) ? "restarts" : undefined;
}

/** Whether a jump ended where play began. A new game may take a few steps before it shows anything. */
export function landsAtStart(landing: Point, start: Point, stepPx: number): boolean {
  return distance(landing, start) <= stepPx * STEPS_BEFORE_A_NEW_GAME_SHOWS;
}

/** What one turn of a game that is played in turns showed. */
export interface TurnSigns {
  scene: Scene;
  /** Nothing moved, although something always does. */
  isFrozen: boolean;
  /** An actor that had no part in the event jumped to another place. */
  othersJumped: boolean;
}

export function readTurnEnding({ scene, isFrozen, othersJumped }: TurnSigns): Ending | undefined {
  if (!isAlive(scene) || isFrozen) return "stops";
  return othersJumped ? "restarts" : undefined;
}

/** Whether the program crashed or was stopped. An error from drawing in a window that it closed is a normal end. */
export function hasFailed({ program }: Scene): boolean {
  return program.state === "stopped" || (program.state === "crashed" && !CLOSED_WINDOW.test(program.error.message));
}

/** Whether the game crashed instead of ending. A crash after its closing words is left to the `no-errors` check. */
export function endsByCrash({ before, after }: { before: Scene; after: Scene }): boolean {
  return hasFailed(after) && !saysAnything(before, after);
}
