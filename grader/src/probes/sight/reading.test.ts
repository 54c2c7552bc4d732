import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_SCENE } from "../../scene/index.ts";
import { readCounters } from "./counters.ts";
import { rankSeries, readStretch } from "./series.ts";
import { findWords, missOf } from "./texts.ts";

const VIEW = { left: -300, right: 300, bottom: -300, top: 300 };
const RUNS = { seed: 3, numRuns: 100 };

function text(words, left = -280, bottom = 250) {
  const box = { left, right: left + 12 * words.length, bottom, top: bottom + 24 };
  return { kind: "text", id: 0, layer: 0, text: words, box, color: "#000000" };
}

function sceneOf(...texts) {
  const layered = texts.map((one, layer) => ({ ...one, id: layer, layer }));
  return { ...EMPTY_SCENE, window: { ...EMPTY_SCENE.window, view: VIEW }, texts: layered };
}

const pairsIn = (scene) => readCounters(scene).map(({ caption, value }) => [caption, value]);

function likeliest(...scenes) {
  const [series] = rankSeries(
    scenes.map((scene) => readStretch([scene])),
    ["level"],
  );
  return series?.map((reading) => reading?.value);
}

test("a number takes its caption from its own line, and the x of a count is no caption", () => {
  const captions = readCounters(sceneOf(text("x3 lives\nScore: 20"))).map(({ caption }) => caption);
  expect(captions).toEqual(["lives", "score"]);
});

test("each number in a line gets the caption before it, whatever the punctuation", () => {
  const caption = fc.stringMatching(/^[A-Za-z]{1,8}$/);
  const counter = fc.tuple(caption, fc.constantFrom(": ", " ", " = ", "-", " #"), fc.nat(9999));
  const property = fc.property(fc.array(counter, { minLength: 1, maxLength: 3 }), (counters) => {
    const line = counters.map((parts) => parts.join("")).join("   ");
    expect(pairsIn(sceneOf(text(line)))).toEqual(counters.map(([words, , value]) => [words.toLowerCase(), value]));
  });
  fc.assert(property, RUNS);
});

test("a clock is no counter, and a number written apart takes the caption beside it", () => {
  expect(pairsIn(sceneOf(text("Level"), text("4", -210), text("01:25", 200)))).toEqual([["level", 4]]);
});

test("a record is never taken for the counter", () => {
  expect(likeliest(sceneOf(text("Highest level: 1")), sceneOf(text("Highest level: 2")))).toBeUndefined();
});

test("without a listed caption, the number that rises by one is the counter", () => {
  const board = (n) => sceneOf(text(`Punkte ${n * 50}`, 0), text(`Runde ${n}`), text("Lives 3", 200));
  expect(likeliest(board(1), board(2), board(3))).toEqual([1, 2, 3]);
});

test("a banner that passes is left out of a stretch", () => {
  const [banner, plain] = [sceneOf(text("Level 2"), text("Stage 9", 0, 0)), sceneOf(text("Level 2"))];
  expect(readStretch([banner, banner, ...Array(8).fill(plain)]).map(({ value }) => value)).toEqual([2]);
});

test("words are found in any case, spacing and punctuation, and in any number of pieces", () => {
  const letter = fc.tuple(fc.boolean(), fc.constantFrom("", " ", "_", "!", "\n", "|"));
  const property = fc.property(fc.array(letter, { minLength: 8, maxLength: 8 }), (styles) => {
    const spelt = styles.map(([upper, after], at) => (upper ? "GAMEOVER" : "gameover")[at] + after).join("");
    const pieces = spelt.split("|").map((piece, at) => text(piece, at * 20));
    expect(findWords(pieces, "Game Over")).toHaveLength(1);
    expect(findWords(pieces, "Game On")).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("a miss is measured from the middle of a box, as a share of the window", () => {
  const centre = { across: [0.35, 0.65], down: [0.35, 0.65] };
  expect(missOf({ left: 0, right: 170, bottom: 0, top: 30 }, centre, VIEW)).toBe(0);
  expect(missOf({ left: -50, right: 50, bottom: 100, top: 140 }, centre, VIEW)).toBeCloseTo(0.05);
});

test("a dash is a minus only where it stands apart from its caption", () => {
  const valuesIn = (words) => readCounters(sceneOf(text(words))).map(({ value }) => value);
  expect(["Score: -3", "-3", "Score:-3", "Score - 3", "2-3"].map(valuesIn)).toEqual([[-3], [-3], [3], [3], [2, 3]]);
});
