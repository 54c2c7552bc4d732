import { areaOf, distance, type Point, turnBetween } from "../../../scene/index.ts";
import { dot, isMover, movesOf, norm, strideAt, velocityAt } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";

// Compares the things of a trial with the same things in the idle recording, which has the same seed and no input.

export const SAME_PLACE_PX = 0.15;
const SAME_WAY_COSINE = 0.999;

export function headingAt(recording: Recording, { actor }: Thing, at: number): number {
  return recording.scene(at).actors.find(({ id }) => id === actor.id)?.heading ?? 0;
}

export function turnAt(recording: Recording, thing: Thing, from: number, to: number): number {
  return turnBetween(headingAt(recording, thing, from), headingAt(recording, thing, to));
}

/** A thing's twin is the same actor in another recording with the same seed. */
export function twinOf(thing: Thing, other: Recording, at: number): Thing | undefined {
  return other.shown[at]?.find(({ actor, kind }) => actor.id === thing.actor.id && kind === thing.kind);
}

/**
 * The same thing in the other recording, but only if it is in the same place there, so that the two can be compared.
 */
export function findLevelTwin(thing: Thing, other: Recording, at: number): Thing | undefined {
  const twin = twinOf(thing, other, at);
  return twin && distance(placeAt(thing, at), placeAt(twin, at)) <= SAME_PLACE_PX ? twin : undefined;
}

/** Whether a thing keeps the course of its twin, and is only a step or two ahead of it or behind. */
function isOnlyOutOfStep(thing: Thing, twin: Thing, from: number, until: number): boolean {
  const to = Math.min(until, thing.last, twin.last);
  const [usual, stride] = [velocityAt(twin, to), strideAt(twin, to)];
  const isUsualWay = (move: Point) => dot(move, usual) > norm(move) * norm(usual) * SAME_WAY_COSINE;
  const keepsCourse = [thing, twin].every((each) => movesOf(each, from, to, true).every(isUsualWay));
  return stride > 0 && keepsCourse && distance(placeAt(thing, to), placeAt(twin, to)) <= stride * 2;
}

/** The first things to move or turn differently than in the idle recording, between `at` and `until`. Largest first. */
export function findDiverted(recording: Recording, idle: Recording, at: number, until: number): Thing[] {
  const onsets = (recording.shown[at] ?? []).flatMap((thing) => {
    const twin = twinOf(thing, idle, at);
    if (!twin) return [];
    for (let moment = at + 1; moment <= Math.min(until, thing.last, twin.last); moment++) {
      const isApart = distance(placeAt(thing, moment), placeAt(twin, moment)) > SAME_PLACE_PX;
      // A thing that jumps some time after the input was hit by something, not steered.
      if (isApart && placeAt(thing, moment).jumped && moment > at + 4) return [];
      if (isApart && movesOf(thing, at, until, true).length > 0) return { thing, twin, moment };
      if (turnAt(recording, thing, at, moment) !== turnAt(idle, twin, at, moment) && !isApart)
        return { thing, twin, moment };
    }
    return [];
  });
  // An input may make the whole game gain or lose a frame, which shifts things along their courses and steers none.
  const shifted = onsets.filter(({ thing, twin }) => isOnlyOutOfStep(thing, twin, at, until));
  const shiftedKinds = new Set(shifted.length > 1 ? shifted.map(({ thing }) => thing.kind) : []);
  const steered = onsets.filter(({ thing, twin }) => !(shiftedKinds.has(thing.kind) && isMover(twin)));
  const earliest = Math.min(...steered.map(({ moment }) => moment));
  return steered
    .filter(({ moment }) => moment <= earliest + 1)
    .map(({ thing }) => thing)
    .sort((a, b) => areaOf(b.actor.extent) - areaOf(a.actor.extent));
}
