import { type Actor, contains, isAlive, type Scene } from "../../scene/index.ts";
import { isSameKind } from "../sight/kinds.ts";
import { movedActors } from "../sight/moved.ts";
import { shownActors } from "../sight/space.ts";
import { newTexts, newWords } from "../sight/texts.ts";

// The signs that a game is over: its program ends or asks a question, its loop stops, it says so, it clears the screen, or
// nothing moves any more. A pilot that has just brought an event about asks `readEnding` what they add up to.
// play-end.ts searches a whole recording for the first of them.

export type Ending = "stops" | "restarts";

/** A game that stands still for longer than this is over. A pause after a point or a lost life is shorter. */
export const LONGEST_PAUSE = { ms: 4500, frames: 600 };

const ENGLISH_END = /game[\W_]*over|the end|new game|final score|\btime\W*(i?s)?\W*(up|over)\b|^\W*defeat(ed)?\W*$/;
const OTHER_END =
  /fi[mn] d(e|o|el) (jogo|juego|partie|jeu)|juego terminado|partie termin|spiel vorbei|koniec gry|oyun bitti|игра окончена|конец игры|游戏结束|遊戲結束|ゲームオーバー|게임 ?오버/;
const END_WORDS = new RegExp(`${ENGLISH_END.source}|${OTHER_END.source}`, "i");
/** These may also follow the loss of one life of several. */
const LOSS_WORDS = /you\W+(lose|lost|died|crashed)|restart/i;
const RESULT_WORDS = /you\W+(lose|lost|win|won)|(play|try) again/i;
const NEW_GAME_WORDS = /again|restart/i;
/** Words that are drawn as a picture are known by its file's name. */
const END_PICTURE = /game[\W_]*over|you[\W_]*(lose|lost|died)|(try|play)[\W_]*again|restart/i;
/** The errors of a loop that goes on after its window has been closed. */
export const CLOSED_WINDOW =
  /Terminator|invalid command name|has been destroyed|video system not initialized|display Surface quit/;
const SHORTEST_END_SCREEN_MS = 700;

/** Whether the program still takes keys: it is alive, and is not waiting for a line or a dialog. */
export function canPlayOn({ program }: Scene): boolean {
  return program.state === "running" || (program.state === "waiting" && program.for === "events");
}

/** "G A M E  O V E R" is "GAME  OVER". */
const withoutSpacing = (text: string): string => text.replace(/(?<=\b\w) (?=\w\b)/g, "");

function says(words: RegExp, before: Scene, now: Scene): boolean {
  // Large words may be written one by one, each on a line of its own.
  const fresh = now.texts === before.texts ? [] : newTexts(before, now).map(({ text }) => withoutSpacing(text));
  return [...fresh, fresh.join(" ")].some((text) => words.test(text));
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

/** Whether the screen is one on which a key could only quit or start the game anew. */
export const offersNewGame = (before: Scene, now: Scene): boolean =>
  saysGameOver(before, now) || says(NEW_GAME_WORDS, before, now);

/** The scenes from a halt until play went on, or until it was plain that it wouldn't. */
export interface Pause {
  scenes: readonly Scene[];
  ms: number;
}

export function pauseSince(scenes: readonly Scene[], from: Scene, until = scenes.at(-1) ?? from): Pause {
  return { scenes: scenes.slice(from.index, until.index + 1), ms: until.timeMs - from.timeMs };
}

/** Whether play was held up by words that `say` finds, for long enough that a player could read them. */
export function showedEndScreen(before: Scene, { scenes, ms }: Pause, say = saysGameOver): boolean {
  return ms >= SHORTEST_END_SCREEN_MS && scenes.some((scene) => say(before, scene));
}

const saysAnything = (before: Scene, now: Scene): boolean =>
  newWords(before, now).length > 0 || saysGameOver(before, now);

function isCleared(before: Scene, now: Scene): boolean {
  const visibleIds = new Set(now.actors.filter(({ visible }) => visible).map(({ id }) => id));
  const earlier = shownActors(before);
  const hadSeveralKinds = earlier.some((actor) => !isSameKind(actor, earlier[0] as Actor));
  return hadSeveralKinds && !earlier.some(({ id }) => visibleIds.has(id));
}

const hasLoopStopped = (before: Scene, now: Scene): boolean =>
  before.program.state === "running" && now.program.state === "waiting";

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

/** What a pilot saw after an event. */
export interface Aftermath {
  /** Ordinary play before the event, and the latest scene. */
  before: Scene;
  after: Scene;
  /**
   * How far play is known to go on. `goes on`: the player moved again. `stirs`: other things did. `halted`: nothing
   * moves, but nothing had to. `frozen`: what should have moved again never did.
   */
  play: "goes on" | "stirs" | "halted" | "frozen";
  pause?: Pause;
  /** Things were put back as for a new game: see restarts.ts. */
  isPutBack?: boolean;
}

/** Whether an event ended the game. The less play is known to go on, the weaker a sign may be and still count. */
export function readEnding({ before, after, play, pause, isPutBack }: Aftermath): Ending | undefined {
  // A game may show its end for a while, and then go on from where it was.
  if (play === "frozen" || !isAlive(after) || (pause && showedEndScreen(before, pause))) return "stops";
  if (play !== "goes on" && (!canPlayOn(after) || saysGameOver(before, after))) return "stops";
  const weakSigns = [hasLoopStopped, isCleared, saysAnything];
  if (play === "halted" && weakSigns.some((shows) => shows(before, after))) return "stops";
  return isPutBack ? "restarts" : undefined;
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
  return readEnding({ before: scene, after: scene, play: isFrozen ? "frozen" : "goes on", isPutBack: othersJumped });
}

/** Whether the program crashed or was stopped. An error from drawing in a window that it closed is a normal end. */
export function hasFailed({ program }: Scene): boolean {
  return program.state === "stopped" || (program.state === "crashed" && !CLOSED_WINDOW.test(program.error.message));
}

/** Whether the game crashed instead of ending. A crash after its closing words is left to the `no-errors` check. */
export function endsByCrash({ before, after }: { before: Scene; after: Scene }): boolean {
  return hasFailed(after) && !saysAnything(before, after);
}
