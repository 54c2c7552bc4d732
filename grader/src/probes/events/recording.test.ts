import { expect, test } from "vitest";
import { recordingOf } from "../testing/recordings.ts";
import { actorAt } from "../testing/scenes.ts";

const extent = { left: -2, right: 2, bottom: -2, top: 2 };
const { right } = recordingOf(1, () => []).field;

test.each([
  [
    "is turned back on a slant just outside the window is still one thing",
    (frames: number) => right + 18 - frames * 3,
    1,
  ],
  ["comes back at the far side is another thing", (frames: number) => -right - 18 + frames * 3, 2],
])("a ball that %s", (_, xAfter, count) => {
  const xAt = (frame: number) => (frame < 10 ? right - 12 + frame * 3 : xAfter(frame - 10));
  const { things } = recordingOf(30, (frame) => [actorAt(1, xAt(frame), frame * 3, { extent })]);
  expect(things).toHaveLength(count);
  expect(things[0]?.places.some(({ jumped }) => jumped)).toBe(false);
});

test("a quick ball that is outside the window for one scene, and wholly inside before and after, is one thing", () => {
  const xAt = (frame: number) => right + 6 - Math.abs(frame - 5) * 16;
  expect(recordingOf(10, (frame) => [actorAt(1, xAt(frame), frame * 16, { extent })]).things).toHaveLength(1);
});
