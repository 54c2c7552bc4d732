import { type Actor, contains, distance, grow, headingTowards, type Scene } from "../../scene/index.ts";
import { median } from "../statistics.ts";
import { isSameKind } from "./kinds.ts";
import { shorterSideOf } from "./space.ts";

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
  private others = new Set<number>();

  constructor(actor: Actor, scene: Scene) {
    this.spot = { actor, scene };
    this.others = new Set(scene.actors.map(({ id }) => id));
  }

  get actor(): Actor {
    return this.spot.actor;
  }

  see(scene: Scene): void {
    const { view } = scene.window;
    const isParked = (actor: Actor): boolean =>
      !contains(grow(view, shorterSideOf(view) / 4), actor) && distance(actor, this.actor) > shorterSideOf(view) / 4;
    const isThere = (actor: Actor): boolean => actor.visible && !isParked(actor);
    const actor =
      scene.actors.find((each) => each.id === this.actor.id && isThere(each)) ??
      scene.actors.find((each) => !this.others.has(each.id) && isSameKind(each, this.actor) && isThere(each));
    this.gone = actor === undefined;
    if (!actor) return;
    if (scene.actors.at(-1)?.id !== this.spot.scene.actors.at(-1)?.id) {
      for (const { id } of scene.actors) this.others.add(id);
    }
    const [from, px] = [this.spot, distance(this.actor, actor)];
    this.spot = { actor, scene: px < TINY_PX ? from.scene : scene };
    if (px >= TINY_PX) this.strides.push({ from, to: this.spot, px, direction: headingTowards(from.actor, actor) });
  }
}

export function trackThrough(actor: Actor, from: Scene, scenes: readonly Scene[]): Track {
  const track = new Track(actor, from);
  for (const scene of scenes) track.see(scene);
  return track;
}

/** A move too long to be one more step after one of `stepPx`. */
export function isJump({ px, to }: Stride, stepPx: number): boolean {
  return px > stepPx * 2 + shorterSideOf(to.scene.window.view) / 16;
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
