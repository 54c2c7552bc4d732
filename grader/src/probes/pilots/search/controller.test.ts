import { expect, test } from "vitest";
import { recordingOf } from "../../testing/recordings.ts";
import { actorAt } from "../../testing/scenes.ts";
import { Controller } from "./controller.ts";

const newController = () =>
  new Controller(
    {},
    recordingOf(1, () => [actorAt(0, 0, 0)]),
    {},
  );

test("a script that is played again holds each key for as long as it did the first time", () => {
  const [first, again] = [newController(), newController()];
  first.wait(2);
  first.press({ key: "Left" }, 5);
  for (const entry of first.script) again.append(entry);
  expect(again.recording.inputs).toEqual([{ name: "Left", at: 2, until: 7 }]);
});
