import { isAlive, type Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import type { Game } from "../../game.ts";
import { findQuestion, likelyAnswers } from "../../real-time/start/answers.ts";
import { boundKeys, type Gesture, makeGesture } from "../../real-time/start/opening.ts";
import { shownActors } from "../space.ts";
import { findMotion, type Track, trackThrough } from "../track.ts";

/** The way to the frame before anything moves. The player may be a few steps from a wall, so no frame is to spare. */
export interface Entry {
  answers: string[];
  gestures: Gesture[];
  /** Frames of set-up and countdown after the last gesture. */
  leadFrames: number;
}

/** A playthrough in which the player does nothing. */
export interface Watch {
  entry: Entry;
  game: Game;
  ready: Scene;
  /** One for each actor of `ready`, in its order. */
  tracks: Track[];
  lively: boolean;
}

/** Playthroughs of one title have the same luck, so they differ only by their keys. */
export const SAME_LUCK = { title: "Trying the keys" };
const MAX_QUESTIONS = 6;
const SET_UP_MS = 20_000;
const COUNTDOWN_MS = 6000;
const MAX_WAITING_FRAMES = 900;

export const canPlayOn = (scene: Scene): boolean => isAlive(scene) && !findQuestion(scene);

export async function enter(game: Game, { answers, gestures, leadFrames }: Entry): Promise<Scene> {
  let asked = 0;
  const reachScreen = async (): Promise<void> => {
    const from = game.scene;
    for (let { scene } = game; isAlive(scene); scene = game.scene) {
      const question = findQuestion(scene);
      if (question) {
        if (asked >= MAX_QUESTIONS) return;
        await game.answer(answers[asked++] ?? likelyAnswers(question)[0] ?? "");
        continue;
      }
      const listens = boundKeys(scene).length > 0 || scene.controls.clicks;
      const isShown = scene.window.state === "open" && scene.frame > 0;
      if (isShown && (listens || scene.program.state === "waiting" || scene.frame - from.frame > 30)) return;
      if (scene.timeMs - from.timeMs > SET_UP_MS) return;
      await game.frames(1);
    }
  };
  await reachScreen();
  for (const gesture of gestures) {
    await game.perform([{ do: "run", ms: 1000, frames: 5 }]);
    await makeGesture(game, gesture);
    await reachScreen();
  }
  if (asked > 0 && !game.scene.controls.focused && canPlayOn(game.scene)) await makeGesture(game, { key: "Tab" });
  if (leadFrames > 0) await game.perform([{ do: "run", ms: leadFrames * 5000, frames: leadFrames }]);
  return game.scene;
}

/** The last scene before something begins to move by itself. */
function findLastStill(scenes: readonly Scene[]): Scene | undefined {
  const seen = new Set<number>();
  const starts = scenes.flatMap((scene, at) => {
    if (scene.actors === scenes[at - 1]?.actors) return [];
    return scene.actors.flatMap((actor) => {
      if (!actor.visible || seen.has(actor.id)) return [];
      seen.add(actor.id);
      const { strides } = trackThrough(actor, scene, scenes.slice(at + 1));
      const first = [0, 1].find((skip) => findMotion(strides.slice(skip)));
      return first === undefined ? [] : [(strides[first]?.to.scene.index ?? 0) - 1];
    });
  });
  return scenes.find(({ index }) => index === Math.min(...starts));
}

export function watchGame(context: CheckContext, gestures: Gesture[]): Promise<Watch> {
  return context.play(SAME_LUCK, async (game) => {
    const entry = { answers: context.rubric.answers, gestures, leadFrames: 0 };
    const first = await enter(game, entry);
    const since = (scene: Scene): Scene[] => game.scenes.slice(scene.index);
    const isPatient = ({ timeMs, frame, program }: Scene): boolean =>
      program.state === "running" && timeMs - first.timeMs < COUNTDOWN_MS && frame - first.frame < MAX_WAITING_FRAMES;
    let still: Scene | undefined;
    while (!still && isPatient(game.scene)) {
      await game.frames(Math.max(8, game.scene.frame - first.frame));
      still = findLastStill(since(first));
    }
    // Other things may still be waiting for the end of a countdown.
    if (still) await game.perform([{ do: "run", ms: 3200, frames: 400, eachFrame: true }]);
    const count = shownActors(game.scene).length;
    const ready = still ?? since(first).find((scene) => shownActors(scene).length === count) ?? first;
    const tracks = ready.actors.map((actor) => trackThrough(actor, ready, since(ready)));
    return { entry: { ...entry, leadFrames: ready.frame - first.frame }, game, ready, tracks, lively: !!still };
  });
}
