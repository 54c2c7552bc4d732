import { type Box, distance, middleOf, type Point } from "../../../scene/index.ts";
import { norm, scaled } from "../../events/motion.ts";
import { coreOf, entersBox } from "../../events/touches.ts";
import { minus } from "../../sight/space.ts";
import { clamp, minBy } from "../../statistics.ts";
import type { Weapon } from "./controls.ts";
import type { Forecast } from "./forecast.ts";

// Where the player should go, to meet something, to let it by, or to shoot it.

export type Axis = "x" | "y";

/** The player's place and what it can do. */
export interface Reach extends Point {
  half: Point;
  /** The one axis that it moves on, if it has only one. */
  rail?: Axis;
  /** In pixels a scene. */
  speed: number;
  /** Where its middle can be. */
  bounds: Box;
}

const across = (axis: Axis): Axis => (axis === "x" ? "y" : "x");
const ENDS = { x: ["left", "right"], y: ["bottom", "top"] } as const;

/** In how many scenes a thing comes level with a player on a rail, if it is on its way or level already. */
function arrivalOf(target: Forecast, player: Reach, rail: Axis): number | undefined {
  const axis = across(rail);
  const apart = player[axis] - target.middle(0)[axis];
  const gap = Math.abs(apart) - player.half[axis] - target.half[axis];
  if (gap <= 0) return 0;
  return apart * target.velocity[axis] > 0 ? gap / Math.abs(target.velocity[axis]) : undefined;
}

/** Where to go to meet a target. `offset`, from -1 to 1, is how far from the player's middle the target should hit. */
export function aimToMeet(player: Reach, targets: Forecast[], offset: number): Partial<Point> | undefined {
  const { rail } = player;
  if (!rail) {
    const nearest = minBy(targets, (target) => distance(target.middle(0), player));
    return nearest?.middle(Math.min(30, distance(nearest.middle(0), player) / (player.speed + norm(nearest.velocity))));
  }
  const arrivals = targets.flatMap((target) => {
    const scenes = arrivalOf(target, player, rail);
    const hasGoneBy = (player[across(rail)] - target.middle(0)[across(rail)]) * target.velocity[across(rail)] < 0;
    if (scenes === undefined || hasGoneBy) return [];
    // For a long target, aim at the nearest point that is well inside it, not at its middle.
    const [low, high] = ENDS[rail];
    const box = target.box(scenes);
    const [from, to] = [Math.max(box[low], player.bounds[low]), Math.min(box[high], player.bounds[high])];
    const isLong = target.half[rail] > player.half[rail] + 40;
    const inset = Math.min(player.half[rail] + 50, (to - from) / 2);
    const place = isLong ? clamp(player[rail], from + inset, to - inset) : target.middle(scenes)[rail];
    const isInReach = Math.abs(place - player[rail]) <= player.speed * scenes + player.half[rail];
    return { place, cost: scenes + (isInReach ? 0 : 1000) + Math.abs(place - player[rail]) / player.speed / 4 };
  });
  const first = minBy(arrivals, ({ cost }) => cost);
  if (first) return { [rail]: first.place + offset * Math.max(0, player.half[rail] - 15) };
  const nearest = minBy(targets, (target) => distance(target.middle(0), player));
  return nearest && { [rail]: nearest.middle(0)[rail] };
}

/** The middle of the best opening between the things that come next. */
export function aimToAvoid(player: Reach, hazards: Forecast[]): Partial<Point> {
  const { rail, bounds } = player;
  if (!rail) return middleOf(bounds);
  const coming = hazards.flatMap((hazard) => {
    const scenes = arrivalOf(hazard, player, rail);
    return scenes === undefined ? [] : { scenes, box: hazard.box(scenes) };
  });
  const soonest = Math.min(...coming.map(({ scenes }) => scenes));
  const [low, high] = ENDS[rail];
  const walls = coming.filter(({ scenes }) => scenes <= soonest + 8).sort((a, b) => a.box[low] - b.box[low]);
  const openings: { middle: number; width: number }[] = [];
  let edge = bounds[low];
  for (const [from, to] of [
    ...walls.map(({ box }) => [box[low], box[high]] as const),
    [bounds[high], bounds[high]] as const,
  ]) {
    if (from > edge) openings.push({ middle: (edge + from) / 2, width: from - edge });
    edge = Math.max(edge, to);
  }
  const ample = player.half[rail] * 2 + 60;
  const best = minBy(openings, ({ middle, width }) => Math.abs(middle - player[rail]) / 10 - Math.min(width, ample));
  return { [rail]: best?.middle ?? middleOf(bounds)[rail] };
}

const SHOT_BOX = { left: 0, right: 0, bottom: 0, top: 0 };

/** Where to stand to shoot one of the targets, and whether a shot fired now would hit one squarely. */
export function aimToShoot(
  player: Reach,
  weapon: Weapon,
  targets: Forecast[],
): { aim?: Partial<Point>; isLinedUp: boolean } {
  const speed = norm(weapon.velocity);
  const muzzle = { x: player.x + weapon.offset.x, y: player.y + weapon.offset.y };
  const shots = targets.flatMap((target) => {
    const apart = minus(target.middle(weapon.delay), muzzle);
    const closing = minus(weapon.velocity, target.velocity);
    const scenes =
      (apart.x * weapon.velocity.x + apart.y * weapon.velocity.y) /
      (closing.x * weapon.velocity.x + closing.y * weapon.velocity.y);
    if (!(scenes > 0)) return [];
    const miss = minus(minus(target.middle(weapon.delay + scenes), muzzle), scaled(weapon.velocity, scenes));
    const core = scaled(coreOf(target.box(0), SHOT_BOX), 0.8);
    const isLinedUp = entersBox(scaled(miss, -1), weapon.velocity, core) || norm(miss) <= Math.min(core.x, core.y);
    const stand = { x: player.x + miss.x, y: player.y + miss.y };
    const isInBounds = stand.x >= player.bounds.left + player.half.x && stand.x <= player.bounds.right - player.half.x;
    return { stand, isLinedUp, cost: norm(miss) + scenes * speed * 2 + (isInBounds ? 0 : 5000) };
  });
  const best = minBy(shots, ({ cost }) => cost);
  const aim = best && (player.rail ? { [player.rail]: best.stand[player.rail] } : best.stand);
  return { aim, isLinedUp: shots.some(({ isLinedUp }) => isLinedUp) };
}
