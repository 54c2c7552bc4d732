import { type Box, distance, heightOf, middleOf, type Scene, type Text, widthOf } from "../../scene/index.ts";
import { findTextUnder } from "../../scene/legible-texts.ts";
import { minBy } from "../statistics.ts";
import { countIcons, type IconRow } from "./icons.ts";
import { readPicturedNumbers } from "./pictured-digits.ts";
import { captionBeside, legibleTexts, lettersOf } from "./texts.ts";

/** A number on the screen. */
export interface Counter {
  /** Its caption and its place among the numbers of its text. Counters that look alike share a key: see `readAgain`. */
  key: string;
  /** The letters of the words that go with it: `level` for "Level: 3". */
  caption: string;
  value: number;
  /** About where its digits or icons are. */
  box: Box;
  text: Text;
  scene: Scene;
  /** Set where it is a row of like icons, not digits. */
  icons?: IconRow;
}

/** "3:10" is a clock, and is passed over. "3:1" is two numbers, and "1,200" is one. */
const NUMBER = /(\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+|:\d\d+)*)/;

/** "Score: -3" is below 0. In "Score:-3" and "2-3" the dash is only a separator. */
const MINUS = /(^|[:=]\s+)-$/;

/** The letters that go with the number `parts[at]`. Those on its own line come first, and the x of "x3 lives" is no word. */
function wordsAround(parts: string[], at: number): string {
  const [before = "", after = ""] = [parts[at - 1], parts[at + 1]];
  const leading = lettersOf(before.split("\n").at(-1) ?? "");
  if (/^\s*x$/i.test(before)) return lettersOf(after.split("\n")[0] ?? "") || leading;
  return leading || lettersOf(before) || (at === 1 ? lettersOf(after) : "/");
}

function numbersOf(text: Text, texts: Text[], scene: Scene): Counter[] {
  const parts = text.text.split(NUMBER);
  const pxPerCharacter = widthOf(text.box) / text.text.length;
  const counters: Counter[] = [];
  let offset = 0;
  for (const [at, part] of parts.entries()) {
    const left = text.box.left + offset * pxPerCharacter;
    offset += part.length;
    if (at % 2 === 0 || part.includes(":")) continue;
    const words = wordsAround(parts, at);
    const size = Number(part.replaceAll(",", ""));
    const sign = MINUS.test(parts.slice(0, at).join("")) && size > 0 ? -1 : 1;
    const caption = words || captionBeside(text.box, texts);
    const box = { ...text.box, left, right: left + part.length * pxPerCharacter };
    counters.push({ key: `${caption} ${counters.length}`, caption, value: sign * size, box, text, scene });
  }
  return counters;
}

/** Every number in digits, oldest first, also one that a newer number is written over. */
export function readNumbers(scene: Scene): Counter[] {
  const texts = legibleTexts(scene);
  return [...texts, ...readPicturedNumbers(scene)].flatMap((text) => numbersOf(text, texts, scene));
}

/** Whether a newer number is written on top of it. */
export function isOverprinted({ text, scene }: Counter): boolean {
  return legibleTexts(scene).some((over) => /\d/.test(over.text) && findTextUnder(over, [text]) !== undefined);
}

const cache = new WeakMap<Scene, Counter[]>();

/** The numbers that a player would read, in text or as pictures of digits, from left to right. */
export function readCounters(scene: Scene): Counter[] {
  const counters =
    cache.get(scene) ??
    readNumbers(scene)
      .filter((counter) => !isOverprinted(counter))
      .sort((a, b) => a.box.left - b.box.left);
  cache.set(scene, counters);
  return counters;
}

const apart = (a: Counter, b: Counter): number => distance(middleOf(a.box), middleOf(b.box));

/**
 * The one among `others` that is the same as `counter`, which was read together with `own`. Both lists run from left to
 * right. Counters with the same key are told apart by their places.
 */
export function matchCounter<T extends Counter>(counter: T, own: readonly T[], others: readonly T[]): T | undefined {
  const isAlike = ({ key }: Counter): boolean => key === counter.key;
  const found = minBy(others.filter(isAlike), (other) => apart(other, counter));
  if (found) return minBy(own.filter(isAlike), (each) => apart(each, found)) === counter ? found : undefined;
  // Its words may have changed with its value, as from "1 point" to "2 points".
  const inItsPlace = own.length === others.length ? others[own.indexOf(counter)] : undefined;
  return inItsPlace && apart(inItsPlace, counter) < heightOf(counter.box) * 8 ? inItsPlace : undefined;
}

/** The same counter in another scene or playthrough. */
export function readAgain(counter: Counter, scene: Scene): Counter | undefined {
  if (counter.icons) return { ...counter, value: countIcons(counter.icons, scene), scene };
  return matchCounter(counter, readCounters(counter.scene), readCounters(scene));
}
