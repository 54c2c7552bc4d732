import {
  type Actor,
  type Box,
  contains,
  distance,
  grow,
  headingTowards,
  heightOf,
  type Scene,
} from "../../scene/index.ts";
import { median } from "../statistics.ts";
import { shorterSideOf } from "./space.ts";
import { findSuccessor } from "./successor.ts";

/** An actor at a place where it has just arrived. */
export interface Spot {
  actor: Actor;
  scene: Scene;
}

export interface Stride {
  from: Spot;
  to: Spot;
  px: number;
  direction: number;
}

export interface Motion {
  stepPx: number;
  pxPerSecond: number;
  framesPerStep: number;
  /** Of its first step. */
  direction: number;
}

const TINY_PX = 1e-4;

/** One actor's way through a playthrough. Where the game replaces it with a new one of its kind, the track goes on there. */
export class Track {
  readonly strides: Stride[] = [];
  spot: Spot;
  /** It was hidden, removed or put far outside, and nothing has taken its place. */
  gone = false;
  /**
   * Set where the game may leave the actor on the screen and go on with a new one. A new player comes `at its start`. A
   * new ball comes `anywhere`, once the old one lies at a side.
   */
  newOneComes: "at its start" | "anywhere" | undefined;
  private readonly start: Actor;
  /** The actors of the last scene that showed it, and its place among them. */
  private company: readonly Actor[];
  private place = 0;

  constructor(actor: Actor, scene: Scene) {
    this.start = actor;
    this.spot = { actor, scene };
    this.company = scene.actors;
  }

  get actor(): Actor {
    return this.spot.actor;
  }

  /** The actor, unless it is gone. */
  get shown(): Actor | undefined {
    return this.gone ? undefined : this.actor;
  }

  /** Its latest stride that was no jump, for an actor whose steps are `stepPx` long. */
  findLastStep(stepPx: number): Stride | undefined {
    return this.strides.findLast((stride) => !isJump(stride, stepPx));
  }

  see(scene: Scene): void {
    const place = this.findPlace(scene);
    const actor = scene.actors[place];
    this.gone = actor === undefined;
    if (!actor) return;
    this.place = place;
    this.company = scene.actors;
    const [from, px] = [this.spot, distance(this.actor, actor)];
    this.spot = { actor, scene: px < TINY_PX ? from.scene : scene };
    if (px >= TINY_PX) this.strides.push({ from, to: this.spot, px, direction: headingTowards(from.actor, actor) });
  }

  /** The new one that play goes on with, although `actor` still shows. */
  private findNewOne(actor: Actor, actors: readonly Actor[], view: Box): Actor | undefined {
    if (!this.newOneComes) return undefined;
    const others = actors.filter((each) => each !== actor);
    if (this.newOneComes === "at its start") {
      const atStart = others.filter((each) => distance(each, this.start) <= heightOf(this.start.extent) * 2);
      return findSuccessor(actor, this.company, atStart);
    }
    const last = this.strides.at(-1);
    const liesAtSide = distance(actor, this.actor) < TINY_PX && !contains(grow(view, -shorterSideOf(view) / 8), actor);
    // The new one may have come with the old one's last step.
    return last && liesAtSide ? findSuccessor(actor, last.from.scene.actors, others) : undefined;
  }

  /** Where the actor, or the newcomer that replaces it, is among the scene's actors. It is -1 if neither is. */
  private findPlace({ actors, window: { view } }: Scene): number {
    const marginPx = shorterSideOf(view) / 4;
    const isParked = (actor: Actor): boolean =>
      distance(actor, this.actor) > marginPx && !contains(grow(view, marginPx), actor);
    const isThere = (actor: Actor): boolean => actor.visible && !isParked(actor);
    const place = findPlaceNear(actors, this.actor.id, this.place);
    const same = actors[place];
    if (same && isThere(same)) {
      const newOne = this.findNewOne(same, actors, view);
      return newOne ? actors.indexOf(newOne) : place;
    }
    const successor = findSuccessor(this.actor, this.company, actors.filter(isThere));
    return successor ? actors.indexOf(successor) : -1;
  }
}

/**
 * Actors are listed oldest first, so one moves up only by as many places as there were older ones that left. Looking
 * from its last place keeps the tracks of a crowded scene from each reading the whole list.
 */
function findPlaceNear(actors: readonly Actor[], id: number, lastPlace: number): number {
  for (let at = Math.min(lastPlace, actors.length - 1); at >= 0; at--) if (actors[at]?.id === id) return at;
  return actors.findIndex((actor) => actor.id === id);
}

export function trackThrough(actor: Actor, from: Scene, scenes: readonly Scene[]): Track {
  const track = new Track(actor, from);
  for (const scene of scenes) track.see(scene);
  return track;
}

/** How long a move may be, and still be one more step after one of `stepPx`. */
export const longestStepAfter = (stepPx: number, view: Box): number => stepPx * 2 + shorterSideOf(view) / 16;

export function isJump({ px, to }: Stride, stepPx: number): boolean {
  return px > longestStepAfter(stepPx, to.scene.window.view);
}

/** The strides up to the first jump. */
export function untilJump(strides: readonly Stride[]): Stride[] {
  const jump = strides.findIndex((stride, at) =>
    isJump(stride, strides[at - 1]?.px ?? shorterSideOf(stride.to.scene.window.view) / 8),
  );
  return strides.slice(0, jump < 0 ? undefined : jump);
}

/** How it moves at first, where it takes three steps or more. */
export function findMotion(strides: readonly Stride[]): Motion | undefined {
  const steps = untilJump(strides.slice(0, 24));
  if (steps.length < 3) return undefined;
  const later = steps.slice(1);
  const stepPx = median(later.map(({ px }) => px));
  const msPerStep = median(later.map(({ from, to }) => to.scene.timeMs - from.scene.timeMs));
  return {
    stepPx,
    pxPerSecond: (stepPx * 1000) / (msPerStep || 1),
    framesPerStep: Math.max(1, median(later.map(({ from, to }) => to.scene.frame - from.scene.frame))),
    direction: (steps[0] as Stride).direction,
  };
}
