import { expect, test } from "vitest";
import { actorAt, record } from "../testing/scenes.ts";
import { firstToDiffer } from "./key-trial.ts";

function trialEndingWith(actors) {
  const [before, after] = record(2, (frame) => ({ actors: frame ? actors : [actorAt(1, 0, 0), actorAt(2, 0, 20)] }));
  return { before, phases: [[after], []] };
}

test("food that a key's first step eats is not what the key controls", () => {
  const plain = trialEndingWith([actorAt(1, 20, 0), actorAt(2, 0, 20)]);
  const turned = trialEndingWith([actorAt(1, 0, 20), actorAt(2, -200, 100)]);
  expect(firstToDiffer(turned, plain).map(({ id }) => id)).toEqual([1]);
});
