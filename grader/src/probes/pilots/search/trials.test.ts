import { expect, test } from "vitest";
import { recordingOf } from "../../testing/recordings.ts";
import { actorAt } from "../../testing/scenes.ts";
import { pauses } from "./controls.ts";
import { type Physics, plan } from "./planner.ts";
import { findServe } from "./serve.ts";
import { findSlowness } from "./tempo.ts";
import { findDiverted } from "./twins.ts";

const button = { key: "space" };
const presses = [2, 12].map((at) => ({ name: "space", at, until: at + 2 }));
const rocks = (x: number) => [1, 2].map((id) => actorAt(id, x, id * 50, { shape: "circle" }));

test("a key that halts all that moves is a pause key, and one that halts a single thing is not", () => {
  const idle = recordingOf(20, (frame) => rocks(frame * 5));
  const halted = (frame: number) => rocks(Math.min(frame, 2) * 5);
  const oneHalted = (frame: number) => [halted(frame)[0], rocks(frame * 5)[1]];
  expect(pauses({ button, recording: recordingOf(20, halted, presses) }, idle)).toBe(true);
  expect(pauses({ button, recording: recordingOf(20, oneHalted, presses) }, idle)).toBe(false);
});

test("slow things that get far in a long trial were not served by its key", () => {
  const idle = recordingOf(30, rocks);
  expect(findServe(idle, [{ button, recording: recordingOf(60, rocks, presses) }])).toBeUndefined();
  const waiting = recordingOf(30, () => rocks(0));
  expect(findServe(waiting, [{ button, recording: recordingOf(60, rocks, presses) }])).toBe(button);
});

test("a player that a tap moves by half a pixel has answered it", () => {
  const idle = recordingOf(9, () => [actorAt(0, 0, 0)]);
  const tapped = recordingOf(9, (frame) => [actorAt(0, frame > 2 ? 0.5 : 0, 0)]);
  expect(findDiverted(tapped, idle, 2, 8)).toEqual(tapped.things);
});

test("a game in which all but the shots crawl is watched faster", () => {
  const recording = recordingOf(20, (frame) => [...rocks(frame * 0.2), actorAt(3, 0, frame * 8)]);
  const weapon = { button, kind: recording.things[2].kind, offset: { x: 0, y: 0 }, velocity: { x: 0, y: 8 }, delay: 1 };
  const tempo = { framesPerScene: 1, sceneMs: 100, secondMs: 1000 };
  expect([findSlowness([recording], [], tempo), findSlowness([recording], [weapon], tempo)]).toEqual([1, 6]);
});

test("a throw that adds to the velocity isn't made again before the game has answered the last", () => {
  const path = [-1, -2, 9, 8, 7, 6].map((y) => ({ x: 0, y }));
  const control = { does: "throw", path, lag: 2, adds: true, lifts: false, button } as const;
  const physics: Physics = { controls: [control], half: { x: 5, y: 5 }, coasts: true, gravity: 1, fastestFall: 20 };
  const flight = { control, age: 2, base: { x: 0, y: 0 } };
  const goal = { aim: { y: 500 }, hazards: Array.from({ length: 12 }, () => []) };
  const body = { x: 0, y: 0, velocity: { x: 0, y: -2 }, heading: 0 };
  expect(plan(body, physics, goal, 2).first).toBe(control);
  expect(plan({ ...body, flight }, physics, goal, 2).first).toBeUndefined();
});
