import type { Step } from "../../runtimes/protocol.ts";
import type { Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { type Pass, SwarmTracker } from "../sight/swarm-tracker.ts";
import { clamp, median } from "../statistics.ts";
import { titled } from "../titled.ts";
import { findCourse, trackPlayer } from "./course.ts";
import { enter } from "./entry.ts";

/** The rhythm of the game's loop. A loop may show many frames in one turn, as it does with animation on. */
export interface LoopRhythm {
  turnFrames: number;
  turnMs: number;
  /** How far a body goes in a turn. */
  turnPx: number;
}

/** What the swarm did while nobody touched the keys. */
export interface Traffic {
  game: Game;
  ready: Scene;
  tracker: SwarmTracker;
  tempo?: LoopRhythm;
  /** Passes that covered at least half of the window. */
  crossed: Pass[];
  /** Passes that began after the first one had got halfway across. */
  later: Pass[];
}

/** A swarm that was all made at the start, and is still coming after this long, is as good as endless. */
export const ENDLESS_WAVE_MS = 60_000;
const STILL_MS = 20_000;
const LONGEST_MS = 150_000;
const MAX_FRAMES = 15_000;
const LOOKS_PER_MESSAGE = 20;
const ENOUGH = 3;

function findTempo({ passes }: SwarmTracker): LoopRhythm | undefined {
  const strides = passes.flatMap((pass) => pass.strides.slice(-8));
  if (strides.length < 8) return undefined;
  return {
    turnFrames: Math.max(1, median(strides.map(({ frames }) => frames))),
    turnMs: median(strides.map(({ ms }) => ms)),
    turnPx: median(strides.map(({ px }) => Math.abs(px))),
  };
}

/** The part of the window's breadth that a pass has covered. */
export function shareCovered({ first, body }: Pass, { axes }: SwarmTracker): number {
  if (body.along < -body.half.along || body.along > axes.depth + body.half.along) return 0;
  return Math.abs(clamp(body.across, 0, axes.breadth) - clamp(first.across, 0, axes.breadth)) / axes.breadth;
}

/** The distinct heights of some passes. The parts of one car lie within a few pixels, and count once. */
export function countLanes(passes: Pass[]): number {
  const lanes: number[] = [];
  for (const { body } of passes) if (lanes.every((lane) => Math.abs(lane - body.along) > 18)) lanes.push(body.along);
  return lanes.length;
}

/** Watches until the swarm has shown that it keeps coming, and for `minTurns` of the game's loop at least. */
export async function watchTraffic(context: CheckContext, attempt: number, minTurns: number): Promise<Traffic> {
  const { survey, axes, player } = await findCourse(context);
  return context.play({ title: titled("Watching from the start", attempt) }, async (game) => {
    const ready = await enter(game, survey.entry);
    const tracker = new SwarmTracker(axes);
    const track = player && trackPlayer(player, survey, ready);
    const see = (scene: Scene): void => {
      track?.see(scene);
      tracker.see(scene, track?.shown?.id);
    };
    const traffic: Traffic = { game, ready, tracker, crossed: [], later: [] };
    let firstCrossed: Scene | undefined;
    see(ready);
    // Sample the swarm about every 5 px of its travel, until enough has crossed, all has stopped, or time runs out.
    while (canPlayOn(game.scene)) {
      const { tempo } = traffic;
      const frames = tempo ? tempo.turnFrames * Math.ceil(5 / tempo.turnPx) : 1;
      const look: Step = { do: "run", ms: 5000, frames: Math.min(frames, 200) };
      for (const scene of (await game.perform(Array(LOOKS_PER_MESSAGE).fill(look))).flat()) {
        see(scene);
        firstCrossed ??= tracker.driving.some((pass) => shareCovered(pass, tracker) >= 0.5) ? scene : undefined;
      }
      traffic.tempo ??= findTempo(tracker);
      traffic.crossed = tracker.passes.filter((pass) => shareCovered(pass, tracker) >= 0.5);
      traffic.later = tracker.passes.filter(({ began }) => firstCrossed && began.index > firstCrossed.index);

      const { timeMs, frame, program } = game.scene;
      const turns = (frame - ready.frame) / (traffic.tempo?.turnFrames ?? 1);
      const shown = traffic.crossed.length >= ENOUGH && traffic.later.length >= ENOUGH;
      if (shown && countLanes(tracker.passes) >= ENOUGH && turns >= minTurns) break;
      const inSight = tracker.passes.map(({ strides, began }) => (strides.at(-1)?.scene ?? began).timeMs);
      const stillMs = timeMs - inSight.reduce((latest, time) => Math.max(latest, time), ready.timeMs);
      if (program.state === "waiting" || stillMs > STILL_MS || frame - ready.frame > MAX_FRAMES) break;
      const limitMs = traffic.crossed.length >= ENOUGH ? ENDLESS_WAVE_MS : LONGEST_MS;
      if (turns >= minTurns && (timeMs - ready.timeMs > limitMs || traffic.later.length >= 30)) break;
    }
    return traffic;
  });
}

/** The first look at the swarm, which most checks share. */
export function findTraffic(context: CheckContext): Promise<Traffic> {
  return context.memoize(watchTraffic, 0, 0);
}
