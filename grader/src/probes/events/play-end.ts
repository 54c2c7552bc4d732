import { contains, distance, type Scene } from "../../scene/index.ts";
import { type Counter, readAgain, readCounters } from "../sight/counters.ts";
import { shorterSideOf } from "../sight/space.ts";
import { newTexts, newWords } from "../sight/texts.ts";
import { canPlayOn, LONGEST_PAUSE, saysGameOver, saysLost, saysResult } from "./game-end.ts";
import { isMover, movesOf, norm, strideAt, wentOut } from "./motion.ts";
import { placeAt, placeIndexAt, type Recording, type Role, STAGING, type Thing } from "./recording.ts";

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
const LEAST_CROWD = 6;
const SCORE_CAPTION = /^(your)?(score|points)$/;
const CLOCK_CAPTION = /time|fps/;

const lastMoveOf = (thing: Thing, until: number): number => (thing.first > until ? 0 : placeAt(thing, until).at);

/** Words that are drawn as a picture are known by its file's name. */
const END_PICTURE = /game[\W_]*over/i;

function showsEndPicture({ actors, shapes, window }: Scene): boolean {
  return (
    actors.some(
      (actor) => actor.image && actor.visible && END_PICTURE.test(actor.shape) && contains(window.view, actor),
    ) || shapes.some(({ name }) => name !== undefined && END_PICTURE.test(name))
  );
}

function findEndWords(recording: Recording, from: number): number | undefined {
  for (let at = Math.max(1, from); at <= recording.last; at++) {
    const [before, now] = [recording.scene(at - 1), recording.scene(at)];
    const hasNewPaint = recording.shown[at] !== recording.shown[at - 1] || now.shapes !== before.shapes;
    if (hasNewPaint && showsEndPicture(now) && !showsEndPicture(before)) return at;
    if (now.texts === before.texts || newTexts(before, now).length === 0) continue;
    if (saysGameOver(before, now) || saysResult(before, now)) return at;
    if (saysLost(before, now) && !lostOneLife(recording.scene(at - 3), recording.scene(at + 3))) return at;
  }
  return undefined;
}

/** A number that is one less than it was, and not yet 0, tells of a lost life in a game that goes on. */
function lostOneLife(before: Scene, after: Scene): boolean {
  return readCounters(before).some(
    (counter) =>
      counter.value > 1 &&
      readAgain(counter, after)?.value === counter.value - 1 &&
      !SCORE_CAPTION.test(counter.caption) &&
      !CLOCK_CAPTION.test(counter.caption),
  );
}

/** Whether all that was going by itself was taken away or put back at once, in the midst of the field. */
function isSwept(recording: Recording, things: Thing[], at: number): boolean {
  const free = things.filter(
    (thing) => thing.player === undefined && thing.first < at && thing.last >= at - 1 && isMover(thing),
  );
  const isTaken = (thing: Thing) =>
    thing.last <= at + 1 || thing.places.some((place) => place.jumped && Math.abs(place.at - at) <= 1);
  return free.length > 0 && free.every(isTaken) && free.some((thing) => !wentOut(recording, thing));
}

/** Whether the window is as it was when play began, having been unlike that just before. */
function restartsAt(recording: Recording, roles: Role[], things: Thing[], at: number): boolean {
  const [before, after] = [at - 1, Math.min(at + 2, recording.last)];
  const counts = (moment: number) => roles.map((role) => recording.shownOf(role, moment).length);
  const [atStart, were, are] = [counts(0), counts(before), counts(after)];
  // What was there in numbers at the start, as a wall is, must be whole again.
  if (atStart.some((count, index) => count >= LEAST_CROWD && are[index] !== count)) return false;

  const playerAt = (moment: number) => recording.shown[moment]?.find(({ player }) => player === 0);
  const [first, was, is] = [playerAt(0), playerAt(before), playerAt(after)];
  const span = shorterSideOf(recording.field);
  const isBack = !first || (is !== undefined && distance(placeAt(is, after), placeAt(first, 0)) < span * 0.4);
  if (!isBack) return false;
  const hopPx = was && is ? distance(placeAt(was, before), placeAt(is, at)) : span;
  const wasPressed = recording.inputs.some((input) => input.at < at && input.until >= at - 3);
  const isUsualStep =
    wasPressed && was !== undefined && movesOf(was, 0, before, true).some((move) => Math.abs(norm(move) - hopPx) < 2);
  const wasPointed =
    recording.inputs.some((input) => input.name === "pointer" && Math.abs(input.at - at) <= 2) &&
    !was?.places.every(({ x }) => x === was.places[0]?.x);
  const hasHopped =
    first !== undefined && !isUsualStep && !wasPointed && hopPx > (was ? strideAt(was, before) : 0) * 2 + 12;
  const isEmptied = were.some((count, index) => count >= 2 && atStart[index] === 0 && are[index] === 0);
  const hasSwept = isSwept(recording, things, at) && (hasHopped || isEmptied);

  const [start, earlier, later] = [recording.scene(0), recording.scene(before), recording.scene(after)];
  const initialOf = (counter: Counter) => readAgain(counter, start)?.value ?? 0;
  const isReset = readCounters(earlier).some(
    (counter) =>
      counter.value !== initialOf(counter) &&
      readAgain(counter, later)?.value === initialOf(counter) &&
      !CLOCK_CAPTION.test(counter.caption),
  );
  const keepsScore = readCounters(later).some(
    (counter) => SCORE_CAPTION.test(counter.caption) && counter.value > initialOf(counter),
  );
  if (keepsScore || lostOneLife(earlier, later)) return false;
  return (hasHopped && hopPx > span * 0.1) || hasSwept || isReset;
}

