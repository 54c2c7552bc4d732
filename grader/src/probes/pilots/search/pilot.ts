import type { Side } from "../../../rubric/checks/settings.ts";
import {
  contains,
  distance,
  headingTowards,
  heightOf,
  type Point,
  turnBetween,
  widthOf,
} from "../../../scene/index.ts";
import { norm, roomTo, STILL, UNIT, velocityAt } from "../../events/motion.ts";
import { placeAt, type Role, type Thing } from "../../events/recording.ts";
import { SIDES } from "../../sight/space.ts";
import { clamp, minBy } from "../../statistics.ts";
import { aimToAvoid, aimToMeet, aimToShoot, type Reach } from "./aims.ts";
import type { Controller, Pressable } from "./controller.ts";
import type { Control, Weapon } from "./controls.ts";
import { type Forecast, forecast } from "./forecast.ts";
import { Hands } from "./hands.ts";
import { isPlatform, walksAndJumps, withLedges } from "./ledges.ts";
import { forecastHazards, lookAhead, reachOf, type Situation } from "./look-ahead.ts";
import type { Measured } from "./measure.ts";
import { Patience } from "./patience.ts";
import { physicsOf } from "./physics.ts";
import { type Physics, rotated } from "./planner.ts";
import { headingAt } from "./twins.ts";
import { findWalking, Wayfinder } from "./wayfinder.ts";

/** What the player is after. It keeps clear of everything else. */
export type Tactic =
  /**
   * `seek` is `meet` by a way around walls. `coil` meets the target until that has made the player long, and then turns
   * in a tight circle.
   */
  | { do: "meet" | "seek" | "coil" | "shoot" | "click"; target: Role }
  | { do: "push"; side: Side }
  /** `fire` is `avoid` with shots at nothing, and `explore` is `avoid` with any button now and then. */
  | { do: "avoid" | "fire" | "explore" | "random" | "wait" };

const PARTS_TO_COIL = 5;
const WALL_MARGIN_PX = 30;
const STEP_SECONDS = 0.05;
/** Each look is a message to the game, so the player keeps to a plan for up to this long before it looks again. */
const UNWATCHED_SECONDS = { clear: 0.3, crowded: 0.2, waiting: 0.5 };

/** Steers one player by a tactic, a few short steps at a time. */
export class Pilot {
  /** Until this moment, some of its choices are left to chance. */
  recklessUntil = 0;
  /** Until this moment a `push` only avoids hazards, so that each try reaches the side at a different time. */
  pushFrom = 0;
  private readonly physics: Physics | undefined;
  private readonly hands: Hands;
  private readonly wayfinder: Wayfinder | undefined;
  private readonly patience: Patience;
  private nextShot = 0;
  private whim = { until: 0, offset: 0, choice: 0 };

  constructor(
    private readonly controller: Controller,
    private readonly measured: Measured,
    private readonly tactic: Tactic,
    private readonly hazards: Role[],
    private readonly player: number,
  ) {
    this.physics = physicsOf(measured, player);
    this.patience = new Patience(controller);
    if (tactic.do === "seek") {
      const walking = findWalking(measured, player);
      this.wayfinder = walking && new Wayfinder(controller, walking, tactic.target, hazards);
    }
    const isThrown = this.physics?.controls.some(({ does }) => does === "throw");
    this.hands = new Hands(controller, controller.scenesIn(STEP_SECONDS, isThrown ? 2 : 1));
  }

  private get weapon(): Weapon | undefined {
    const { weapons } = this.measured;
    return weapons.find(({ player }) => player === this.player) ?? weapons[0];
  }

  release(): void {
    this.hands.release();
  }

  async step(): Promise<void> {
    const { controller, tactic, physics } = this;
    const { recording, now } = controller;
    if (now >= this.whim.until) {
      const until = now + controller.scenesIn(tactic.do === "random" ? 0.1 + controller.random() * 0.5 : 1.5);
      this.whim = { until, offset: controller.random() * 1.4 - 0.7, choice: controller.random() };
    }
    if (tactic.do === "click") return this.click(tactic.target);
    const thing = recording.shown[now]?.find(({ player }) => player === this.player);
    if (tactic.do === "explore" || tactic.do === "random") this.pressSpare();
    if (!thing || !physics || tactic.do === "wait") {
      return controller.run(controller.scenesIn(UNWATCHED_SECONDS.waiting, 4));
    }
    if (this.wayfinder) return this.wayfinder.step(thing);
    const isLong = (recording.shown[now]?.length ?? 0) >= (recording.shown[0]?.length ?? 0) + PARTS_TO_COIL;
    if (tactic.do === "coil" && isLong) return this.turnLeft(thing, physics);
    if (tactic.do === "shoot" && physics.measuredHeading !== undefined)
      return this.turnAndShoot(thing, physics, tactic.target);
    if (tactic.do === "push" && this.isTurningAtWall(thing, physics)) return this.hands.give(undefined, thing);
    const reach = reachOf(recording, thing, physics, this.measured);
    const climbs = walksAndJumps(physics);
    const isHazard = (other: Thing) => this.isHazard(other, thing) && !(climbs && isPlatform(other, physics));
    const hazards = forecastHazards(recording, thing, reach, isHazard);
    const aim = this.findAim(reach, hazards);
    const mayLeave = tactic.do === "push" && now >= this.pushFrom;
    const isInPlay = (other: Thing) => this.hazards.some((role) => role.includes(other, recording));
    const here = climbs ? withLedges(physics, recording, thing, isInPlay) : physics;
    await this.steer({ thing, physics: here, reach, hazards, aim, mayLeave });
  }

