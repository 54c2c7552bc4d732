import { expect, test } from "vitest";
import { actorAt, record, textOf } from "../testing/scenes.ts";
import { endsByCrash, isStirring, pauseSince, readEnding, saysGameOver } from "./game-end.ts";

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
    "its two words are written one by one while something still moves",
    (frame) => ({
      ...ballAt(frame),
      texts:
        frame > 5
          ? [textOf("GAME"), { ...textOf("OVER!"), id: 998, box: { left: -80, right: 80, bottom: -40, top: -16 } }]
          : [],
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
    "an end screen shows for a while",
    (frame) => ({ ...ballAt(frame), ...(frame > 5 && frame < 25 && saying("Game over")) }),
    "stops",
  ],
])("the ending of a game in which %s", (_, contents, ending) => {
  const scenes = record(60, contents);
  const [before, after] = [scenes[0], scenes.at(-1)];
  const play = isStirring(scenes.slice(-2)) ? "stirs" : "frozen";
  expect(readEnding({ before, after, play, pause: pauseSince(scenes, before) })).toBe(ending);
});

test.each([
  ["Game over", "goes on", undefined],
  ["Game over", "stirs", "stops"],
  ["Well played", "stirs", undefined],
  ["Well played", "halted", "stops"],
])("the words %s, where play %s, give the ending %s", (words, play, ending) => {
  const [before, after] = record(2, (frame) => frame === 1 && saying(words));
  expect(readEnding({ before, after, play })).toBe(ending);
  expect(readEnding({ before, after, play, isPutBack: true })).toBe(ending ?? "restarts");
});

test.each([
  ["the program's end", "stops", { program: { state: "ended" } }],
  ["a loop that only waits", "stops", { program: { state: "waiting", for: "events", prompt: "" } }],
  ["a cleared screen", "stops", { actors: [] }],
  ["new words", "stops", saying("Well played")],
  ["a new score", undefined, saying("Score 12")],
])("after a halt, %s gives the ending %s", (_, ending, change) => {
  const play = { actors: [actorAt(1, 0, 0), actorAt(2, 50, 0, { shape: "circle" })], ...saying("Score 0") };
  const [before, now] = record(2, (frame) => ({ ...play, ...(frame === 1 && change) }));
  expect(readEnding({ before, after: now, play: "halted" })).toBe(ending);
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

test.each([
  ["Defeat!", true],
  ["Defeat all the raiders", false],
  ["FIM DE JOGO", true],
  ["Игра окончена", true],
])("whether the new words %s end a game", (words, ends) => {
  const [before, now] = record(2, (frame) => (frame === 0 ? {} : saying(words)));
  expect(saysGameOver(before, now)).toBe(ends);
});
