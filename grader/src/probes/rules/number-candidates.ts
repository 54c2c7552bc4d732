import type { Rubric } from "../../rubric/rubric.ts";
import { counterKeyOf, findCountChanges, valuesOf } from "../events/counts.ts";
import { isMover } from "../events/motion.ts";
import type { Cast } from "../events/named-things.ts";
import type { Recording } from "../events/recording.ts";
import { type Counter, readAgain, readCounters } from "../sight/counters.ts";
import { findIconRows } from "../sight/icons.ts";
import { hasCaption } from "../sight/series.ts";

const LOOKS_PER_RECORDING = 8;
const MOST_CANDIDATES = 5;
const LONGEST_ANIMATION_SECONDS = 2;
const RECORD = /^(high|hi$|hiscore|best|record|top|max)/;
const SCORE = /score|points/i;
/** A number with one of these captions may rise with good play, but is no score. */
const NO_SCORE =
  /^(level|lvl|wave|stage|round|nivel|niveau|fase|lives|life|vidas?|vies?|health|hp|fps|time|timer|speed|ammo)$/;

/** A caption of more letters than this is part of a sentence. */
const LONGEST_CAPTION = 12;

/** Whether a number is only a word of a sentence, as in "Get past all 5 guards to win". */
function isInSentence(counter: Counter, recordings: Recording[]): boolean {
  const keepsValue = (recording: Recording) =>
    valuesOf(recording, counter).every((value) => value === undefined || value === counter.value);
  return counter.caption.length > LONGEST_CAPTION && counter.value > 0 && recordings.every(keepsValue);
}

/** Things on the move, or the pictures of a short animation, may stand in a row or have digits for their files' names. */
function isPartOfPlay({ text, icons }: Counter, recording: Recording): boolean {
  const thing = recording.things.find(({ actor }) => actor.id === text.id);
  if (!thing) return false;
  const isShortLived = thing.first > 0 && recording.seconds(thing.first, thing.last) < LONGEST_ANIMATION_SECONDS;
  return thing.player !== undefined || isMover(thing) || (isShortLived && !icons);
}

/** Whether a row of icons is made of things that the rubric has a name for, such as bricks. */
export function isRowOfActors({ text, icons }: Counter, roles: Cast["roles"], [idle]: Recording[]): boolean {
  const thing = icons && idle?.things.find(({ actor }) => actor.id === text.id);
  return Boolean(idle && thing && [...roles.values()].some((role) => role.includes(thing, idle)));
}

/** Every counter that shows during play in the recordings, each once. */
export function findCounters(recordings: Recording[], lastOfPlay: (recording: Recording) => number): Counter[] {
  const counters: Counter[] = [];
  for (const recording of recordings) {
    const last = Math.max(0, lastOfPlay(recording) - 2);
    for (let look = 0; look <= LOOKS_PER_RECORDING; look++) {
      const scene = recording.scene(Math.max(Math.min(2, last), Math.round((last * look) / LOOKS_PER_RECORDING)));
      const known = new Set(counters.map((counter) => !counter.icons && readAgain(counter, scene)));
      counters.push(
        ...readCounters(scene).filter((counter) => !known.has(counter) && !isPartOfPlay(counter, recording)),
      );
    }
  }
  const icons = recordings
    .slice(0, 1)
    .flatMap((recording) => findIconRows(recording.scene(2)).filter((row) => !isPartOfPlay(row, recording)));
  return [...new Map([...counters, ...icons].map((counter) => [counterKeyOf(counter), counter])).values()];
}

/**
 * The counters that one of the rubric's numbers might be, the likeliest first. A counter without the number's caption
 * is left out if one with that caption shows in the same scene.
 */
export function rankCounters(
  { numbers }: Rubric,
  name: string,
  counters: Counter[],
  recordings: Recording[],
): Counter[] {
  const captionsOf = (key: string) => numbers[key]?.captions ?? [key];
  const isRecord = (counter: Counter) =>
    RECORD.test(counter.caption) && !captionsOf(name).some((word) => RECORD.test(word));
  const isNamed = (counter: Counter) => hasCaption(counter, captionsOf(name));
  const usable = counters.filter((counter) => !isRecord(counter) && counter.caption !== "/");
  const named = usable.filter(isNamed);
  // If two captions look like high scores, one of them may really be the current score.
  const records = counters.filter(isRecord);
  if (named.length === 0 && new Set(records.map(({ caption }) => caption)).size > 1)
    named.push(...records.filter(isNamed));
  const others = Object.keys(numbers).filter((key) => key !== name);
  const isScore = captionsOf(name).some((word) => SCORE.test(word));
  const rises = (counter: Counter) =>
    recordings.some((recording) => findCountChanges(recording, counter).some(({ amount = 0 }) => amount > 0));
  const isNoScore = (counter: Counter) =>
    NO_SCORE.test(counter.caption) || isInSentence(counter, recordings) || (counter.icons && !rises(counter));
  const isClaimed = (counter: Counter) =>
    others.some((key) => hasCaption(counter, captionsOf(key))) || (isScore && isNoScore(counter));
  const unclaimed = usable.filter((counter) => !isClaimed(counter));
  const changes = (counter: Counter) => recordings.some((recording) => findCountChanges(recording, counter).length > 0);
  // The caption may show only on an end screen, with a bare number during play.
  const standsIn = ({ scene }: Counter) => !readCounters(scene).some((other) => hasCaption(other, captionsOf(name)));
  const meritOf = (counter: Counter) =>
    Number(named.includes(counter)) * 4 + Number(changes(counter)) * 2 + Number(!counter.icons);
  return [...new Set([...named, ...unclaimed.filter(standsIn)])]
    .map((counter) => ({ counter, merit: meritOf(counter) }))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, MOST_CANDIDATES)
    .map(({ counter }) => counter);
}
