import { distance, middleOf, overlaps, type Scene } from "../../scene/index.ts";
import { minBy } from "../statistics.ts";
import { type Counter, readNumbers } from "./counters.ts";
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

/** The counters of a stretch of play, as they last stood. One that only passes by, like a banner, is left out. */
export function readStretch(scenes: readonly Scene[]): Reading[] {
  const every = Math.ceil(scenes.length / 24);
  const looks = scenes.filter((_, at) => (scenes.length - 1 - at) % every === 0).map(readNumbers);
  // Group the numbers of the sampled scenes into tracks by caption and place. A track's first entry only identifies it,
  // and each later entry holds the numbers seen there in one scene.
  const tracks: Counter[][][] = [];
  for (const counters of looks) {
    const seen = new Map<Counter[][], Counter[]>();
    for (const counter of counters) {
      const same = ([other]: Counter[]) =>
        other?.caption === counter.caption && overlaps(other.text.box, counter.text.box);
      const track =
        tracks.find((sightings) => same(sightings[0] ?? [])) ?? (tracks[tracks.push([[counter]]) - 1] as Counter[][]);
      seen.set(track, [...(seen.get(track) ?? []), counter]);
    }
    for (const [track, sighting] of seen) track.push(sighting);
  }
  const lastLooks = new Set(looks.slice(-4).flat());
  return tracks.flatMap(([, ...sightings]) => {
    const latest = sightings.at(-1) ?? [];
    const top = latest.at(-1);
    if (!top || (!lastLooks.has(top) && sightings.length < looks.length * 0.7)) return [];
    const steady = sightings.slice(sightings.length >> 1).every((sighting) => sighting.at(-1)?.value === top.value);
    return [{ ...top, steady, under: latest.find(({ value, text }) => value !== top.value && text !== top.text) }];
  });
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

/** The counter like `model` in a stretch. One whose caption was reworded stays in its place. */
function findAgain(model: Reading, readings: Reading[], captions: readonly string[]): Reading | undefined {
  const apart = (other: Reading) => distance(middleOf(other.text.box), middleOf(model.text.box));
  const reworded = (other: Reading) =>
    overlaps(other.text.box, model.text.box) && hasCaption(other, captions) && !RECORD.test(other.caption);
  const same = readings.filter(({ caption }) => caption === model.caption);
  const newest = Math.max(...same.map(({ value }) => value));
  return (
    minBy(model.caption === "" ? same : same.filter(({ value }) => value === newest), apart) ?? readings.find(reworded)
  );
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
  const models = stretches.flat().filter(({ caption }) => caption !== "/" && !RECORD.test(caption));
  const ranked = models.flatMap((model) => {
    const series = stretches.map((readings) => findAgain(model, readings, captions));
    const rises = risesOf(series);
    const named = hasCaption(model, captions);
    if (!named && (COUNTDOWN.test(model.caption) || rises.some((rise) => rise < 0))) return [];
    const signs = [named, risesByOne(series), model.steady && rises.some((rise) => rise > 0), series.every(Boolean)];
    return [{ series, merit: signs.reduce((merit, sign) => merit * 2 + Number(sign), 0) }];
  });
  return ranked.sort((a, b) => b.merit - a.merit).map(({ series }) => series);
}
