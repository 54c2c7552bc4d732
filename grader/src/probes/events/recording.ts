import {
  type Actor,
  type Box,
  boxOf,
  distance,
  encloses,
  grow,
  headingTowards,
  middleOf,
  overlaps,
  type Point,
  type Scene,
  turnBetween,
} from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { findField } from "../sight/field.ts";
import { kindOf, lookOf, siteOfKind } from "../sight/kinds.ts";
import { depthOf, longerSideOf, nearestSide, SIDES, shorterSideOf, shownActors } from "../sight/space.ts";
import { findSuccessor } from "../sight/successor.ts";
import { minBy } from "../statistics.ts";

// A playthrough from its first scene of play, indexed for the detectors of events. A moment (`at`) is a position in
// `scenes`. Scenes are evenly spaced in frames, so velocities are in pixels a scene.

/** Where a thing's middle was, from the moment `at` until its next place. */
export interface Place extends Point {
  at: number;
  box: Box;
  /** It came here at once, by no ordinary step. */
  jumped: boolean;
}

/** One actor, from when it shows until it is no longer seen. */
export interface Thing {
  kind: string;
  /** As it first showed. */
  actor: Actor;
  /** As it last showed. */
  latest: Actor;
  first: number;
  last: number;
  places: Place[];
  /** The moments at which it came to look different. */
  changes: number[];
  /** Its index among the players, which are the things that respond to input. */
  player?: number;
}

/** The things that go by one name. Roles with the same `key` include the same things. */
export interface Role {
  key: string;
  /** Set where it is a thing that answers input. */
  player?: number;
  includes(thing: Thing, recording: Recording): boolean;
}

/** A key or a click, or a move of the pointer. It was given just after the scene `at`, and let go after `until`. */
export interface GivenInput {
  name: string;
  at: number;
  until: number;
  /** What was clicked on, and where. */
  target?: { thing: Thing; spot: Point };
}

/** The name of the input by which the grader puts a thing elsewhere. */
export const STAGING = "stage";

/** How a thing that answers input shows when play begins. */
export interface PlayerStart extends Point {
  kind: string;
  /** How far one press moves it at once, as from lane to lane. */
  stepPx?: number;
}

/** A jump is longer than this share of the field, and than this many of the thing's usual steps. */
const JUMP = { share: 0.1, steps: 3, restSeconds: 0.25 };
const LONGEST_OUTING = { scenes: 6, px: 100 };

/** A long step that the next one carries on is no jump. A throw in a small window begins with such a step. */
function beganRun(from: Point, over: Point, to: Point): boolean {
  const share = distance(over, to) / distance(from, over);
  return (
    share > 1 / 3 && share < 1.5 && Math.abs(turnBetween(headingTowards(from, over), headingTowards(over, to))) < 30
  );
}

/** The new thing that is the player. A game may give its player another picture in each playthrough. */
function findPlayerAt(start: PlayerStart, newcomers: Thing[]): Thing | undefined {
  const offPx = (thing: Thing): number => distance(placeAt(thing, thing.first), start);
  const isInItsPlace = (thing: Thing) => siteOfKind(thing.kind) === siteOfKind(start.kind) && offPx(thing) < 15;
  return minBy(
    newcomers.filter((thing) => thing.kind === start.kind || isInItsPlace(thing)),
    offPx,
  );
}

export class Recording {
  readonly scenes: Scene[] = [];
  readonly things: Thing[] = [];
  /** The things that show in each scene. */
  readonly shown: (readonly Thing[])[] = [];
  readonly inputs: GivenInput[] = [];
  field: Box;
  /** The scenes before this moment only repeat an earlier recording. */
  freshFrom = 0;
  private current = new Map<number, Thing>();
  private readonly latestById = new Map<number, Thing>();
  private players: { start: PlayerStart; thing?: Thing }[] = [];

