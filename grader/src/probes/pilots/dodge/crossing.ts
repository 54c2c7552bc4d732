import { isAlive, type Scene } from "../../../scene/index.ts";
import { offersNewGame } from "../../events/game-end.ts";
import { findQuestion, likelyAnswers } from "../../play/answers.ts";
import { likelyGestures, makeGesture } from "../../play/opening.ts";
import type { AxisPoint } from "../../sight/axes.ts";
import { readCounters } from "../../sight/counters.ts";
import { newWords } from "../../sight/texts.ts";
import { clamp } from "../../statistics.ts";
import { clearTheWay, shouldStep } from "./route.ts";
import type { Walker } from "./walker.ts";

/** One walk toward the far side, and how it came out. */
export interface Crossing {
  /**
   * `returned`: the player reached the far side, and the game put it back. `stayed`, `walked-off`, `ended`: it reached
   * the far side, and then stayed there, left the window, or the game ended. `hit`: it was stopped or sent back with a
   * body near. `cut-short`: it got no further, with no body near.
   */
  outcome: "returned" | "stayed" | "walked-off" | "ended" | "hit" | "cut-short";
  /** Play didn't resume after the player was put back, as when the last level is won. */
  final?: boolean;
  start: AxisPoint;
  /** The furthest point that the player reached. `peakScene` shows it there. */
  peak: AxisPoint;
  peakScene: Scene;
  end: AxisPoint;
  endScene: Scene;
  /** Scenes from the middle of the walk, which the effects of reaching the far side don't disturb. */
  midway: Scene[];
}

/** The least and the greatest share of the window's depth at which the far side is taken to begin. */
const [NEAREST_FAR_SHARE, FAR_SHARE] = [0.55, 0.7];
const WALKED_OFF_PX = 220;
const NEAR_PX = 28;
const PAUSE_MS = 10_000;
const STEERING_OR_QUITTING = ["Up", "Down", "Left", "Right", "w", "a", "s", "d", "q", "r", "x", "Escape"];
const MAX_BEATS = 2500;

/** Tries what a "next level" screen may be waiting for. */
async function urgeOn(walker: Walker, before: Scene, resumed: () => boolean): Promise<boolean> {
  const { game, gait } = walker;
  const question = findQuestion(game.scene);
  if (question) {
    await game.answer(likelyAnswers(question)[0] ?? "");
    return walker.stand(PAUSE_MS, resumed);
  }
  // Where play just goes on, or is over, a key could only quit or restart the game.
  const goesOn = !walker.halted && newWords(before, game.scene).length === 0;
  if (goesOn || offersNewGame(before, game.scene)) return false;
  // In most games a click closes the window.
  const invitesClick = game.scene.texts.some(({ text }) => /click/i.test(text) && !/exit|close|quit/i.test(text));
  const steering = new Set([...STEERING_OR_QUITTING, gait.by === "itself" ? "" : gait.effect.key]);
  const gestures = likelyGestures(game.scene).filter((gesture) =>
    "key" in gesture ? !steering.has(gesture.key) : invitesClick,
  );
  for (const gesture of gestures.slice(0, 3)) {
    await makeGesture(game, gesture);
    if (await walker.stand(PAUSE_MS / 2, resumed)) return true;
  }
  return false;
}

function someCounterRose(before: Scene, after: Scene): boolean {
  const old = readCounters(before);
  return readCounters(after).some(({ caption, value }) =>
    old.some((counter) => counter.caption === caption && value === counter.value + 1),
  );
}

/**
 * Walks to the far side, dodging the swarm or, with `staged`, moving it out of the way. It steps until the game takes
 * the player back, and waits out each halt on the way. Whether a body was near at that time tells a hit from an
 * arrival.
 */
export async function cross(walker: Walker, staged: boolean): Promise<Crossing> {
  const { axes, stepPx } = walker;
  const start = walker.spot;
  const midway: Scene[] = [];
  let [peak, peakScene, peakBeat] = [start, walker.scene, walker.beats];
  let near = false;
  // In a window larger than the game, the finish line mirrors the start.
  const farFrom = clamp(axes.depth * 0.9 - walker.home.along, axes.depth * NEAREST_FAR_SHARE, axes.depth * FAR_SHARE);
  const far = () => peak.along + stepPx >= farFrom;
  const back = () => walker.player !== undefined && walker.spot.along < peak.along - Math.max(45, stepPx * 1.5);
  const leaving = () => midway.at(-1) ?? peakScene;
  const playing = () => !walker.halted;
  const result = (outcome: Crossing["outcome"]): Crossing => {
    return { outcome, start, peak, peakScene, end: walker.spot, endScene: walker.scene, midway };
  };
  const stopped = () => result(near ? "hit" : far() ? "ended" : "cut-short");

  for (const last = walker.beats + MAX_BEATS; !back(); ) {
    if (walker.beats > last) return result("cut-short");
    if (staged) clearTheWay(walker);
    await walker.beat(staged || shouldStep(walker, 1 + (walker.beats - peakBeat) / 20));
    const { along } = walker.spot;
    // A player that moves by itself and goes back only a short way has turned round. The game didn't send it back.
    if (walker.gait.by === "itself" && back() && along > peak.along - axes.depth / 4) return result("cut-short");
    if (along > peak.along) [peak, peakScene, peakBeat] = [walker.spot, walker.scene, walker.beats];
    if (!back()) near = (walker.findApproach(3)?.gap ?? Number.POSITIVE_INFINITY) < NEAR_PX;
    if (!far() && !back() && !walker.halted && along > start.along + 30) midway.push(walker.scene);

    const stuck = walker.stuck || (walker.gait.by === "itself" && walker.beats - peakBeat > 100);
    if (walker.halted && !back()) {
      if (await walker.stand(PAUSE_MS, playing)) continue;
      if (near || !far() || !(await urgeOn(walker, leaving(), playing))) return stopped();
    } else if (stuck || along > axes.depth + WALKED_OFF_PX) {
      const [reached, freshApproach] = [walker.scene, walker.findApproach(walker.beats - peakBeat + 3)];
      if (await walker.stand(PAUSE_MS / 2, back)) break;
      if (far() && (await urgeOn(walker, leaving(), back))) break;
      if (!far()) return result((freshApproach?.gap ?? NEAR_PX) < NEAR_PX ? "hit" : "cut-short");
      return { ...result(stuck ? "stayed" : "walked-off"), endScene: reached };
    }
  }

  // The way back may be animated, and a banner may hold play up.
  let landed: Crossing;
  do {
    landed = result("returned");
    await walker.beat(false);
  } while (walker.spot.along < landed.end.along);
  const resumed = (await walker.stand(PAUSE_MS, playing)) || (far() && (await urgeOn(walker, leaving(), playing)));
  if (!far()) return result(near ? "hit" : "cut-short");
  if (near && !someCounterRose(leaving(), walker.scene)) return result("hit");
  return isAlive(walker.scene) ? { ...landed, final: !resumed } : stopped();
}
