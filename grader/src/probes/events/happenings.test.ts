import { expect, test } from "vitest";
import { recordingOf, shaped } from "../testing/recordings.ts";
import { actorAt } from "../testing/scenes.ts";
import { findPlayEnd } from "./play-end.ts";
import { findArrivals } from "./sides.ts";
import { findTouches } from "./touches.ts";

const [players, rocks, shots] = [shaped("square"), shaped("circle"), shaped("arrow")];
const player = (x = 0) => actorAt(0, x, -250);
const rock = (id: number, x: number, y: number) => actorAt(id, x, y, { shape: "circle" });
const fleet = (x: number, y: number) => [1, 2, 3, 4, 5, 6].map((id) => rock(id, x + id * 50 - 150, y));

test("a key that moves the player a long way from its start has not started the game again", () => {
  const actorsIn = (frame: number) => [player(frame > 7 ? 100 : 0), rock(1, frame * 5, 0)];
  const recording = recordingOf(15, actorsIn, [{ name: "Right", at: 5, until: 7 }]);
  expect(findPlayEnd(recording, [players, rocks])).toBeUndefined();
});

test("a whole fleet that is put back at once has started the game again", () => {
  const recording = recordingOf(50, (frame) => [player(), ...fleet(0, 200 - (frame % 40) * 8)]);
  expect(findPlayEnd(recording, [players, rocks])).toEqual({ at: 40, sign: "restart" });
});

test("a thing that drops out of the window from its last row has not ended the game", () => {
  const recording = recordingOf(80, (frame) => [player(), rock(1, 100 + frame * 5, frame < 20 ? -298 : -338)]);
  expect(findPlayEnd(recording, [players, rocks])?.sign).toBe("emptied");
});

test("a thing that ends the game by a long step out of the field has reached that side, although the player is near", () => {
  const recording = recordingOf(8, (frame) => [player(), rock(1, 60, 90 - frame * 55)]);
  recording.field.bottom = -270;
  expect(findArrivals(recording, rocks, "bottom", [players], 7)).toMatchObject([{ at: 7, doubtful: false }]);
});

test("a shot has not hit a thing that only turned with its whole fleet as the shot came near", () => {
  const actorsIn = (frame: number) => [
    ...fleet(-Math.abs(frame - 10) * 3, 100),
    actorAt(9, 3, frame * 8 - 1, { shape: "arrow", extent: { left: -1, right: 1, bottom: -5, top: 5 } }),
  ];
  const touches = findTouches(recordingOf(25, actorsIn), shots, rocks);
  expect(touches.filter(({ doubtful }) => !doubtful)).toEqual([]);
});

test("a fast thing that takes away a wide one by its far end has touched it", () => {
  const slab = actorAt(1, 0, 100, { shape: "circle", extent: { left: -48, right: 48, bottom: -8, top: 8 } });
  const shot = (frame: number) => actorAt(9, frame * 17 - 51, 74 - Math.abs(frame - 5) * 17, { shape: "arrow" });
  const recording = recordingOf(10, (frame) => (frame <= 5 ? [slab, shot(frame)] : [shot(frame)]));
  expect(findTouches(recording, shots, rocks)).toMatchObject([{ at: 5, doubtful: true }]);
});

test("a player that goes out at one side and comes in at the other has not started the game again", () => {
  const runner = (frame: number) => actorAt(0, ((frame * 20 + 60) % 600) - 300, frame * -2);
  const recording = recordingOf(32, (frame) => [runner(frame), rock(1, frame * 3, 200)]);
  expect(recording.things[0].places.some(({ jumped }) => jumped)).toBe(true);
  expect(findPlayEnd(recording, [players, rocks])).toBeUndefined();
});

test("a throw that begins with a long step is no jump to another place", () => {
  const heights = [0, -10, -20, -30, 50, 100, 130, 140];
  const recording = recordingOf(heights.length, (frame) => [actorAt(0, 0, heights[frame])]);
  expect(recording.things[0].places.filter(({ jumped }) => jumped)).toEqual([]);
});

test("a thing that is still on its way over a strip of ground has not yet reached the bottom", () => {
  const ground = actorAt(9, 0, -260, { shape: "ground", extent: { left: -300, right: 300, bottom: -40, top: 40 } });
  const arrivalsIn = (frames: number) => {
    const recording = recordingOf(frames, (frame) => [ground, rock(1, 100, -frame * 5)]);
    expect(recording.field.bottom).toBe(-220);
    return findArrivals(recording, rocks, "bottom", []);
  };
  expect(arrivalsIn(52)).toEqual([]);
  expect(arrivalsIn(70)).toHaveLength(1);
});

test("a view that stops scrolling while its player falls on has not ended the game", () => {
  const ledges = (frame: number) => [1, 2, 3].map((id) => rock(id, id * 60, 200 - Math.min(frame, 10) * 8));
  const climber = (frame: number) => actorAt(0, -100, 200 - Math.max(0, frame - 10) * 5);
  const recording = recordingOf(70, (frame) => [climber(frame), ...ledges(frame)]);
  expect(findPlayEnd(recording, [players, rocks])).toBeUndefined();
});

test("a player that alone moves has been stopped by the game only if it ignores more than one key", () => {
  const walk = (inputs) => recordingOf(80, (frame) => [player(Math.min(frame, 10) * 5)], inputs);
  const intoWall = { name: "Right", at: 0, until: 79 };
  expect(findPlayEnd(walk([intoWall]), [players])).toBeUndefined();
  const tries = ["Left", "Right"].map((name, index) => ({ name, at: 20 + index * 5, until: 22 + index * 5 }));
  expect(findPlayEnd(walk([intoWall, ...tries]), [players])).toEqual({ at: 11, sign: "standstill" });
});