  /**
   * `secondMs` is the game time that counts as a second, which is more in a game that runs in slow motion here.
   * `actorsOf` gives the actors to follow in each scene.
   */
  constructor(
    readonly game: Game,
    start: Scene,
    readonly secondMs = 1000,
    private readonly actorsOf: (scene: Scene) => readonly Actor[] = shownActors,
  ) {
    this.field = findField(start);
    this.add(start);
  }

  /** A move that is no longer than this is never taken for a jump. */
  get longestStepPx(): number {
    return shorterSideOf(this.field) * JUMP.share;
  }

  get last(): number {
    return this.scenes.length - 1;
  }

  scene(at: number): Scene {
    return this.scenes[Math.max(0, Math.min(at, this.last))] as Scene;
  }

  seconds(from: number, to: number): number {
    return (this.scene(to).timeMs - this.scene(from).timeMs) / this.secondMs;
  }

  /** The first moment that is at least so long after `at`, or else the last. Before `at`, for a time below 0. */
  later(at: number, seconds: number): number {
    let moment = at;
    if (seconds < 0) while (moment > 0 && this.seconds(at, moment) > seconds) moment--;
    else while (moment < this.last && this.seconds(at, moment) < seconds) moment++;
    return moment;
  }

  thingsOf(role: Role): Thing[] {
    return this.things.filter((thing) => role.includes(thing, this));
  }

  shownOf(role: Role, at: number): Thing[] {
    return (this.shown[at] ?? []).filter((thing) => role.includes(thing, this));
  }

  add(scene: Scene): void {
    const at = this.scenes.push(scene) - 1;
    const earlier = this.shown[at - 1] ?? [];
    if (scene.actors !== this.scenes[at - 1]?.actors) {
      const things = this.actorsOf(scene).map((actor) => this.follow(actor, at));
      const isSameCast = things.length === earlier.length && things.every((thing, index) => thing === earlier[index]);
      if (!isSameCast) this.current = new Map(things.map((thing) => [thing.actor.id, thing]));
      this.shown.push(isSameCast ? earlier : things);
    } else {
      for (const thing of earlier) thing.last = at;
      this.shown.push(earlier);
    }
    this.findPlayers(at);
  }

  /** Marks the things that answer input, in the scenes so far and in those to come. */
  followPlayers(starts: PlayerStart[]): void {
    this.players = starts.map((start) => ({ start }));
    for (let at = 0; at <= this.last; at++) this.findPlayers(at);
    // If a player starts inside a border or a strip of ground, that is no wall: extend the field to the window's edge.
    const { view } = this.scene(0).window;
    for (const side of SIDES) {
      if (starts.some((start) => depthOf(start, side, this.field) < 0))
        this.field = { ...this.field, [side]: view[side] };
    }
  }

  /** Finds each player when it first shows, and its successor when it is gone. */
  private findPlayers(at: number): void {
    for (const [index, player] of this.players.entries()) {
      const { start, thing } = player;
      if (thing && thing.last >= at) continue;
      const newcomers = this.shown[at]?.filter((other) => other.first === at && other.player === undefined) ?? [];
      if (newcomers.length === 0) continue;
      const found = thing ? this.findSuccessorOf(thing, newcomers) : findPlayerAt(start, newcomers);
      if (!found) continue;
      found.player = index;
      player.thing = found;
    }
  }

  private findSuccessorOf({ latest, last }: Thing, newcomers: Thing[]): Thing | undefined {
    const actorsOf = (things: readonly Thing[] = []): Actor[] => things.map(({ actor }) => actor);
    const successor = findSuccessor(latest, actorsOf(this.shown[last]), actorsOf(newcomers));
    return newcomers.find(({ actor }) => actor === successor);
  }

