import { expect, test } from "vitest";
import { UNIT } from "../events/motion.ts";
import { Recording } from "../events/recording.ts";
import { actorAt, record } from "../testing/scenes.ts";
import { stoppedShort } from "./coincidence.ts";

/** A player that falls 10 px in each scene, and is said to be at the bottom after so many. */
function caseAt(at: number) {
  const [first, ...later] = record(at + 1, (frame) => ({ actors: [actorAt(1, 0, -frame * 10)] }));
  const recording = new Recording(undefined, first);
  for (const scene of later) recording.add(scene);
  recording.things[0].player = 0;
  return { event: { recording, from: at, at, things: recording.things, normal: UNIT.bottom }, outcome: {} };
}

test("a player has not reached a side until it is as far out as where the game answered", () => {
  expect(stoppedShort(caseAt(15), [caseAt(20)])).toBe(true);
  expect(stoppedShort(caseAt(20), [caseAt(20)])).toBe(false);
  expect(stoppedShort(caseAt(15), [])).toBe(false);
});
