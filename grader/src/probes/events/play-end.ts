import { encloses, grow } from "../../scene/index.ts";
import { shorterSideOf } from "../sight/space.ts";
import { newWords } from "../sight/texts.ts";
import { canPlayOn, hasFailed, LONGEST_PAUSE, saysGameOver, saysLost, saysResult } from "./game-end.ts";
import { isMover, movesOf, travelOf, wentOut } from "./motion.ts";
import { type GivenInput, type Place, placeAt, type Recording, type Role, type Thing } from "./recording.ts";
import { findRestart, lostOneLife } from "./restarts.ts";

// When the game in a recording ended, by the signs that game-end.ts knows and by what became of the things that matter
// in play. Scenery may scroll on behind an end screen, so only the things of the given roles are looked at.

export interface PlayEnd {
  /** The first moment that was no longer ordinary play. */
  at: number;
  /** `emptied`: all that moved flew out of the window, and the game gave no sign that it had noticed. */
  sign: "exit" | "crash" | "words" | "standstill" | "restart" | "emptied";
}

export const STANDSTILL_SECONDS = LONGEST_PAUSE.ms / 1000;
const LOOK_BACK_SECONDS = 0.5;
const LAG_SCENES = 3;

const lastMoveOf = (thing: Thing, until: number): number => (thing.first > until ? 0 : placeAt(thing, until).at);

const followsInput = (at: number, input: GivenInput): boolean => at > input.at && at <= input.until + LAG_SCENES;

function findEndWords(recording: Recording, from: number): number | undefined {
  for (let at = Math.max(1, from); at <= recording.last; at++) {
    const [before, now] = [recording.scene(at - 1), recording.scene(at)];
    const hasNewPaint = recording.shown[at] !== recording.shown[at - 1] || now.shapes !== before.shapes;
    if (!hasNewPaint && now.texts === before.texts) continue;
    if (saysGameOver(before, now) || saysResult(before, now)) return at;
    if (saysLost(before, now) && !lostOneLife(recording.scene(at - 3), recording.scene(at + 3))) return at;
  }
  return undefined;
}

/**
 * Whether a halt is only the camera's. Where the view follows a climbing player, everything else moves down together
 * while the player rises, and stops as soon as the player falls.
 */
function onlyStoppedScrolling(recording: Recording, movers: Thing[], at: number): boolean {
  const player = movers.find((thing) => thing.player === 0 && thing.last > at);
  const from = recording.later(at, -LOOK_BACK_SECONDS / 2);
  const others = movers.filter((thing) => thing.player === undefined && thing.first <= from && thing.last >= at);
  const drops = others.map((thing) => travelOf(movesOf(thing, from, at)).y);
  // Allow 2 px, since each thing's position is rounded separately.
  const sinkAsOne = drops.length >= 3 && drops.every((drop) => drop < 0 && Math.abs(drop - (drops[0] as number)) <= 2);
  if (!player || !sinkAsOne || movesOf(player, at - 1, at).some(({ y }) => y !== 0)) return false;
  return movesOf(player, at, recording.later(at, LOOK_BACK_SECONDS)).filter(({ y }) => y < 0).length >= 3;
}

/** Since when, up to `until`, none of the things that go by themselves has moved. A player's own things don't count. */
export function findHalt(recording: Recording, things: Thing[], until: number): number | undefined {
  const movers = things.filter((thing) => thing.first <= until && isMover(thing));
  const free = movers.filter(({ player }) => player === undefined);
  const lastMove = (list: Thing[]) => Math.max(...list.map((thing) => lastMoveOf(thing, until)));
  const freeHalt = lastMove(free);
  // The last free things to move were frozen in the window, or were removed in a game that removed every mover.
  const wereCaught = free.some(
    (thing) =>
      thing.last >= freeHalt &&
      lastMoveOf(thing, until) >= freeHalt - 1 &&
      !wentOut(recording, thing) &&
      (thing.last >= until || movers.every(({ last }) => last < until)),
  );
  if (wereCaught && !onlyStoppedScrolling(recording, movers, freeHalt)) return freeHalt;
  return movers.length > 0 ? lastMove(movers) : undefined;
}

/**
 * Whether a standstill is due only to the grader's input: nothing moves except by a key, and fewer than two different
 * inputs were tried since the halt. The player may then just be idle or pushing against a wall.
 */
function onlyRests({ inputs }: Recording, things: Thing[], halt: number): boolean {
  const isByKey = ({ at }: { at: number }) => inputs.some((input) => followsInput(at, input));
  const triedSince = new Set(inputs.filter(({ at }) => at >= halt).map(({ name }) => name));
  const isDriven = (thing: Thing) => thing.player !== undefined && movesOf(thing).every(isByKey);
  return triedSince.size < 2 && things.filter(isMover).every(isDriven);
}

