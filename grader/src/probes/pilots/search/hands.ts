import { distance, type Point } from "../../../scene/index.ts";
import { norm, STILL, velocityAt } from "../../events/motion.ts";
import type { Thing } from "../../events/recording.ts";
import { clamp } from "../../statistics.ts";
import type { Controller, Pressable } from "./controller.ts";
import type { Control } from "./controls.ts";
import type { PlayerModel } from "./planner.ts";

const MOST_TAPS = 3;
const LONGEST_PULL_PX = 120;
/** How long the pointer rests after a move, and where it hardly moved. */
const POINTER_SECONDS = { moving: 0.05, resting: 0.2 };

/** Turns a pilot's choices into presses and moves of the pointer, and remembers what is held down. */
export class Hands {
  private held: Pressable | undefined;
  private pointer: Point | undefined;
  private lastThrow: { control: Control & { does: "throw" }; at: number; base: Point } | undefined;

  /** `stepScenes` is the shortest time from one choice to the next. */
  constructor(
    private readonly controller: Controller,
    readonly stepScenes: number,
  ) {}

  /** The player's latest jump, and how many scenes ago it began. */
  get flight(): PlayerModel["flight"] {
    return this.lastThrow && { ...this.lastThrow, age: this.controller.now - this.lastThrow.at };
  }

  release(): void {
    if (this.held) this.controller.up(this.held);
    this.held = undefined;
  }

  /** Presses a button for one scene, with the next message to the game. */
  tap(button: Pressable): void {
    this.release();
    this.controller.down(button);
    this.controller.wait(1);
    this.controller.up(button);
  }

  /**
   * Uses a control, or none, for some steps. With `hurryPx`, a key that moves by steps is tapped faster to go that far.
   */
  async give(control: Control | undefined, thing: Thing, steps = 1, hurryPx = 0): Promise<void> {
    const { controller, stepScenes } = this;
    if (this.held !== control?.button) this.release();
    if (!control) return controller.run(stepScenes * steps);
    if (control.does === "throw") {
      const base = control.adds ? velocityAt(thing, controller.now) : STILL;
      // The click was measured at this spot, and elsewhere it may miss the game. Going there is no move of the player's.
      if ("click" in control.button) controller.append({ step: { do: "pointer", ...control.button.click } });
      this.lastThrow = { control, at: controller.now, base };
    }
    if (control.does === "glide" || (control.does === "throw" && control.lifts)) {
      if (!this.held) controller.down(control.button);
      this.held = control.button;
      return controller.run(stepScenes * steps);
    }
    const taps = control.does === "step" ? this.tapsFor(hurryPx / steps, norm(control.by)) : 1;
    const hold = control.does === "throw" && control.onRelease ? 0 : clamp(stepScenes - 1, 1, 2);
    for (let step = 0; step < steps; step++) {
      for (let tap = 1; tap < taps; tap++) {
        controller.down(control.button);
        controller.up(control.button);
      }
      controller.down(control.button);
      controller.wait(hold);
      controller.up(control.button);
      controller.wait(stepScenes - hold);
    }
    await controller.run(0);
  }

  /** So many steps at once that they would look like a jump are never taken. */
  private tapsFor(wantedPx: number, stepPx: number): number {
    const most = Math.floor(this.controller.recording.longestStepPx / stepPx);
    return clamp(Math.min(Math.round(wantedPx / stepPx), most), 1, MOST_TAPS);
  }

  /** Leads a player that follows the pointer from its place towards an aim. */
  async pointAt(aim: Partial<Point>, place: Point): Promise<void> {
    const { controller } = this;
    const { view } = controller.recording.scene(0).window;
    // The player's corner may follow the pointer, not its middle, so move the pointer by the player's error.
    const from = this.pointer ?? place;
    const pulled = (axis: "x" | "y") =>
      from[axis] + clamp((aim[axis] ?? place[axis]) - place[axis], -LONGEST_PULL_PX, LONGEST_PULL_PX) * 0.8;
    this.pointer = {
      x: clamp(pulled("x"), view.left, view.right - 1),
      y: clamp(pulled("y"), view.bottom + 1, view.top),
    };
    controller.point(this.pointer);
    const seconds = distance(from, this.pointer) < 4 ? POINTER_SECONDS.resting : POINTER_SECONDS.moving;
    await controller.run(controller.scenesIn(seconds, 2));
  }
}