  /** Some games turn a thing back only once it is wholly out of the window. It is then still the same thing. */
  private findReturning(actor: Actor, at: number): Thing | undefined {
    const thing = this.latestById.get(actor.id);
    const [before, last] = thing?.places.slice(-2) ?? [];
    const { view } = this.scene(at).window;
    if (!thing || !before || !last) return undefined;
    const stridePx = distance(before, last) / (last.at - before.at);
    // A small, quick thing goes from wholly inside to wholly outside in one stride.
    const isAtSide = (box: Box): boolean => !encloses(grow(view, last.jumped ? 0 : -stridePx), box);
    if (!isAtSide(last.box)) return undefined;
    const scenesOut = at - thing.last;
    if (scenesOut <= LONGEST_OUTING.scenes && overlaps(last.box, boxOf(actor))) return thing;
    // A thing that left at an angle comes back further along the same side.
    const wayPx = stridePx * (scenesOut + 1);
    const isAtSameSide = isAtSide(boxOf(actor)) && nearestSide(actor, view) === nearestSide(last, view);
    return isAtSameSide && wayPx <= LONGEST_OUTING.px && distance(last, actor) <= wayPx ? thing : undefined;
  }

  private follow(actor: Actor, at: number): Thing {
    const thing = this.current.get(actor.id) ?? this.findReturning(actor, at);
    if (thing) thing.last = at;
    if (thing?.latest === actor) return thing;
    const box = boxOf(actor);
    const { x, y } = middleOf(box);
    const place = { x, y, at, box, jumped: false };
    if (!thing) {
      const born = { kind: kindOf(actor), actor, latest: actor, first: at, last: at, places: [place], changes: [] };
      this.things.push(born);
      this.latestById.set(actor.id, born);
      return born;
    }
    const was = thing.latest;
    const mayDiffer = was.extent !== actor.extent || was.color !== actor.color || was.shape !== actor.shape;
    if (mayDiffer && lookOf(was) !== lookOf(actor)) thing.changes.push(at);
    thing.latest = actor;
    const before = thing.places.at(-2);
    const previous = thing.places.at(-1) as Place;
    const stepPx = distance(previous, place);
    if (stepPx === 0 && previous.box.left === box.left && previous.box.top === box.top) return thing;
    if (before && previous.jumped && previous.at === at - 1) previous.jumped = !beganRun(before, previous, place);
    const usualPx = before && !previous.jumped ? distance(before, previous) : Math.min(longerSideOf(box), 60) / 2;
    const hasReturned = !this.current.has(actor.id);
    // A thing that rests between moves of varying length is being repositioned, so it has no usual step.
    const isHop =
      before !== undefined &&
      !previous.jumped &&
      this.seconds(previous.at, at) >= JUMP.restSeconds &&
      Math.abs(stepPx - usualPx) > usualPx / 4;
    const isOwnStep = Math.abs(stepPx - (this.players[thing.player ?? -1]?.start.stepPx ?? Number.NaN)) < 1;
    const isLong = stepPx > this.longestStepPx && !hasReturned && !isOwnStep;
    place.jumped = isLong && (stepPx > usualPx * JUMP.steps || isHop);
    thing.places.push(place);
    return thing;
  }
}

/** The position in `places` of where the thing is at a moment. */
export function placeIndexAt({ places }: Thing, at: number): number {
  let low = 0;
  let high = places.length - 1;
  // Most questions are about the present, or about a thing that stands still.
  if ((places[high] as Place).at <= at) return high;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((places[middle] as Place).at <= at) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Before a thing shows this is its first place, and after it is gone its last. */
export function placeAt(thing: Thing, at: number): Place {
  return thing.places[placeIndexAt(thing, at)] as Place;
}

/** Whether the grader put a thing elsewhere just before a moment. */
export function isStagedAt({ inputs }: Recording, at: number): boolean {
  return inputs.some((input) => input.name === STAGING && input.at === at - 1);
}

/** Whether any thing or text changes once the first scenes have settled. */
export function changesByItself({ scenes }: Recording): boolean {
  const [settled, ...later] = scenes.slice(2);
  return later.some(({ actors, texts }) => actors !== settled?.actors || texts !== settled.texts);
}
