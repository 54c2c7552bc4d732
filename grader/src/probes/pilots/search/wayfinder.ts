import { type Box, distance, heightOf, type Point, widthOf } from "../../../scene/index.ts";
import { dot, isMover, norm, scaled, UNIT } from "../../events/motion.ts";
import { type Place, placeAt, type Role, type Thing } from "../../events/recording.ts";
import { boundKeys } from "../../play/opening.ts";
import { minus } from "../../sight/space.ts";
import { clamp, minBy } from "../../statistics.ts";
import { type Controller, nameOf } from "./controller.ts";
import type { Measured } from "./measure.ts";
import { findRoute, lanesBetween, lanesOfSteps } from "./route.ts";
import { Walls } from "./walls.ts";

/** How a player moves that has a key for each of the four ways. */
export interface Walking {
  keys: { key: string; way: Point }[];
  does: "step" | "glide" | "steer";
  /** How far it moves: for each press if it moves by steps, and otherwise in each scene. */
  px: number;
  /** Some of the keys did nothing where it starts, as beside a wall. */
  isHemmedIn: boolean;
}

const WAYS = [UNIT.left, UNIT.right, UNIT.up, UNIT.down];
const KEY_SETS = [
  ["Left", "Right", "Up", "Down"],
  ["a", "d", "w", "s"],
];
/** With fewer things and shapes than this, a screen has no walls to speak of. */
const FEWEST_ITEMS = 6;
/** A game may ignore a key for a while after the last, so only this long a standstill tells of a wall. */
const STUCK_SECONDS = 0.4;
const REST_SECONDS = 0.3;
const LONGEST_RUN_SECONDS = 0.5;
/** The shares of the player's size that must fit between walls. A picture is often larger than the player's hit box. */
const CLEARANCES = [0.95, 0.5, 0.1];

/**
 * How the player walks, if it does. If one key of a set moves it, the other three are assumed to work too, since walls
 * may have blocked them in the trials.
 */
export function findWalking({ players, idle }: Measured, player: number): Walking | undefined {
  const { controls = [] } = players[player] ?? {};
  const scene = idle.scene(idle.last);
  const bound = boundKeys(scene);
  if (scene.actors.length + scene.shapes.length < FEWEST_ITEMS || controls.some((each) => !("by" in each)))
    return undefined;
  for (const names of KEY_SETS) {
    const keys = names.map((key, at) => ({ key, way: WAYS[at] as Point }));
    const own = controls.flatMap((control) => {
      const way = keys.find(({ key }) => key === nameOf(control.button))?.way;
      return way && "by" in control && dot(control.by, way) > norm(control.by) * 0.99 ? control : [];
    });
    // A glide that a wall cuts short looks like a step.
    const lasting = own.filter(({ does }) => does !== "step");
    const fastest = minBy(lasting.length > 0 ? lasting : own, ({ by }) => -norm(by));
    if (fastest && names.every((key) => bound.includes(key) || bound.includes("*")))
      return { keys, does: fastest.does, px: norm(fastest.by), isHemmedIn: own.length < keys.length };
  }
  return undefined;
}

