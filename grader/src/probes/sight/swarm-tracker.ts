import type { Scene } from "../../scene/index.ts";
import { median, minBy, sum } from "../statistics.ts";
import type { Axes } from "./axes.ts";
import { type Body, bodyOfActor } from "./bodies.ts";

/** One change of place. Its time runs from the change before, so it doesn't matter how often we looked. */
export interface PassStep {
  scene: Scene;
  /** Across, with its sign. */
  px: number;
  ms: number;
  frames: number;
}

/** One body's way across, as an eye would follow it. An actor that is used again begins a new pass. */
export interface Pass {
  first: Body;
  began: Scene;
  body: Body;
  /** Where it last changed place. */
  moved: Scene;
  /** Across, in the latest change of place; 0 before the first. */
  step: number;
  strides: PassStep[];
}

/** Bodies that have gone this far out of sight are of no more interest. */
const OUT_OF_SIGHT_PX = 120;
const MAX_SWERVE_PX = 5;
const MAX_RELINKS = 10_000;

/** Follows everything that drives across the player's way. */
export class SwarmTracker {
  /** Every pass that has moved, oldest first. */
  readonly passes: Pass[] = [];
  /** The last scene in which any pass moved. */
  lastMotion: Scene | undefined;
  private current = new Map<number, Pass>();
  private last: Scene | undefined;

  constructor(readonly axes: Axes) {}

  /** The passes of the latest scene that have moved. */
  get driving(): Pass[] {
    return [...this.current.values()].filter((pass) => pass.step !== 0);
  }

  /** All passes of the latest scene, including those that stand still. */
  get present(): Pass[] {
    return [...this.current.values()];
  }

  see(scene: Scene, playerId?: number): void {
    if (scene.actors === this.last?.actors) return;
    this.last = scene;
    const actors = scene.actors.filter(({ visible, id }) => visible && id !== playerId);
    const loose = this.current;
    this.current = new Map();
    const unplaced: Body[] = [];
    for (const body of actors.map((actor) => bodyOfActor(actor, this.axes))) {
      const pass = loose.get(body.item.id);
      if (pass && this.continues(pass, body)) {
        loose.delete(body.item.id);
        this.extend(pass, body, scene);
      } else unplaced.push(body);
    }
    // Some games draw each frame's cars with whichever turtles are free.
    const relink = unplaced.length * loose.size <= MAX_RELINKS;
    for (const body of unplaced) {
      const inLane = relink ? [...loose.values()].filter((pass) => this.resumes(pass, body)) : [];
      const pass = minBy(inLane, (other) => Math.abs(other.body.across + other.step - body.across));
      if (pass) loose.delete(pass.body.item.id);
      this.extend(pass ?? { first: body, began: scene, body, moved: scene, step: 0, strides: [] }, body, scene);
    }
  }

  /** Whether it has left for good. */
  isGone({ body, step }: Pass): boolean {
    return step < 0 ? body.across < -OUT_OF_SIGHT_PX : step > 0 && body.across > this.axes.breadth + OUT_OF_SIGHT_PX;
  }

  private continues(pass: Pass, body: Body): boolean {
    const step = body.across - pass.body.across;
    const swerve = Math.abs(body.along - pass.body.along);
    if (swerve > Math.min(Math.abs(step), MAX_SWERVE_PX) + 0.01) return false;
    return step * pass.step >= 0 && Math.abs(step) < this.axes.breadth / 3;
  }

  private resumes(pass: Pass, body: Body): boolean {
    const step = Math.abs(body.across - pass.body.across);
    const alike = Math.abs(body.along - pass.body.along) + Math.abs(body.half.across - pass.body.half.across) < 0.01;
    return alike && step <= Math.max(40, Math.abs(pass.step) * 3) && this.continues(pass, body);
  }

  private extend(pass: Pass, body: Body, scene: Scene): void {
    const px = body.across - pass.body.across;
    pass.body = body;
    this.current.set(body.item.id, pass);
    if (Math.abs(px) < 1e-6) return;
    this.lastMotion = scene;
    // The first change of place has no known beginning.
    if (pass.step === 0) this.passes.push(pass);
    else if (!this.isGone(pass)) {
      pass.strides.push({ scene, px, ms: scene.timeMs - pass.moved.timeMs, frames: scene.frame - pass.moved.frame });
    }
    pass.step = px;
    pass.moved = scene;
  }
}

/** Leaves out the strides that took far longer, or went much farther, than the median. */
export function steadyStrides(strides: readonly PassStep[]): PassStep[] {
  const ms = median(strides.map((stride) => stride.ms));
  const px = median(strides.map((stride) => Math.abs(stride.px)));
  return strides.filter((stride) => stride.ms <= Math.max(ms * 2.5, 1) && Math.abs(stride.px) <= px * 4);
}

/** Its latest speed in pixels a frame, with its sign, or nothing while that is unknown. */
export function findVelocity({ strides }: Pass): number | undefined {
  const recent = steadyStrides(strides.slice(-6));
  const frames = sum(recent.map((stride) => stride.frames));
  return frames > 0 ? sum(recent.map((stride) => stride.px)) / frames : undefined;
}
