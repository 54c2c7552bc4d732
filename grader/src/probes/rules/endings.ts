import type { Side } from "../../rubric/checks/settings.ts";
import type { Box } from "../../scene/index.ts";
import type { Happening } from "../events/happening.ts";
import { gapOf, isMover, movesOf, strideAt, velocityAt, wentOut } from "../events/motion.ts";
import { type Cast, endOf } from "../events/named-things.ts";
import { findHalt, STANDSTILL_SECONDS } from "../events/play-end.ts";
import { placeAt, type Recording, type Thing } from "../events/recording.ts";
import { findArrivals } from "../events/sides.ts";
import { SIDES } from "../sight/space.ts";
import { newWords } from "../sight/texts.ts";

// Evidence on whether an event ended a game, or something else did.

const CONTACT_PX = 6;
const ECHO_SCENES = 2;
/** An end that comes this soon after an event may be its answer, whatever else happened then. */
export const PROMPT_SECONDS = 0.3;

/** What else may have ended the game: the player ran into another thing, came level with one, or came to a side. */
export function findOtherEnding(event: Happening, endAt: number, cast: Cast): "contact" | "level" | "side" | undefined {
  const { recording } = event;
  const player = event.things.find((thing) => thing.player !== undefined);
  if (!player) return undefined;
  const own = placeAt(player, endAt).box;
  const others = [...cast.roles.values()]
    .filter((role) => !event.things.some((thing) => role.includes(thing, recording)))
    .flatMap((role) => recording.shownOf(role, endAt - 1));
  const isNear = (other: Thing, box: Box) => gapOf(own, box) < CONTACT_PX + strideAt(other, endAt - 1);
  if (others.some((other) => isNear(other, placeAt(other, endAt).box))) return "contact";
  const cameToSide = (side: Side) =>
    findArrivals(recording, { key: "", includes: (thing) => thing === player }, side, [], endAt).some(
      ({ at, doubtful }) => at >= endAt - 1 && (!doubtful || side === "bottom"),
    );
  const isLater = recording.seconds(event.at, endAt) > PROMPT_SECONDS;
  if (!event.normal && isLater && SIDES.some(cameToSide)) return "side";
  const isLevel = (other: Thing) => {
    const [{ box }, { x, y }] = [placeAt(other, endAt), velocityAt(other, endAt - 1)];
    return x !== 0 && y === 0 && isNear(other, { ...box, bottom: own.bottom, top: own.top });
  };
  return event.normal && others.some(isLevel) ? "level" : undefined;
}

/** Whether the player could still be steered after a moment, and the game printed nothing about it. */
export function playsOnInSilence(recording: Recording, at: number): boolean {
  // Some games print a line for each key.
  const isEcho = (moment: number) =>
    recording.inputs.some((input) => moment > input.at && moment <= input.until + ECHO_SCENES);
  const from = recording.later(at, -1);
  const printed = recording.scenes.some(({ output }, moment) => moment >= from && output !== "" && !isEcho(moment));
  const later = recording.later(at, 1);
  return !printed && recording.things.some((thing) => thing.player !== undefined && movesOf(thing, later).length > 0);
}

/**
 * Things that stand still, with no word said and no key tried since, may only be waiting: a ball that was put back for
 * the next serve, or a player that has landed where nothing else moves.
 */
export function mayAwaitInput({ recording, things }: Happening, cast: Cast): boolean {
  const end = endOf(recording, cast);
  if (end?.sign !== "standstill") return false;
  const isPutBack = (thing: Thing) =>
    thing.places.some(({ at, jumped }) => jumped && at >= end.at - 2) ||
    recording.things.some(({ kind, first }) => kind === thing.kind && first >= end.at - 2);
  const isAlone = (player: Thing) =>
    player.last === recording.last && recording.things.every((thing) => thing === player || !isMover(thing));
  const player = things.find((thing) => thing.player !== undefined);
  return (
    (player ? isAlone(player) : things.some(isPutBack)) &&
    recording.inputs.every(({ at }) => at < end.at) &&
    newWords(recording.scene(end.at - 2), recording.scene(recording.last)).length === 0
  );
}

/** Whether all play halted by a moment, and the recording stops too soon after it to tell a pause from the end. */
export function isLeftHalted({ recording, things }: Happening, by: number, cast: Cast): boolean {
  const inPlay = [...cast.roles.values()].flatMap((role) => recording.thingsOf(role));
  const halt =
    things.some(isMover) && !endOf(recording, cast) ? findHalt(recording, inPlay, recording.last) : undefined;
  return halt !== undefined && halt <= by && recording.seconds(halt, recording.last) < STANDSTILL_SECONDS;
}

/** Whether the program crashed in the very frame of an event. A limit of the grader's is no crash. */
export function crashesAt({ recording, at }: Happening, cast: Cast): boolean {
  const end = endOf(recording, cast);
  const hasCrashed = end?.sign === "crash" && recording.scene(recording.last).program.state === "crashed";
  return hasCrashed && Math.abs(end.at - at) <= 1;
}

/** A game that takes its player away in mid-field, or puts it elsewhere, may have ended in a way that wasn't recognised. */
export function isPlayerTakenAway({ recording, from, at, things }: Happening): boolean {
  const until = recording.later(at, PROMPT_SECONDS);
  const player = things.find((thing) => thing.player !== undefined);
  if (!player) return false;
  const isRemoved = player.last < until && !wentOut(recording, player);
  const isPressed = (moment: number) => recording.inputs.some((input) => Math.abs(moment - input.at) <= 2);
  return (
    isRemoved ||
    player.places.some((place) => place.jumped && place.at >= from && place.at <= until && !isPressed(place.at))
  );
}