/** Walks a player to one target after another, around the walls that it finds. */
export class Wayfinder {
  private readonly walls: Walls;
  private readonly visited = new Set<Thing>();
  private stuck: { key: string; since: number } | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly walking: Walking,
    private readonly target: Role,
    private readonly hazards: Role[],
  ) {
    const { recording } = controller;
    this.walls = new Walls(recording, (thing) => thing.player !== undefined || target.includes(thing, recording));
  }

  async step(player: Thing): Promise<void> {
    const { controller, walking } = this;
    const from = placeAt(player, controller.now);
    // A step may be drawn over several frames.
    if (walking.does === "step" && from.at === controller.now && from.at > 0) return controller.run(1);
    const [corner, ...later] = this.findCorners(from)?.filter((each) => distance(each, from) > walking.px / 2) ?? [];
    const unfitness = ({ way }: Walking["keys"][number]) =>
      corner ? -dot(way, minus(corner, from)) : controller.random();
    const { key, way } = minBy(walking.keys, unfitness) as Walking["keys"][number];
    await this.go(key, corner ? dot(way, minus(corner, from)) : walking.px * 3);
    if (distance(placeAt(player, controller.now), from) > 0.5) this.stuck = undefined;
    else this.noteStandstill(from, key, way);
    const hasArrived = corner && later.length === 0 && distance(placeAt(player, controller.now), corner) <= walking.px;
    // Rest after arriving, so that the arrival's effects aren't mistaken for those of the next key.
    if (hasArrived && walking.does !== "steer") await controller.run(controller.scenesIn(REST_SECONDS));
  }

  private findCorners(from: Place): Point[] | undefined {
    const { walking, visited } = this;
    const { recording, now } = this.controller;
    const targets = recording.shownOf(this.target, now);
    for (const each of targets) if (distance(placeAt(each, now), from) <= walking.px * 0.75) visited.add(each);
    const goals = targets.filter((each) => !visited.has(each)).map((each) => placeAt(each, now));
    if (goals.length === 0) {
      // Every target has been visited. With no route, the player takes a random step, and can then visit them again.
      visited.clear();
      return undefined;
    }
    const walls = this.walls.boxes();
    const movers = this.hazards.flatMap((role) =>
      role === this.target ? [] : recording.shownOf(role, now).filter(isMover),
    );
    const half = { x: widthOf(from.box) / 2, y: heightOf(from.box) / 2 };
    const lanes =
      walking.does === "step"
        ? lanesOfSteps(from, walking.px, recording.field)
        : lanesBetween(walls, [from, ...goals], half, recording.field);
    const withMovers: Box[] = [...walls, ...movers.map((each) => placeAt(each, now).box)];
    // Try ever tighter clearances, each first around both walls and moving hazards, and then around walls alone.
    for (const share of CLEARANCES) {
      for (const boxes of movers.length > 0 ? [withMovers, walls] : [walls]) {
        const corners = findRoute(lanes, boxes, scaled(half, share), from, goals);
        if (corners?.length === 0) for (const each of targets) visited.add(each);
        if (corners) return corners;
      }
    }
    this.walls.forgetBumps();
    return undefined;
  }

  private async go(key: string, px: number): Promise<void> {
    const { controller, walking } = this;
    const count = Math.round(px / walking.px);
    const mostScenes = controller.scenesIn(LONGEST_RUN_SECONDS, 3);
    if (walking.does !== "step") {
      controller.press({ key }, clamp(count, 1, mostScenes));
      return controller.run(walking.does === "glide" ? 1 : 0);
    }
    for (let press = 0; press < clamp(count, 1, mostScenes / 3); press++) {
      controller.press({ key }, 2);
      controller.wait(1);
    }
    return controller.run(1);
  }

  private noteStandstill(from: Place, key: string, way: Point): void {
    const { recording, now } = this.controller;
    if (this.stuck?.key !== key) this.stuck = { key, since: now };
    if (recording.seconds(this.stuck.since, now) < STUCK_SECONDS) return;
    this.stuck = undefined;
    const { does, px } = this.walking;
    const half = scaled({ x: widthOf(from.box), y: heightOf(from.box) }, does === "step" ? 0.05 : 0.45);
    const reach = does === "step" ? px : px + 2 + Math.abs(dot(way, scaled(half, 1.2)));
    const spot = { x: from.x + way.x * reach, y: from.y + way.y * reach };
    const across = { x: way.x ? 0 : half.x, y: way.y ? 0 : half.y };
    const ahead = {
      left: Math.min(from.x, spot.x) - across.x,
      right: Math.max(from.x, spot.x) + across.x,
      bottom: Math.min(from.y, spot.y) - across.y,
      top: Math.max(from.y, spot.y) + across.y,
    };
    this.walls.bump(from, ahead, spot);
  }
}
