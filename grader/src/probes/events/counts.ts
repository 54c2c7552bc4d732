import { type Counter, readAgain } from "../sight/counters.ts";
import type { Happening } from "./happening.ts";
import { remember } from "./named-things.ts";
import type { Recording } from "./recording.ts";

export const counterKeyOf = ({ key, box }: Counter): string =>
  `${key} at ${Math.round(box.left)} ${Math.round(box.top)}`;

/** A counter's value in each scene. While it isn't shown it keeps its last value, and before it first shows it has none. */
export function valuesOf(recording: Recording, counter: Counter): (number | undefined)[] {
  return remember(recording, `values ${counterKeyOf(counter)}`, () => {
    const isWritten = !counter.icons && counter.scene.texts.some(({ id }) => id === counter.text.id);
    let value: number | undefined;
    return recording.scenes.map((scene, at) => {
      const before = recording.scenes[at - 1];
      const isSame = scene.texts === before?.texts && (isWritten || scene.actors === before.actors);
      if (!isSame) value = readAgain(counter, scene)?.value ?? value;
      return value;
    });
  });
}

/** Each change of a counter. One that first shows during play, with a value above 0, has risen from 0. */
export function findCountChanges(recording: Recording, counter: Counter): Happening[] {
  const values = valuesOf(recording, counter);
  return values.flatMap((value, at) => {
    const before = values[at - 1] ?? (recording.seconds(0, at) > 0.3 ? 0 : value);
    if (value === undefined || before === undefined || value === before) return [];
    // A number that is drawn in two steps may be misread for one scene. Ignore that change and the change back.
    const isFlicker = values[at + 1] === before || (values[at - 2] === value && values[at - 3] === value);
    return isFlicker ? [] : { recording, from: at, at, things: [], amount: value - before };
  });
}

/** An end that comes this soon after a step of a count is the answer to that step. */
const LAST_STEP_SECONDS = 0.4;

/**
 * Many games go from a count of 1 straight to their last screen, and never show the 0. This tells whether a counter that
 * was going down had just one more step to `amount` when the game ended, some time after its last step.
 */
export function ranOutAt(recording: Recording, counter: Counter, amount: number, endAt: number): boolean {
  const last = findCountChanges(recording, counter).findLast(({ at }) => at < endAt);
  if (!last?.amount || last.amount > 0 || recording.seconds(last.at, endAt) < LAST_STEP_SECONDS) return false;
  return (valuesOf(recording, counter)[last.at] ?? amount) + last.amount === amount;
}

/** Whether a counter has shown more than one value up to a moment. */
export function hasChanged(recording: Recording, counter: Counter, until: number): boolean {
  return findCountChanges(recording, counter).some(({ at }) => at <= until);
}
