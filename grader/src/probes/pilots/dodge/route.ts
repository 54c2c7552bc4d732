import { gapTo } from "../../sight/bodies.ts";
import { clamp, median } from "../../statistics.ts";
import type { Walker } from "./walker.ts";

/** We don't know how near counts as a hit, so danger rises smoothly from this far out. */
const CLEAR_PX = 36;
const LOOK_AHEAD_PX = 220;
const REWARD_PER_PX = 0.05;

const danger = (gap: number): number => Math.expm1((CLEAR_PX - Math.max(gap, -6)) / 4.5);

/**
 * Whether to step now: the first move of the safest way forward through the swarm, if every body keeps its speed.
 * `boldness` weighs progress against danger.
 */
export function shouldStep({ movers, spot, stepPx, pending }: Walker, boldness: number): boolean {
  if (movers.length === 0) return true;
  const speed = median(movers.map(({ velocity }) => Math.abs(velocity)));
  const beats = clamp(Math.ceil(Math.max(LOOK_AHEAD_PX / speed, 100 / stepPx)), 12, 60);
  // Dynamic programming, from the last beat back to the first. `least[steps]` is the lowest cost from the current beat
  // onward, for a player who has taken that many steps by then.
  let least = new Float64Array(beats + 2);
  let go = true;
  for (let beat = beats; beat >= 1; beat--) {
    const cost = new Float64Array(beats + 2);
    for (const { body, velocity } of movers) {
      const side = Math.abs(body.across + velocity * beat - spot.across) - body.half.across - Math.abs(velocity) / 2;
      if (side >= CLEAR_PX) continue;
      const reach = body.half.along + CLEAR_PX;
      const last = Math.min(beat, Math.floor((body.along + reach - spot.along) / stepPx));
      for (let steps = Math.max(0, Math.ceil((body.along - reach - spot.along) / stepPx)); steps <= last; steps++) {
        const lane = Math.abs(body.along - spot.along - steps * stepPx) - body.half.along;
        cost[steps] = (cost[steps] as number) + danger(Math.max(side, lane));
      }
    }
    for (let steps = 0; steps <= beat; steps++) {
      const [wait, step] = [least[steps] as number, least[steps + 1] as number];
      const forced = pending[beat];
      const onward = forced === undefined ? Math.min(wait, step) : forced ? step : wait;
      cost[steps] = (cost[steps] as number) + onward - steps * stepPx * REWARD_PER_PX * boldness;
    }
    least = cost;
    const taken = pending.filter(Boolean).length;
    if (beat === pending.length + 1) go = (least[taken + 1] as number) <= (least[taken] as number);
  }
  return go;
}

/** Moves whatever is about to reach the player into a lane out of its way, for traffic too dense to get through. */
export function clearTheWay({ movers, spot, stepPx, axes, game }: Walker): void {
  for (const { body, velocity } of movers) {
    const near = [0, 1, 2, 3].some((beat) => gapTo(body, spot, velocity * beat) < CLEAR_PX + 3 * stepPx);
    if (!near) continue;
    const room = CLEAR_PX + 3 * stepPx + body.half.along + 10;
    const along = spot.along - room > axes.depth / 4 ? spot.along - room : axes.depth * 0.8;
    game.queue({ do: "stage", actor: body.item.id, ...axes.point({ along, across: body.across }) });
  }
}
