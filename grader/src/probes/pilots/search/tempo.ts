import type { CheckContext } from "../../check-context.ts";
import { movesOf, norm } from "../../events/motion.ts";
import type { Recording, Thing } from "../../events/recording.ts";
import type { Entry } from "../../play/entry.ts";
import { boundKeys } from "../../play/opening.ts";
import { clamp, median } from "../../statistics.ts";
import { type Pressable, record, type Tempo } from "./controller.ts";
import type { Weapon } from "./controls.ts";

const USUAL_SCENE_MS = 1000 / 60;
/** In pixels a second. If nothing moves as fast as `slowest`, the game is sped up to about `usual`. */
const CRAWL = { slowest: 70, usual: 240 };
/** In pixels a scene. If a thing moves faster than `fastestPx`, scenes are shortened so that it moves `usualPx`. */
const RACE = { fastestPx: 25, usualPx: 10 };
const SHOT_SPEED_RATIO = 2;
/** A game of clicks whose frames are this far apart is watched more often than it draws. */
const SLOW_FRAMES = { leastMs: 200, sceneMs: 40 };

/** How finely to watch a game, from the time between its first frames. */
export async function findTempo(context: CheckContext, entry: Entry, serve?: Pressable): Promise<Tempo> {
  const tempo = { framesPerScene: 1, sceneMs: USUAL_SCENE_MS, secondMs: 1000 };
  const setup = { entry, tempo, players: [], serve };
  const { recording } = await record(context, setup, "Timing the frames", (controller) => controller.run(12));
  const gaps = recording.scenes.slice(1).map(({ timeMs }, at) => timeMs - recording.scene(at).timeMs);
  const frameMs = clamp(median(gaps) || USUAL_SCENE_MS, 1, 1000);
  const first = recording.scene(0);
  const isForClicking = first.controls.clicks || boundKeys(first).length === 0;
  if (frameMs >= SLOW_FRAMES.leastMs && isForClicking)
    return { framesPerScene: 1, sceneMs: SLOW_FRAMES.sceneMs, secondMs: 1000, isByTime: true };
  const framesPerScene = Math.max(1, Math.round(USUAL_SCENE_MS / frameMs));
  const usual = { framesPerScene, sceneMs: frameMs * framesPerScene, secondMs: 1000 };
  const framePx = topSpeedOf(recording.things, { ...tempo, sceneMs: 1000 });
  if (framesPerScene === 1 || framePx * framesPerScene <= RACE.fastestPx) return usual;
  // The game waits so little between frames that, on its author's computer, drawing time set the pace. Slow it down.
  const fewer = Math.max(1, Math.floor(RACE.usualPx / framePx));
  return { framesPerScene: fewer, sceneMs: frameMs * fewer, secondMs: (1000 * fewer) / framesPerScene };
}

/** In pixels a second, the usual speed of the fastest of some things. */
function topSpeedOf(things: Thing[], { sceneMs }: Tempo): number {
  const speeds = things.flatMap((thing) => {
    const moves = movesOf(thing).slice(0, 60);
    return moves.length < 3
      ? []
      : median(moves.map((move) => norm(move) / (norm(move) > 8 ? 1 : move.at - move.since)));
  });
  return (speeds.reduce((most, speed) => Math.max(most, speed), 0) * 1000) / sceneMs;
}

/** The factor by which to speed up a slow game. Shots count at half their speed, as they are fast in any game. */
export function findSlowness(recordings: Recording[], weapons: Weapon[], tempo: Tempo): number {
  const things = recordings.flatMap((recording) => recording.things);
  const others = things.filter((thing) => weapons.every(({ kind }) => kind !== thing.kind));
  const fastest = Math.max(topSpeedOf(others, tempo), topSpeedOf(things, tempo) / SHOT_SPEED_RATIO);
  return fastest > 0 && fastest < CRAWL.slowest ? Math.min(20, Math.round(CRAWL.usual / fastest)) : 1;
}

/**
 * The tempo at which a slow game is played: its seconds are longer, and it is looked at as often in each as any game
 * is.
 */
export function hurried({ framesPerScene, sceneMs, secondMs }: Tempo, slowness: number): Tempo {
  const frameMs = sceneMs / framesPerScene;
  const frames = Math.max(1, Math.round((USUAL_SCENE_MS * slowness) / frameMs));
  return { framesPerScene: frames, sceneMs: frameMs * frames, secondMs: secondMs * slowness };
}
