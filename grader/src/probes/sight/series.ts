import { overlaps, type Scene } from "../../scene/index.ts";
import { type Counter, matchCounter, readAgain, readCounters, readNumbers } from "./counters.ts";
import { lettersOf } from "./texts.ts";

const RECORD = /(high|highest|hi|best|record|top|max)(score|level|lvl|is)*$/;
const COUNTDOWN = /li[fv]e|health|time/;

/** A number that stands on the screen through a stretch of play. */
export interface Reading extends Counter {
  /** It kept one value all through. */
  steady: boolean;
  /** An older value that is still there, under it. */
  under?: Counter;
}

const MOST_LOOKS = 24;
/** A counter that is missing from so many last looks has only passed by, unless it was in this share of all looks. */
const [LAST_LOOKS, LEAST_SHARE] = [4, 0.7];

/** An older number with the same caption, which `counter` is written over. */
function findUnder({ scene, text, caption, value }: Counter): Counter | undefined {
  return readNumbers(scene).find(
    (other) =>
      other.text.layer < text.layer &&
      other.caption === caption &&
      other.value !== value &&
      overlaps(other.text.box, text.box),
  );
}

/** The counters of a stretch of play, as they last stood. One that only passes by, like a banner, is left out. */
export function readStretch(scenes: readonly Scene[]): Reading[] {
  const every = Math.ceil(scenes.length / MOST_LOOKS);
  const looks = scenes.filter((_, at) => (scenes.length - 1 - at) % every === 0);
  const readings: Reading[] = [];
  const accountedFor = new Set<Counter>();
  // Go back from the last look, so that each counter is first met as it last stood.
  for (const [age, look] of looks.toReversed().entries()) {
    for (const counter of readCounters(look).filter((each) => !accountedFor.has(each))) {
      const sightings = looks.flatMap((scene) => readAgain(counter, scene) ?? []);
      for (const sighting of sightings) accountedFor.add(sighting);
      if (age >= LAST_LOOKS && sightings.length < looks.length * LEAST_SHARE) continue;
      const steady = sightings.slice(sightings.length >> 1).every(({ value }) => value === counter.value);
      readings.push({ ...counter, steady, under: findUnder(counter) });
    }
  }
  return readings.sort((a, b) => a.box.left - b.box.left);
}

/** One counter through several stretches, with a hole where it wasn't shown. */
export type Series = (Reading | undefined)[];

export function hasCaption({ caption }: Counter, captions: readonly string[]): boolean {
  return captions.some((word) => caption.includes(lettersOf(word)));
}

/** The steps by which a series changes, where it is shown twice running. */
export function risesOf(series: Series): number[] {
  return series.flatMap((reading, at) => {
    const before = series[at - 1];
    return reading && before ? [reading.value - before.value] : [];
  });
}

/** A game may write each new count in another place, and leave the old ones standing. Only the highest is current. */
function withoutOldCounts(readings: Reading[]): Reading[] {
  const isOld = ({ caption, value }: Reading): boolean =>
    caption !== "" && readings.some((other) => other.caption === caption && other.value > value);
  return readings.filter((reading) => !isOld(reading));
}

export function risesByOne(series: Series): boolean {
  const rises = risesOf(series);
  return series.every((reading) => reading?.steady ?? true) && rises.length > 0 && rises.every((rise) => rise === 1);
}

/**
 * The counters that may count the events between the stretches, the likeliest first: one with a listed caption, or else
 * one that changes with them. A record is never among them.
 */
export function rankSeries(stretches: Reading[][], captions: readonly string[]): Series[] {
  const mayCount = ({ caption }: Reading): boolean => caption !== "/" && !RECORD.test(caption);
  const current = stretches.map((readings) => withoutOldCounts(readings.filter(mayCount)));
  const models = current.flatMap((own) => own.map((model) => ({ model, own })));
  const ranked = models.flatMap(({ model, own }) => {
    const series = current.map((others) => matchCounter(model, own, others));
    const rises = risesOf(series);
    const named = hasCaption(model, captions);
    if (!named && (COUNTDOWN.test(model.caption) || rises.some((rise) => rise < 0))) return [];
    const signs = [named, risesByOne(series), model.steady && rises.some((rise) => rise > 0), series.every(Boolean)];
    return [{ series, merit: signs.reduce((merit, sign) => merit * 2 + Number(sign), 0) }];
  });
  return ranked.sort((a, b) => b.merit - a.merit).map(({ series }) => series);
}