  private steer(situation: Situation): Promise<void> {
    const { controller, hands, tactic, whim } = this;
    const { thing, physics, reach, aim } = situation;
    const isByChance = tactic.do === "random" || (controller.now < this.recklessUntil && controller.random() < 0.15);
    const { follows } = this.measured.players[this.player] ?? {};
    if (follows?.x || follows?.y) return hands.pointAt(isByChance ? { x: reach.x + whim.offset * 99 } : aim, reach);
    if (isByChance && !(physics.gravity > 0 && tactic.do === "random")) {
      const control = physics.controls[Math.floor(whim.choice * (physics.controls.length + 1))];
      const steps = tactic.do === "random" ? Math.ceil((whim.until - controller.now) / hands.stepScenes) : 1;
      return hands.give(control, thing, steps);
    }
    const { first, steps, isClear } = lookAhead(controller, hands, situation);
    const mostScenes = controller.scenesIn(isClear ? UNWATCHED_SECONDS.clear : UNWATCHED_SECONDS.crowded);
    const mostSteps = Math.max(isClear ? 2 : 4, Math.round(mostScenes / hands.stepScenes));
    // The last step of a plan is left for the next look, since the model of the game is never exact.
    const sureSteps = clamp(steps - (isClear && !first ? 0 : 1), 1, mostSteps);
    const isAboutToFire = tactic.do === "shoot" && controller.now + hands.stepScenes * sureSteps > this.nextShot;
    const canRepeat = !first || (!physics.coasts && (first.does === "glide" || first.does === "step"));
    const untilShot = clamp(Math.floor((this.nextShot - controller.now) / hands.stepScenes), 1, sureSteps);
    // Give a jump, a turn or any input to a coasting player for one step only. Cut a wait short when a shot is due.
    const given = !canRepeat ? 1 : isAboutToFire && !first ? untilShot : sureSteps;
    return hands.give(first, thing, given, isClear ? distance(reach, { ...reach, ...aim }) : 0);
  }

  /**
   * Whether a coasting player that can turn is near a wall, where it gets no input. Many games turn a player round
   * while it is past a wall, and a key in that very frame would undo the turn, as no real play would.
   */
  private isTurningAtWall(thing: Thing, { coasts, measuredHeading }: Physics): boolean {
    const { recording, now } = this.controller;
    const nearPx = WALL_MARGIN_PX + norm(velocityAt(thing, now)) * this.hands.stepScenes * 2;
    const isNear = SIDES.some((side) => roomTo(side, placeAt(thing, now).box, recording.field) < nearPx);
    return coasts && measuredHeading !== undefined && isNear;
  }

  private isHazard(thing: Thing, player: Thing): boolean {
    const { tactic } = this;
    const { recording } = this.controller;
    if ((tactic.do === "meet" || tactic.do === "coil") && tactic.target.includes(thing, recording)) return false;
    return thing.kind === player.kind || this.hazards.some((role) => role.includes(thing, recording));
  }

  private turnLeft(thing: Thing, { controls }: Physics): Promise<void> {
    const { x, y } = velocityAt(thing, this.controller.now);
    const isLeft = (control: Control) =>
      "by" in control ? x * control.by.y - y * control.by.x > 0 : control.does === "turn" && control.degrees > 0;
    return this.hands.give(controls.find(isLeft), thing);
  }

