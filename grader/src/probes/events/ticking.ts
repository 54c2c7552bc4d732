import type { Scene } from "../../scene/index.ts";
import { type Counter, readAgain } from "../sight/counters.ts";

const LEAST_TICKS = 5;
/** The gaps between the ticks of a clock differ by this share of their length, since it is read only at each frame. */
const BEAT_SLACK = 0.15;

function isEven(moments: number[]): boolean {
  const gaps = moments.slice(1).map((moment, at) => moment - (moments[at] as number));
  const [shortest, longest] = [gaps.reduce((a, b) => Math.min(a, b)), gaps.reduce((a, b) => Math.max(a, b))];
  return longest - shortest <= longest * BEAT_SLACK;
}

/**
 * Whether a number changed only by equal steps at an even beat, in time or in frames. Events may come at an even beat
 * too, as falling things do, so it must also have changed far more often than the `events` that were seen.
 */
export function onlyTicks(counter: Counter, scenes: readonly Scene[], events: number): boolean {
  const readings = scenes
    .filter((scene, at) => scene.texts !== scenes[at - 1]?.texts)
    .flatMap((scene) => readAgain(counter, scene) ?? []);
  const ticks = readings.flatMap(({ value, scene }, at) => {
    const step = value - (readings[at - 1]?.value ?? value);
    return step === 0 ? [] : { step, scene };
  });
  // The first may be all that had been counted before the grader looked.
  const steady = ticks.slice(1);
  if (steady.length < LEAST_TICKS + events * 2 || steady.some(({ step }) => step !== steady[0]?.step)) return false;
  return isEven(steady.map(({ scene }) => scene.timeMs)) || isEven(steady.map(({ scene }) => scene.frame));
}
