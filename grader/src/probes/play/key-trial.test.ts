import { expect, test } from "vitest";
import { trackThrough } from "../sight/track.ts";
import { actorAt, record } from "../testing/scenes.ts";
import { firstToDiffer, isOnlyAhead } from "./key-trial.ts";

function trialEndingWith(actors) {
  const [before, after] = record(2, (frame) => ({ actors: frame ? actors : [actorAt(1, 0, 0), actorAt(2, 0, 20)] }));
  return { before, phases: [[after], []] };
}

test("food that a key's first step eats is not what the key controls", () => {
  const plain = trialEndingWith([actorAt(1, 20, 0), actorAt(2, 0, 20)]);
  const turned = trialEndingWith([actorAt(1, 0, 20), actorAt(2, -200, 100)]);
  expect(firstToDiffer(turned, plain).map(({ id }) => id)).toEqual([1]);
});

function stridesThrough(...xs) {
  const [first, ...later] = record(xs.length, (frame) => ({ actors: [actorAt(1, xs[frame], 0)] }));
  return trackThrough(first.actors[0], first, later).strides;
}

test("a ball that a key only hurries along its way is not steered by it", () => {
  const course = stridesThrough(0, 5, 10, 15, 10, 5);
  expect(isOnlyAhead(stridesThrough(0, 10, 15, 10, 5, 0), course)).toBe(true);
  expect(isOnlyAhead(stridesThrough(0, 5, 0, -5, -10, -15), course)).toBe(false);
  expect(isOnlyAhead(stridesThrough(0, 5, 10, 15, 10, 5, 0), course)).toBe(false);
});
