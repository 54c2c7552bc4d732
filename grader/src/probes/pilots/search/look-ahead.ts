import { type Box, grow, heightOf, overlaps, type Point } from "../../../scene/index.ts";
import { gapOf, movesOf, norm, UNIT, velocityAt } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import type { Reach } from "./aims.ts";
import { type Controller, nameOf } from "./controller.ts";
import { type Forecast, forecast } from "./forecast.ts";
import type { Hands } from "./hands.ts";
import type { Measured } from "./measure.ts";
import { type Flight, type Physics, type Plan, type PlayerModel, plan } from "./planner.ts";
import { headingAt } from "./twins.ts";

// Describes the present moment of a recording to the planner: where the player can go, and what may get in its way.

const LOOK_AHEAD_SECONDS = 0.9;
/** Where nothing is in the way, the plan only has to cover the time until the next look. */
const CLEAR_LOOK_AHEAD_SECONDS = 0.3;
const MOST_HAZARDS = 12;
const NEAR_PX = 200;

/** Where a player is now, and what it can do. */
export function reachOf(recording: Recording, thing: Thing, physics: Physics, { players, idle }: Measured): Reach {
  const { controls, half, gravity, floor } = physics;
  const { follows } = players[thing.player ?? 0] ?? {};
  const ways = controls.flatMap((control) =>
    "by" in control ? control.by : control.does === "throw" ? UNIT.up : [UNIT.up, UNIT.left],
  );
  const movesOn = (axis: "x" | "y") => follows?.[axis] || ways.some((way) => Math.abs(way[axis]) > norm(way) / 3);
  const rail = movesOn("x") === movesOn("y") ? undefined : movesOn("x") ? "x" : "y";
  const speeds = controls.map((control) => ("by" in control ? norm(control.by) : 4));
  const bounds = { ...recording.field };
  // Take the lowest place that the player fell to with no input as the ground, which may be above the window's edge.
  const fallen = gravity > 0 && floor === undefined && idle.things.find(({ player }) => player === thing.player);
  if (fallen) {
    const ground = fallen.places.reduce((lowest, { box }) => Math.min(lowest, box.bottom), bounds.top);
    bounds.bottom = Math.min(bounds.bottom + heightOf(bounds) * 0.25, Math.max(bounds.bottom, ground + 12));
  }
  const { x, y } = placeAt(thing, recording.last);
  return { x, y, half, rail, speed: Math.max(follows?.x || follows?.y ? 40 : 1, ...speeds), bounds };
}

/** The nearest of the things to keep clear of, other than those that are moving off from the player. */
export function forecastHazards(
  recording: Recording,
  player: Thing,
  { rail }: Reach,
  isHazard: (thing: Thing) => boolean,
): Forecast[] {
  const now = recording.last;
  const own = placeAt(player, now).box;
  const [axis, low, high] = rail === "x" ? (["y", "bottom", "top"] as const) : (["x", "left", "right"] as const);
  const mayCome = (thing: Thing) => {
    const { box } = placeAt(thing, now);
    if (!rail) return gapOf(own, box) < NEAR_PX;
    const speed = velocityAt(thing, now)[axis];
    return box[low] > own[high] ? speed < 0 : box[high] < own[low] ? speed > 0 : true;
  };
  return (recording.shown[now] ?? [])
    .filter((thing) => thing !== player && mayCome(thing) && isHazard(thing))
    .sort((a, b) => gapOf(own, placeAt(a, now).box) - gapOf(own, placeAt(b, now).box))
    .slice(0, MOST_HAZARDS)
    .map((thing) => forecast(recording, thing));
}

/** The space that a player could be in after so many scenes. */
function rangeOf({ x, y, half, rail, speed }: Reach, { fastestFall }: Physics, scenes: number): Box {
  const far = (speed + fastestFall + 4) * scenes;
  const across = rail === "y" ? 0 : far;
  const down = rail === "x" ? 0 : far;
  return grow({ left: x - across, right: x + across, bottom: y - down, top: y + down }, norm(half) + 12);
}

/** The latest jump, with the one that the same button made before it. */
function withEarlier(flight: Flight, { inputs, last }: Recording): Flight {
  const before = inputs.findLast(({ name, at }) => name === nameOf(flight.control.button) && at < last - flight.age);
  return { ...flight, earlier: before && { ...flight, age: last - before.at } };
}

export interface Situation {
  thing: Thing;
  physics: Physics;
  reach: Reach;
  hazards: Forecast[];
  aim: Partial<Point>;
  /** The player is meant to go out of the field. */
  mayLeave: boolean;
}

/**
 * The best way to go on. `isClear` says that the player stays where it is put, and that nothing can come at it soon.
 */
export function lookAhead(
  controller: Controller,
  { stepScenes, flight }: Hands,
  { thing, physics, reach, hazards, aim, mayLeave }: Situation,
): Plan & { isClear: boolean } {
  const { recording, now } = controller;
  const boxes = Array.from({ length: controller.scenesIn(LOOK_AHEAD_SECONDS, stepScenes * 6) }, (_, scene) => {
    const range = rangeOf(reach, physics, scene + 1);
    return hazards.map((hazard) => hazard.box(scene + 1)).filter((box) => overlaps(box, range));
  });
  const [lastMove] = movesOf(thing, now - 1, now);
  const canTurn = physics.measuredHeading !== undefined;
  const velocity = physics.gravity > 0 && lastMove ? { x: lastMove.x, y: lastMove.y } : velocityAt(thing, now);
  // Sideways speed that comes from a held key stops with the key, so leave it out of the player's velocity.
  const slides = !canTurn && physics.controls.some((control) => control.does === "glide" && control.by.y === 0);
  const body: PlayerModel = {
    x: reach.x,
    y: reach.y,
    velocity: slides ? { x: 0, y: velocity.y } : velocity,
    heading: canTurn ? headingAt(recording, thing, now) : 0,
    flight: flight && withEarlier(flight, recording),
  };
  const isClear = !physics.coasts && !canTurn && physics.gravity === 0 && boxes.every(({ length }) => length === 0);
  const goal = {
    aim,
    hazards: isClear ? boxes.slice(0, controller.scenesIn(CLEAR_LOOK_AHEAD_SECONDS, stepScenes)) : boxes,
    bounds: physics.coasts && !mayLeave ? reach.bounds : undefined,
  };
  return { ...plan(body, physics, goal, stepScenes), isClear };
}
