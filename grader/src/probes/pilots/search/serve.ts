import { distance } from "../../../scene/index.ts";
import { isMover, movesOf } from "../../events/motion.ts";
import { type Place, placeAt, type Recording, type Thing } from "../../events/recording.ts";
import type { Pressable } from "./controller.ts";
import { type ControlTrial, pressesOf, type Weapon } from "./controls.ts";
import { twinOf } from "./twins.ts";

const LONGEST_JUMP_SECONDS = 1.5;
const LONGEST_SHOT_SECONDS = 3;

/** Whether the thing moves the same with no input. A slow one may get far only because its trial lasts longer. */
function goesSoAnyway(thing: Thing, recording: Recording, idle: Recording): boolean {
  const [twin, at] = [twinOf(thing, idle, 0), Math.min(recording.last, idle.last)];
  return twin !== undefined && isMover(twin) && distance(placeAt(twin, at), placeAt(thing, at)) < 1;
}

/** Whether a thing that rests through the first press is moved by the second, as when a paddle's own key serves. */
function movesAnotherLater(trial: ControlTrial, lively: Set<string>): boolean {
  const [, second] = pressesOf(trial);
  if (!second) return false;
  return (trial.recording.shown[0] ?? []).some((thing) => {
    const [move] = movesOf(thing);
    return !lively.has(thing.kind) && move !== undefined && move.at > second.at && move.at <= second.until + 1;
  });
}

/** The button that serves: it sets things moving that stand still, or aren't there, without it. */
export function findServe(idle: Recording, trials: ControlTrial[]): Pressable | undefined {
  const goesFar = (thing: Thing) =>
    isMover(thing) && thing.places.some((place) => distance(place, placeAt(thing, 0)) > 40);
  const lively = new Set(idle.things.filter(goesFar).map(({ kind }) => kind));
  return trials.find((trial) => {
    const { recording } = trial;
    const [press] = pressesOf(trial);
    return recording.things.some((thing) => {
      if (!press || lively.has(thing.kind) || !goesFar(thing) || goesSoAnyway(thing, recording, idle)) return false;
      const fallsAway =
        placeAt(thing, recording.last).y < placeAt(thing, 0).y - 20 && movesOf(thing).some(({ y }) => y > 0);
      const isSlanted = movesOf(thing).filter(({ x, y }) => x !== 0 && y !== 0).length > 5;
      if (thing.player !== undefined) return fallsAway || (isSlanted && movesAnotherLater(trial, lively));
      const isShot = pressesOf(trial).some(({ at, until }) => thing.first > at && thing.first <= until + 4);
      if (thing.first > press.at) return lively.size === 0 && (fallsAway || !isShot);
      const steered = recording.shown[recording.last]?.find(({ player }) => player !== undefined);
      const goesOn = movesOf(thing, recording.later(recording.last, -0.3)).length > 0;
      const follows = steered && movesOf(steered, recording.later(recording.last, -0.3)).length > 0;
      // If other things move without the button, a thing that flies straight is a shot, not a served ball.
      return (lively.size === 0 || isSlanted) && goesOn && !follows;
    });
  })?.button;
}

/** When a jump at the start of play lands. A thing that falls much further than it rose was dropping, not jumping. */
function findLandingOf(player: Thing, idle: Recording): number | undefined {
  // A running animation shifts the image a little, so test only that its height stays about the same.
  const staysLevel = ({ at, y }: Place) =>
    movesOf(player, at, idle.later(at, 0.4)).every((move) => Math.abs(placeAt(player, move.at).y - y) < 4);
  const landedAt = player.places.find(
    (place) => idle.seconds(0, place.at) <= LONGEST_JUMP_SECONDS && staysLevel(place),
  )?.at;
  if (landedAt === undefined) return undefined;
  const top = Math.max(...player.places.filter(({ at }) => at <= landedAt).map(({ y }) => y));
  const [start, ground] = [placeAt(player, 0).y, placeAt(player, landedAt).y];
  const hasJumped = top > start && ground <= start && start - ground < (top - start) * 2;
  return hasJumped ? landedAt : undefined;
}

/**
 * The key that starts a game may also make its player jump. This gives the moment at which it has landed again, while
 * play goes on. A player in the air may have ignored every trial, so where none is known, any thing's jump counts.
 */
export function findLanding(idle: Recording): number | undefined {
  const player = idle.things.find((thing) => thing.player === 0);
  const jumpers = player ? [player] : (idle.shown[0] ?? []);
  const [landedAt] = jumpers.flatMap((thing) => findLandingOf(thing, idle) ?? []);
  if (landedAt === undefined) return undefined;
  const goesOn = idle.things.some((thing) => movesOf(thing, idle.later(landedAt, 0.3)).length > 0);
  return goesOn ? landedAt : undefined;
}

/** The key that starts a game may also fire. This gives the moment at which that shot has gone. */
export function findShotSpent(idle: Recording, weapons: Weapon[]): number | undefined {
  const shots = idle.things.filter((thing) => weapons.some(({ kind }) => kind === thing.kind) && isMover(thing));
  const goneAt = Math.max(...shots.map(({ last }) => last));
  const isFromStart = shots.length > 0 && shots.every(({ first }) => first <= 2);
  return isFromStart && goneAt < idle.last && idle.seconds(0, goneAt) <= LONGEST_SHOT_SECONDS ? goneAt : undefined;
}
