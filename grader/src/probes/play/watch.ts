import type { Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import type { Game } from "../game.ts";
import { shownActors } from "../sight/space.ts";
import type { Track } from "../sight/track.ts";
import { findMotion, trackThrough } from "../sight/track.ts";
import { clamp } from "../statistics.ts";
import { asksForName, findQuestion } from "./answers.ts";
import type { Entry, Passage } from "./entry.ts";
import { passOpening, surveyTitle } from "./entry.ts";
import type { Opening } from "./opening.ts";

/** A playthrough in which the player gets into play and then does nothing. */
export interface Watch {
  entry: Entry;
  game: Game;
  ready: Scene;
  /** One for each actor of `ready`, in its order. */
  tracks: Track[];
  /** Something moves by itself. */
  lively: boolean;
  passage: Passage;
  /** The game asked for a choice that the rubric has no answer to. */
  guessed: boolean;
  /** On the way in, the game offered to be played by other rules. */
  hasModes: boolean;
}

/** A sentence such as "Don't hit the walls" only tells the rules. */
const MODE_WORDS = /\bmodes?\b|(?<!\b(avoid|hit|touch|crash|run|collid|away).*)\b(walls?|borders?)\b/i;
/** An actor that moves less than this in a frame counts as creeping. */
const CREEPING_PX = 0.75;
/** How long to wait for something to move. A game with few frames is cheap to watch, and gets the second, longer wait. */
const COUNTDOWNS = [
  { ms: 6000, frames: 900 },
  { ms: 10_000, frames: 300 },
];

/** The last scene before something begins to move by itself. */
function findLastStill(scenes: readonly Scene[]): Scene | undefined {
  const seen = new Set<number>();
  let earliest = Number.POSITIVE_INFINITY;
  for (const [at, scene] of scenes.entries()) {
    // What appears from here on can't have begun to move sooner.
    if (scene.index >= earliest) break;
    if (scene.actors === scenes[at - 1]?.actors) continue;
    const later = scenes.slice(at + 1);
    for (const actor of scene.actors.filter(({ id, visible }) => visible && !seen.has(id))) {
      seen.add(actor.id);
      const { strides } = trackThrough(actor, scene, later);
      const first = strides.find((_, skip) => skip < 2 && findMotion(strides.slice(skip)));
      if (first) earliest = Math.min(earliest, first.to.scene.index - 1);
    }
  }
  return scenes.find(({ index }) => index === earliest);
}

function tracksFrom({ scenes }: Game, ready: Scene): Track[] {
  const later = scenes.slice(ready.index);
  return ready.actors.map((actor) => trackThrough(actor, ready, later));
}

/** Waits out a countdown, and gives the last scene before anything moved. Nothing where nothing ever does. */
async function awaitMotion(game: Game, first: Scene): Promise<Scene | undefined> {
  const mayStillStart = ({ timeMs, frame, program }: Scene): boolean =>
    program.state === "running" &&
    COUNTDOWNS.some(({ ms, frames }) => timeMs - first.timeMs < ms && frame - first.frame < frames);
  let still = findLastStill(game.scenes.slice(first.index));
  while (!still && mayStillStart(game.scene)) {
    await game.frames(clamp(game.scene.frame - first.frame, 8, 128));
    still = findLastStill(game.scenes.slice(first.index));
  }
  // Other things may still be waiting for the end of a countdown.
  if (still) await game.perform([{ do: "run", ms: 3200, frames: 400, eachFrame: true }]);
  return still;
}

export const wasAsked = ({ passage }: Watch): boolean => passage.asked.length > 0;

export function watchGame(context: CheckContext, opening: Opening): Promise<Watch> {
  return context.play(surveyTitle(opening), async (game) => {
    const passage = await passOpening(game, opening);
    const screens = passage.screens.map(({ frame, program }) => ({ frame, waits: program.state === "waiting" }));
    // Tab takes a few frames, after which play goes on from there.
    const pressedTab = passage.asked.length > 0 && !passage.screens.at(-1)?.controls.focused;
    const first = pressedTab ? game.scene : (passage.screens.at(-1) as Scene);
    const still = await awaitMotion(game, first);
    const count = shownActors(game.scene).length;
    const ready = still ?? game.scenes.slice(first.index).find((scene) => shownActors(scene).length === count) ?? first;
    const choices = [...new Set(passage.asked.map((scene) => findQuestion(scene)?.prompt ?? ""))]
      .slice(opening.answers.length)
      .filter((prompt) => !asksForName(prompt));
    const wayIn = opening.gestures.length > 0 ? game.scenes.slice(0, first.index + 1) : [];
    const menu = wayIn.flatMap(({ texts }) => texts.map(({ text }) => text));
    const tracks = tracksFrom(game, ready);
    const motions = tracks.flatMap(({ strides }) => findMotion(strides) ?? []);
    const framesPerStep = Math.max(1, ...motions.map((motion) => motion.framesPerStep));
    const creeps = motions.length > 0 && motions.every((motion) => motion.stepPx / motion.framesPerStep < CREEPING_PX);
    return {
      entry: { ...opening, screens, leadFrames: ready.frame - first.frame, framesPerStep, ...(creeps && { creeps }) },
      game,
      ready,
      tracks,
      lively: still !== undefined,
      passage,
      guessed: choices.length > 0,
      hasModes: [...choices, ...menu].some((words) => MODE_WORDS.test(words)),
    };
  });
}

/** The same watch, with play beginning at the next scene for which `begins` holds. */
export function findLaterStart(watch: Watch, begins: (scene: Scene) => boolean): Watch | undefined {
  const { entry, game, ready } = watch;
  const later = game.scenes.slice(ready.index + 1).find(begins);
  if (!later) return undefined;
  const leadFrames = entry.leadFrames + later.frame - ready.frame;
  return { ...watch, entry: { ...entry, leadFrames }, ready: later, tracks: tracksFrom(game, later) };
}
