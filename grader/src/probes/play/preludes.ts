import type { Side } from "../../rubric/checks/settings.ts";
import { type Actor, type Box, middleOf, turnBetween } from "../../scene/index.ts";
import { along, depthOf, isSameWay, minus, OUTWARD, SIDES, widthAlong } from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import type { KeyEffect } from "./key-effect.ts";
import { type Prelude, tapWithin } from "./key-trial.ts";

/** Whether an actor has keys for both ways along the side that it stands at, and no others. No wall is hiding a key then. */
function slidesAlongSide(effects: KeyEffect[], view: Box, actor: Actor): boolean {
  const side = minBy(SIDES, (each) => depthOf(actor, each, view) / widthAlong(view, OUTWARD[each])) as Side;
  const ways = [OUTWARD[side] + 90, OUTWARD[side] - 90];
  const goes = ({ kind, direction }: KeyEffect, way: number) =>
    (kind === "glides" || kind === "steps") && isSameWay(direction, way);
  return (
    ways.every((way) => effects.some((effect) => goes(effect, way))) &&
    effects.every((effect) => ways.some((way) => goes(effect, way)))
  );
}

/** Keys after which the others may work: a steered actor may not turn back, and a paddle may start against a wall. */
export function preludesFor(effects: KeyEffect[], view: Box, actor: Actor): Prelude[] {
  if (slidesAlongSide(effects, view, actor)) return [];
  const middle = middleOf(view);
  const inward = effects.toSorted(
    (a, b) => along(minus(middle, actor), b.direction) - along(minus(middle, actor), a.direction),
  );
  const [first] = inward;
  if (!first || first.kind === "turns") return [];
  const across = inward.find(({ direction }) => Math.abs(Math.abs(turnBetween(first.direction, direction)) - 90) < 5);
  const lacksOneWay = new Set(effects.map(({ direction }) => Math.round(direction))).size === 3;
  const mayNotTurnBack = first.kind === "steers" || lacksOneWay;
  const chosen = mayNotTurnBack && across ? [[first], [across], [first, across], [across, first]] : [[first]];
  // One that starts beside a wall needs a run-up before the key that leads back to that wall.
  if (first.kind === "steers" && across && lacksOneWay) chosen.push([across, first, across]);
  return chosen.map((keys) =>
    keys.map((effect) => {
      const { key, kind, framesPerStep, lagSteps } = effect;
      const frames = framesPerStep * (lagSteps + 3);
      return kind === "glides" ? { key, heldFrames: frames * 4, frames } : tapWithin(effect, frames + 1);
    }),
  );
}