  /** A player that turns stays where it is, and turns its weapon on the nearest target. */
  private turnAndShoot(thing: Thing, { controls, measuredHeading = 0 }: Physics, role: Role): Promise<void> {
    const { recording, now } = this.controller;
    const [place, weapon] = [placeAt(thing, now), this.weapon];
    const target = minBy(this.forecastAll(role), (each) => distance(each.middle(0), place));
    if (!weapon || !target) return this.hands.give(undefined, thing);
    const velocity = rotated(weapon.velocity, headingAt(recording, thing, now) - measuredHeading);
    const meeting = target.middle(distance(target.middle(0), place) / norm(velocity));
    const missDegrees = turnBetween(headingTowards(STILL, velocity), headingTowards(place, meeting));
    const turn = controls.find(
      (control) => control.does === "turn" && Math.abs(missDegrees - control.degrees) < Math.abs(missDegrees),
    );
    if (!turn && now >= this.nextShot) this.fire(weapon.button);
    return this.hands.give(turn, thing);
  }

  private forecastAll(role: Role): Forecast[] {
    const { recording, now } = this.controller;
    return recording.shownOf(role, now).map((thing) => forecast(recording, thing));
  }

  private findAim(reach: Reach, hazards: Forecast[]): Partial<Point> {
    const { tactic, controller } = this;
    const { weapon } = this;
    if (tactic.do === "push" && controller.now >= this.pushFrom) {
      const far = widthOf(reach.bounds) + heightOf(reach.bounds);
      return UNIT[tactic.side].x
        ? { x: reach.x + UNIT[tactic.side].x * far }
        : { y: reach.y + UNIT[tactic.side].y * far };
    }
    if (tactic.do === "meet" || tactic.do === "coil") {
      const targets = this.forecastAll(tactic.target).filter(({ thing }) => thing.player !== this.player);
      const choice = this.patience.choose(reach, targets);
      if (!Array.isArray(choice)) return choice;
      return aimToMeet(reach, choice, this.whim.offset) ?? aimToAvoid(reach, hazards);
    }
    if (weapon && (tactic.do === "shoot" || tactic.do === "fire")) {
      const targets = tactic.do === "shoot" ? this.forecastAll(tactic.target) : [];
      const { aim, isLinedUp } = aimToShoot(reach, weapon, targets);
      // A player that can't line up may still hit by chance.
      const isOverdue = controller.now > this.nextShot + controller.scenesIn(3);
      const spot = this.findPointerAim(reach, weapon, targets);
      // A shot that went at a slant in its trial was most likely aimed by the pointer.
      const isAimed = spot !== undefined && weapon.velocity.x * weapon.velocity.y !== 0;
      if (controller.now >= this.nextShot && (isLinedUp || isOverdue || isAimed || tactic.do === "fire")) {
        if (spot) controller.point(spot);
        this.fire(weapon.button);
      }
      if (aim) return aim;
    }
    // A player that jumps is safest on the ground, where it can jump when something comes.
    if (this.physics?.floor !== undefined && reach.rail === "y") return {};
    const aim = aimToAvoid(reach, hazards);
    const isReckless = controller.now < this.recklessUntil && reach.rail;
    return isReckless && reach.rail ? { [reach.rail]: (aim[reach.rail] ?? 0) + this.whim.offset * 40 } : aim;
  }

  /** Where the pointer should be for a shot, in a game that reads it and whose player doesn't follow it. */
  private findPointerAim(reach: Reach, weapon: Weapon, targets: Forecast[]): Point | undefined {
    const { follows } = this.measured.players[this.player] ?? {};
    const { controls, window } = this.controller.recording.scene(this.controller.now);
    if (follows?.x || follows?.y || !(controls.pointer || "click" in weapon.button)) return undefined;
    const spots = targets.map(({ middle }) =>
      middle(weapon.delay + distance(middle(0), reach) / norm(weapon.velocity)),
    );
    return minBy(
      spots.filter((spot) => contains(window.view, spot)),
      (spot) => distance(spot, reach),
    );
  }

  /** Shots are spaced unevenly, so that the effects of firing can be told apart from those of a hit. */
  private fire(button: Pressable): void {
    const { controller } = this;
    this.hands.tap(button);
    this.nextShot = controller.now + controller.scenesIn(0.9 + controller.random() * 0.8);
  }

  private pressSpare(): void {
    const { controller } = this;
    const { spare } = this.measured;
    const button = spare[Math.floor(controller.random() * spare.length)];
    if (button && controller.now >= this.nextShot) this.fire(button);
  }

  private async click(role: Role): Promise<void> {
    const { controller } = this;
    const { recording, now } = controller;
    const newest = Math.max(...recording.shownOf(role, now).map((thing) => thing.first));
    const targets = this.forecastAll(role).filter(({ thing }) => thing.first === newest);
    const target = targets[Math.floor(controller.random() * targets.length)];
    if (!target || now < this.nextShot) return controller.run(this.hands.stepScenes * 2);
    controller.press({ click: target.middle(2) }, 2, target.thing);
    await controller.run(1);
    this.nextShot = now + controller.scenesIn(0.6 + controller.random() * 0.9);
  }
}
