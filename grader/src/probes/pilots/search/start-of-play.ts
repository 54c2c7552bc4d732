import type { CheckContext } from "../../check-context.ts";
import { isMover, movesOf, velocityAt } from "../../events/motion.ts";
import { findPlayEnd } from "../../events/play-end.ts";
import type { Recording, Thing } from "../../events/recording.ts";
import type { Entry } from "../../play/entry.ts";
import { invitesStart } from "../../play/opening.ts";
import { groupBy } from "../../statistics.ts";
import type { Tempo } from "./controller.ts";
import { pressesOf } from "./controls.ts";
import type { Measured } from "./measure.ts";
import { recordIdle } from "./trials.ts";
import { findDiverted } from "./twins.ts";

// Adjusts how the trials get into play, where the way that the survey found doesn't suit them.

const INTRODUCTION = { leastSeconds: 1, mostSeconds: 16 };
const LOST_START = { seconds: 0.3, mostSeeds: 4 };
/** A game that is lost this soon leaves no time for a trial, so the trials start up to this much earlier. */
const LEAST_TRIAL_SECONDS = 0.6;

export function withoutGestures(entry: Entry): Entry {
  return { ...entry, gestures: [], screens: entry.screens.slice(0, 1), leadFrames: 0, restMs: undefined };
}

/**
 * Whether play runs without the opening gestures and wait. If things only pop up or only a clock runs, the survey may
 * have mistaken play for a menu or a countdown, and wasted some of its time.
 */
export async function needsNoGesture(context: CheckContext, { setup, idle }: Measured): Promise<boolean> {
  if (setup.entry.gestures.length === 0 && setup.entry.leadFrames === 0) return false;
  const bare = await context.memoize(recordIdle, { ...setup, entry: withoutGestures(setup.entry) });
  const kinds = new Set(bare.things.map(({ kind }) => kind));
  const isSameScreen = idle.things.every(({ kind }) => kinds.has(kind));
  const goesOn = bare.things.some(({ first, last, places }) => first > 0 || last < bare.last || places.length > 1);
  return isSameScreen && goesOn && !invitesStart(bare.scene(0));
}

/** The moment of a trial's later press, if that had an effect where the first had none. */
export function findLateAnswer({ trials, idle, players }: Measured): number | undefined {
  // Once the player is known, only its own jump counts, which may have to wait until it has dropped to the ground.
  const dropsIn = (thing: Thing) => thing.player !== undefined && velocityAt(thing, 3).y < 0;
  const mayAnswer = (thing: Thing) => players.length === 0 || dropsIn(thing);
  for (const trial of trials) {
    const presses = pressesOf(trial);
    const answered = presses.find(({ at }, index) =>
      findDiverted(trial.recording, idle, at, presses[index + 1]?.at ?? trial.recording.last).some(mayAnswer),
    );
    if (answered && answered !== presses[0]) return answered.at;
  }
  return undefined;
}

/**
 * Something may move during an introduction or a countdown, while the keys do nothing. Play may then begin where a kind
 * of thing sets off that was still, or not there, at first.
 */
export async function findStartAfterIntroduction(
  context: CheckContext,
  { setup }: Measured,
): Promise<Entry | undefined> {
  const { entry } = setup;
  const recording = await context.memoize(recordIdle, setup, INTRODUCTION.mostSeconds);
  const outsets = groupBy(recording.things.filter(isMover), ({ kind }) => kind);
  const moments = [...outsets.values()].map((things) => Math.min(...things.map((thing) => movesOf(thing)[0]?.at ?? 0)));
  const startAt = Math.min(...moments.filter((at) => recording.seconds(0, at) >= INTRODUCTION.leastSeconds));
  if (startAt >= (findPlayEnd(recording, [])?.at ?? recording.last)) return undefined;
  return { ...entry, leadFrames: entry.leadFrames + recording.scene(startAt - 1).frame - recording.scene(0).frame };
}

function isLostWithin(idle: Recording, seconds: number): boolean {
  const end = findPlayEnd(idle, []);
  return end !== undefined && idle.seconds(0, end.at) <= seconds;
}

/** The survey may have let play run for a moment, and so left too little of a game that is soon lost. */
export async function withTimeToPlay(context: CheckContext, entry: Entry, tempo: Tempo): Promise<Entry> {
  const idleFrom = (start: Entry) => context.memoize(recordIdle, { entry: start, tempo, players: [] });
  if (entry.leadFrames === 0 || !isLostWithin(await idleFrom(entry), LEAST_TRIAL_SECONDS)) return entry;
  const frames = Math.round((LEAST_TRIAL_SECONDS * tempo.secondMs * tempo.framesPerScene) / tempo.sceneMs);
  const sooner = { ...entry, leadFrames: Math.max(0, entry.leadFrames - frames) };
  const isUnderWay = (await idleFrom(sooner)).things.some((thing) => isMover(thing) && movesOf(thing, 0, 3).length > 0);
  return isUnderWay ? sooner : entry;
}

/** A game whose things start at random may be lost at once with some seeds. The trials then get another. */
export async function withPlayableSeed(context: CheckContext, entry: Entry, tempo: Tempo): Promise<Entry> {
  for (let more = 0; more < LOST_START.mostSeeds; more++) {
    const tried = { ...entry, attempt: entry.attempt + more };
    const idle = await context.memoize(recordIdle, { entry: tried, tempo, players: [] });
    if (!isLostWithin(idle, LOST_START.seconds)) return tried;
  }
  return entry;
}
