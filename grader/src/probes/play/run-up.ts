import { type Actor, ahead, type Box, contains, type Point } from "../../scene/index.ts";
import { findField } from "../sight/field.ts";
import { isSameWay, opposite, roomAhead } from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import type { KeyEffect } from "./key-effect.ts";
import type { Prelude } from "./key-trial.ts";
import type { Watch } from "./watch.ts";

// On a small board, or beside a wall, a key may have no room to show what it does. The keys that are already known then
// steer the actor to where it has.

const STEPS_OF_A_LEG = [1, 2, 3, 5];
const MAX_LEGS = 3;
/** More room than this many steps tells nothing more about a key. */
const ENOUGH_STEPS = 4;

interface Route {
  at: Point;
  /** None before the first key of an actor that waits for one. */
  course?: number;
  legs: { effect: KeyEffect; steps: number }[];
}

const areAcross = (one: number, other: number): boolean => !isSameWay(one, other) && !isSameWay(one, opposite(other));

/** The route with one more leg, for each key and length that keep it inside the field. */
function extend({ at, course, legs }: Route, steering: KeyEffect[], field: Box): Route[] {
  const turns = steering.filter(({ direction }) => course === undefined || areAcross(course, direction));
  return turns.flatMap((effect) => {
    const { direction, px, lagSteps } = effect;
    const corner = course === undefined ? at : ahead(at, course, lagSteps * px);
    return STEPS_OF_A_LEG.map((steps) => ({
      at: ahead(corner, direction, steps * px),
      course: direction,
      legs: [...legs, { effect, steps: steps + lagSteps }],
    })).filter((route) => contains(field, corner) && contains(field, route.at));
  });
}

/** The keys that leave the actor at `index` going across `way`, with the most room both ahead and that way. */
export function planRunUp(
  { ready, tracks }: Watch,
  index: number,
  steering: KeyEffect[],
  way: number,
): Prelude | undefined {
  const [actor, field] = [ready.actors[index] as Actor, findField(ready)];
  const stepPx = steering[0]?.px ?? 1;
  const course = tracks[index]?.strides[0]?.direction;
  // Where no step shows which way it faces, only the first key that was learned is known to work from the start.
  let routes = extend({ at: actor, course, legs: [] }, course === undefined ? steering.slice(0, 1) : steering, field);
  const all = [...routes];
  for (let legs = 1; legs < MAX_LEGS; legs++) {
    routes = routes.flatMap((route) => extend(route, steering, field));
    all.push(...routes);
  }
  const stepsOfRoom = ({ at }: Route, direction: number): number =>
    Math.min(ENOUGH_STEPS, Math.floor(roomAhead(at, direction, field) / stepPx));
  // Of routes with as much room, the one with the fewest legs comes first.
  const best = minBy(
    all.filter(({ course = way }) => areAcross(course, way)),
    (route) => -Math.min(stepsOfRoom(route, way), stepsOfRoom(route, route.course ?? way)),
  );
  return best?.legs.map(({ effect: { key, framesPerStep }, steps }) => ({
    key,
    heldFrames: 1,
    frames: steps * framesPerStep - 1,
  }));
}