/** The moments at which a thing was put elsewhere or taken away in mid-flight. Only then can a game have restarted. */
function upheavals(recording: Recording, things: Thing[], from: number): number[] {
  const moments = things
    .filter(({ last }) => last >= from - 1)
    .flatMap((thing) => [
      ...thing.places.slice(placeIndexAt(thing, from)).flatMap(({ at, jumped }) => (jumped ? at : [])),
      ...(thing.player !== undefined && thing.first > 0 ? [thing.first] : []),
      ...(thing.last < recording.last && isMover(thing) && !wentOut(recording, thing) ? [thing.last + 1] : []),
    ]);
  const isStaged = (at: number) => recording.inputs.some((input) => input.name === STAGING && input.at === at - 1);
  return [...new Set(moments)].filter((at) => at >= Math.max(3, from) && !isStaged(at)).sort((a, b) => a - b);
}

/** Since when, up to `until`, none of the things that go by themselves has moved. A player's own things don't count. */
export function findHalt(recording: Recording, things: Thing[], until: number): number | undefined {
  const movers = things.filter((thing) => thing.first <= until && isMover(thing));
  const free = movers.filter(({ player }) => player === undefined);
  const lastMove = (list: Thing[]) => Math.max(...list.map((thing) => lastMoveOf(thing, until)));
  const freeHalt = lastMove(free);
  const wereCaught = free.some(
    (thing) =>
      thing.last >= freeHalt &&
      lastMoveOf(thing, until) >= freeHalt - 1 &&
      !wentOut(recording, thing) &&
      (thing.last >= until || movers.every(({ last }) => last < until)),
  );
  if (wereCaught) return freeHalt;
  return movers.length > 0 ? lastMove(movers) : undefined;
}

function findStandstill(recording: Recording, things: Thing[]): number | undefined {
  const lasts = (from: number) => recording.seconds(from, recording.last) >= STANDSTILL_SECONDS;
  const halt = findHalt(recording, things, recording.last);
  const player = things.findLast((thing) => thing.player === 0);
  const isRemoved = player && lasts(player.last) && !wentOut(recording, player);
  if (halt !== undefined && lasts(halt)) return Math.min(halt, isRemoved ? player.last : halt) + 1;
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

function isOnlyEmptied(recording: Recording, things: Thing[], at: number): boolean {
  const [before, last] = [recording.scene(at - 2), recording.scene(recording.last)];
  const lastMovers = things.filter((thing) => isMover(thing) && lastMoveOf(thing, at) >= at - 2);
  const isAnswered =
    newWords(before, last).length > 0 ||
    before.program.state !== last.program.state ||
    recording.things.some(
      (thing) => thing.first >= at - 1 || (thing.places.length === 1 && Math.abs(thing.last - at) < 9),
    );
  return !isAnswered && lastMovers.length > 0 && lastMovers.every((thing) => wentOut(recording, thing));
}

/** The first end of a game in a recording. Signs before the moment `from` are known not to be there. */
export function findPlayEnd(recording: Recording, roles: Role[], from = 0): PlayEnd | undefined {
  const things = recording.things.filter((thing) => roles.some((role) => role.includes(thing, recording)));
  const { program } = recording.scene(recording.last);
  const isOver = !canPlayOn(recording.scene(recording.last));
  const exitSign = program.state === "crashed" || program.state === "stopped" ? "crash" : "exit";
  const signs: [PlayEnd["sign"], number | undefined][] = [
    ["words", findEndWords(recording, from)],
    ["restart", upheavals(recording, things, from).find((at) => restartsAt(recording, roles, things, at))],
    [exitSign, isOver ? recording.scenes.findIndex((scene) => !canPlayOn(scene)) : undefined],
    ["standstill", isOver ? undefined : (findStandstill(recording, things) ?? findLastWords(recording))],
  ];
  const [first] = signs.flatMap(([sign, at]) => (at === undefined ? [] : { sign, at })).sort((a, b) => a.at - b.at);
  if (first?.sign === "standstill" && isOnlyEmptied(recording, things, first.at)) return { ...first, sign: "emptied" };
  if (!first || first.sign === "standstill") return first;
  // An end screen or a restart often follows a halt, and then the game ended when it halted.
  const halt = findHalt(recording, things, first.at - 1);
  const wasHalted = halt !== undefined && first.at - halt > 2 && recording.seconds(halt, first.at) > LOOK_BACK_SECONDS;
  if (!wasHalted) return first;
  const saidSomething = newWords(recording.scene(halt), recording.scene(first.at - 1)).length > 0;
  return { at: halt + 1, sign: first.sign === "crash" && saidSomething ? "words" : first.sign };
}