function findStandstill(recording: Recording, things: Thing[]): number | undefined {
  const lasts = (from: number) => recording.seconds(from, recording.last) >= STANDSTILL_SECONDS;
  const halt = findHalt(recording, things, recording.last);
  const player = things.findLast((thing) => thing.player === 0);
  // A player that walks out of the window has ended the game only if the game has something to say about that.
  const isRemarkedOn = ({ last }: Thing) =>
    newWords(recording.scene(last), recording.scene(recording.later(last, LOOK_BACK_SECONDS))).length > 0;
  const isRemoved = player && lasts(player.last) && (!wentOut(recording, player) || isRemarkedOn(player));
  if (halt !== undefined && lasts(halt) && !onlyRests(recording, things, halt))
    return Math.min(halt, isRemoved ? player.last : halt) + 1;
  return isRemoved ? player.last + 1 : undefined;
}

/** A game in which things only pop up, or a clock only counts, has ended when it stops doing so and says something new. */
function findLastWords(recording: Recording): number | undefined {
  if (recording.inputs.length > 0 || recording.things.some(isMover)) return undefined;
  const changes = recording.scenes.flatMap(({ actors, texts }, at) => {
    const before = recording.scene(at - 1);
    return actors === before.actors && texts === before.texts ? [] : at;
  });
  const last = changes.at(-1) ?? 0;
  if (changes.length < 3 || recording.seconds(last, recording.last) < STANDSTILL_SECONDS) return undefined;
  return newWords(recording.scene(recording.later(last, -1)), recording.scene(last)).length > 0 ? last : undefined;
}

/** The moment after the last of the things that go by themselves flew out of the window, if the game made nothing of that. */
function findEmptying(recording: Recording, things: Thing[], until: number): number | undefined {
  const movers = things.filter((thing) => thing.first <= until && isMover(thing));
  const free = movers.filter(({ player }) => player === undefined);
  // Shots at an empty sky tell nothing of the game's end.
  const isFired = ({ first }: Thing) => recording.inputs.some((input) => followsInput(first, input));
  const watched = [free.filter((thing) => !isFired(thing)), free].find(({ length }) => length > 0) ?? movers;
  const at = Math.max(...watched.map((thing) => lastMoveOf(thing, until))) + 1;
  const lastMovers = watched.filter((thing) => lastMoveOf(thing, at) >= at - 2);
  // A game may stop drawing a thing with the step that takes it out, which `wentOut` can't predict if it is a new row.
  const sticksOut = ({ box }: Place) => !encloses(grow(recording.scene(at).window.view, shorterSideOf(box) / 4), box);
  const hasLeft = (thing: Thing) =>
    wentOut(recording, thing) || (thing.last < recording.last && sticksOut(placeAt(thing, at)));
  if (lastMovers.length === 0 || !lastMovers.every(hasLeft)) return undefined;
  const [before, last] = [recording.scene(at - 2), recording.scene(recording.last)];
  const player = recording.shown[recording.last]?.find((thing) => thing.player === 0);
  const later = recording.later(at, LOOK_BACK_SECONDS);
  const isDeaf =
    player !== undefined &&
    isMover(player) &&
    placeAt(player, recording.last).at < later &&
    recording.inputs.filter((input) => input.at > later).length >= 2;
  // The game reacted if it ignored later keys, wrote new words, changed state, or added or removed a thing.
  const isAnswered =
    isDeaf ||
    newWords(before, last).length > 0 ||
    before.program.state !== last.program.state ||
    recording.things.some(
      (thing) =>
        (thing.first >= at - 1 && !(isFired(thing) && isMover(thing))) ||
        (thing.places.length === 1 && Math.abs(thing.last - at) < 9),
    );
  return isAnswered ? undefined : at;
}

/** The first end of a game in a recording. Signs before the moment `from` are known not to be there. */
export function findPlayEnd(recording: Recording, roles: Role[], from = 0): PlayEnd | undefined {
  const things = recording.things.filter((thing) => roles.some((role) => role.includes(thing, recording)));
  const isOver = !canPlayOn(recording.scene(recording.last));
  const exitSign = hasFailed(recording.scene(recording.last)) ? "crash" : "exit";
  const signs: [PlayEnd["sign"], number | undefined][] = [
    ["words", findEndWords(recording, from)],
    ["restart", findRestart(recording, roles, things, from)],
    [exitSign, isOver ? recording.scenes.findIndex((scene) => !canPlayOn(scene)) : undefined],
    ["standstill", isOver ? undefined : (findStandstill(recording, things) ?? findLastWords(recording))],
  ];
  const [first] = signs.flatMap(([sign, at]) => (at === undefined ? [] : { sign, at })).sort((a, b) => a.at - b.at);
  const emptiedAt = first?.sign === "standstill" ? findEmptying(recording, things, first.at) : undefined;
  if (emptiedAt !== undefined) return { at: emptiedAt, sign: "emptied" };
  if (!first || first.sign === "standstill") return first;
  // An end screen or a restart often follows a halt, and then the game ended when it halted.
  const halt = findHalt(recording, things, first.at - 1);
  const wasHalted = halt !== undefined && first.at - halt > 2 && recording.seconds(halt, first.at) > LOOK_BACK_SECONDS;
  if (!wasHalted) return first;
  const saidSomething = newWords(recording.scene(halt), recording.scene(first.at - 1)).length > 0;
  return { at: halt + 1, sign: first.sign === "crash" && saidSomething ? "words" : first.sign };
}
