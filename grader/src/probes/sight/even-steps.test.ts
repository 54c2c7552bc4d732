import { expect, test } from "vitest";
import { actorAt, record } from "../testing/scenes.ts";
import { findOddStep } from "./even-steps.ts";
import { trackThrough } from "./track.ts";

const sized = (width: number, height: number) => ({
  extent: { left: -width / 2, right: width / 2, bottom: -height / 2, top: height / 2 },
});

function stridesOf(size: number, xAt: (frame: number) => number) {
  const scenes = record(12, (frame) => ({ actors: [actorAt(1, xAt(frame), 0, sized(size, size))] }));
  return trackThrough(scenes[0].actors[0], scenes[0], scenes).strides;
}

test("steps that are rounded to the pixels of a scaled-up picture are alike, and half steps are not", () => {
  const rounded = stridesOf(16, (frame) => Math.floor(frame * 1.7) * 4);
  expect(findOddStep(rounded[0].to.actor, 8, rounded, [])).toBeUndefined();
  const slowing = stridesOf(20, (frame) => frame * 10 + Math.min(frame, 8) * 10);
  expect(findOddStep(slowing[0].to.actor, 20, slowing, [])).toBe(10);
});

test("steps are alike where a picture shows now one of them and now two", () => {
  const beating = stridesOf(20, (frame) => Math.floor(frame * 1.6) * 17);
  expect(findOddStep(beating[0].to.actor, 34, beating, [])).toBeUndefined();
});

test("steps across and down may differ as much as the actor's width and height do", () => {
  expect(findOddStep(actorAt(1, 0, 0, sized(30, 20)), 30, [], [30, 20])).toBeUndefined();
  expect(findOddStep(actorAt(1, 0, 0), 30, [], [30, 20])).toBe(20);
});
