import { expect, test } from "vitest";
import { actorAt, record, textOf } from "../testing/scenes.ts";
import { endsByCrash, readEnding, saysGameOver, signOfEnd } from "./game-end.ts";

const ballAt = (frame) => ({ actors: [actorAt(1, frame * 2, 0)] });
const saying = (words) => ({ texts: [textOf(words)] });

test.each([
  ["play goes on", ballAt, undefined],
  ["a score changes", (frame) => ({ ...ballAt(frame), ...saying(`Score ${frame}`) }), undefined],
  ["play pauses for three seconds", (frame) => ballAt(frame < 5 ? frame : Math.max(5, frame - 30)), undefined],
  ["the words were there all along", (frame) => ({ ...ballAt(frame), ...saying("Avoid a game over") }), undefined],
  ["everything stands still", (frame) => ballAt(Math.min(frame, 5)), "stops"],
  ["only a parked actor still moves", (frame) => ({ actors: [actorAt(1, frame, frame < 5 ? 0 : 2000)] }), "stops"],
  [
    "it says so while something still moves",
    (frame) => ({ ...ballAt(frame), ...(frame > 5 && saying("GAME-OVER!")) }),
    "stops",
  ],
  [
    "a picture says so while something still moves",
    (frame) => ({
      actors: [actorAt(1, frame * 2, 0), actorAt(2, 0, 0, { shape: "game_over.png", image: true, visible: frame > 5 })],
    }),
    "stops",
  ],
  [
    "it asks a question",
    (frame) => ({
      ...ballAt(frame),
      ...(frame === 59 && { program: { state: "waiting", for: "dialog", prompt: "Again?" } }),
    }),
    "stops",
  ],
  [
    "an end screen gives way to a new game",
    (frame) => ({ ...ballAt(frame), ...(frame > 5 && frame < 25 && saying("Game over")) }),
    "restarts",
  ],
])("the ending of a game in which %s", (_, contents, ending) => {
  expect(readEnding(record(60, contents))).toBe(ending);
});

test.each([
  ["program", { program: { state: "ended" } }],
  ["loop", { program: { state: "waiting", for: "events", prompt: "" } }],
  ["cleared", { actors: [] }],
  ["words", saying("Well played")],
  [undefined, saying("Score 12")],
])("after a halt, the sign %s is read", (sign, change) => {
  const play = { actors: [actorAt(1, 0, 0), actorAt(2, 50, 0, { shape: "circle" })], ...saying("Score 0") };
  const [before, now] = record(2, (frame) => ({ ...play, ...(frame === 1 && change) }));
  expect(signOfEnd(before, now)).toBe(sign);
});

test.each([
  ["NameError: name 'end' is not defined", true],
  ["pygame.error: video system not initialized", false],
])("whether %s takes the place of an ending", (message, isCrash) => {
  const [before, after] = record(2, (frame) => frame === 1 && { program: { state: "crashed", error: { message } } });
  expect(endsByCrash({ before, after })).toBe(isCrash);
});

test.each([
  ["Game over!", true],
  ["Your name?", false],
])("whether the message box %s says that the game is over", (prompt, isOver) => {
  const [before, now] = record(2, (frame) => frame === 1 && { program: { state: "waiting", for: "dialog", prompt } });
  expect(saysGameOver(before, now)).toBe(isOver);
});
