import { expect, test } from "vitest";
import { actorAt, record } from "../testing/scenes.ts";
import { movedActors } from "./moved.ts";
import { findSuccessor } from "./successor.ts";
import { Track } from "./track.ts";

const source = { file: "game.py", line: 3 };
const [red, blue] = [
  { color: "#ff0000", source },
  { color: "#0000ff", source },
];

test("a newcomer of the same colour comes before a nearer one, and then the nearest", () => {
  const old = actorAt(1, 0, 0, red);
  const candidates = [actorAt(2, 5, 0, blue), actorAt(3, 200, 0, red), actorAt(4, 90, 0, red)];
  expect(findSuccessor(old, [old], candidates).id).toBe(4);
  expect(findSuccessor(old, [old], candidates.slice(0, 1)).id).toBe(2);
});

test("a newcomer in the colour of another actor stands for that one", () => {
  const [gone, other] = [actorAt(1, 0, 0, red), actorAt(2, 50, 0, blue)];
  const redrawn = [actorAt(3, 50, 0, blue)];
  expect(findSuccessor(gone, [gone, other], redrawn)).toBeUndefined();
  expect(findSuccessor(other, [gone, other], redrawn).id).toBe(3);
});

test("a newcomer in the colour of an actor that still shows may stand for the one that is gone", () => {
  const [gone, other] = [actorAt(1, 0, 0, red), actorAt(2, 50, 0, blue)];
  expect(findSuccessor(gone, [gone, other], [other, actorAt(3, 90, 0, blue)]).id).toBe(3);
});

test("look-alikes that are drawn anew in their places have not moved", () => {
  const [before, after] = record(2, (frame) => ({ actors: [0, 1].map((at) => actorAt(frame * 2 + at, at * 50, 0)) }));
  expect(movedActors(before, after)).toEqual([]);
});

test.each([
  [undefined, -280, 1],
  ["at its start", -280, 2],
  ["at its start", 0, 1],
  ["anywhere", 0, 2],
])("where a new one may come %s, one at y = %i leaves the track with actor %i", (newOneComes, y, id) => {
  const path = [-280, 0, 280, 280];
  const scenes = record(4, (frame) => ({
    actors: [actorAt(1, 0, path[frame]), ...(frame === 3 ? [actorAt(2, 0, y)] : [])],
  }));
  const track = new Track(scenes[0].actors[0], scenes[0]);
  track.newOneComes = newOneComes;
  for (const scene of scenes) track.see(scene);
  expect(track.actor.id).toBe(id);
});
