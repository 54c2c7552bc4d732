import { expect, test } from "vitest";
import { lagOf } from "./steerer.ts";

test.each([
  ["answers at once", { lagSteps: 0, lagFrames: 1, framesPerStep: 1 }, 0],
  ["takes one more step", { lagSteps: 1, lagFrames: 2, framesPerStep: 1 }, 1],
  ["sets out from rest two steps late", { lagSteps: 0, lagFrames: 3, framesPerStep: 1 }, 2],
  ["sets out after a countdown", { lagSteps: 0, lagFrames: 30, framesPerStep: 1 }, 0],
  ["steps on a timer, and missed a key in the frame before", { lagSteps: 1, lagFrames: 51, framesPerStep: 50 }, 0],
])("the lag of a piece that %s", (_, effect, steps) => {
  expect(lagOf(effect, 1)).toBe(steps);
});
