import { type Actor, ahead, contains, type Point } from "../../scene/index.ts";
import { findBlocks, isOnBlock } from "../sight/blocks.ts";
import { findField } from "../sight/field.ts";
import { isSameKind } from "../sight/kinds.ts";
import { isSameWay, opposite, shownActors } from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import type { KeyEffect } from "./key-effect.ts";
import { type Prelude, tapWithin } from "./key-trial.ts";
import type { Watch } from "./watch.ts";

// On a small board, or beside a wall, a key may have no room to show what it does. The keys that are already known then
// steer the actor to a place with more room.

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

/** How many steps, up to the longest leg, lead from a place that way without meeting a wall. */
type Room = (from: Point, direction: number) => number;

function measureRoom({ ready, tracks }: Watch, head: Actor, stepPx: number): Room {
  const field = findField(ready);
  const isStill = (actor: Actor): boolean => tracks[ready.actors.indexOf(actor)]?.strides.length === 0;
  const still = shownActors(ready).filter((actor) => isStill(actor) && !isSameKind(actor, head));
  const blocks = findBlocks(ready, still, stepPx);
  const isFree = (place: Point): boolean => contains(field, place) && !isOnBlock(place, blocks, stepPx);
  return (from, direction) => {
    let steps = 0;
    while (steps < Math.max(...STEPS_OF_A_LEG) && isFree(ahead(from, direction, (steps + 1) * stepPx))) steps++;
    return steps;
  };
}

/** The route with one more leg, for each key and length that there is room for. */
function extend({ at, course, legs }: Route, steering: KeyEffect[], room: Room): Route[] {
  const turns = steering.filter(({ direction }) => course === undefined || areAcross(course, direction));
  return turns.flatMap((effect) => {
    const { direction, px, lagSteps } = effect;
    const corner = course === undefined ? at : ahead(at, course, lagSteps * px);
    const reachesCorner = course === undefined || room(at, course) >= lagSteps;
    const mostSteps = reachesCorner ? room(corner, direction) : 0;
    return STEPS_OF_A_LEG.filter((steps) => steps <= mostSteps).map((steps) => ({
      at: ahead(corner, direction, steps * px),
      course: direction,
      legs: [...legs, { effect, steps: steps + lagSteps }],
    }));
  });
}

/** The keys that leave the actor at `index` going across `way`, with the most room both ahead and that way. */
export function planRunUp(watch: Watch, index: number, steering: KeyEffect[], way: number): Prelude | undefined {
  const actor = watch.ready.actors[index] as Actor;
  const room = measureRoom(watch, actor, steering[0]?.px ?? 1);
  const course = watch.tracks[index]?.strides[0]?.direction;
  // Where no step shows which way it faces, only the first key that was learned is known to work from the start.
  let routes = extend({ at: actor, course, legs: [] }, course === undefined ? steering.slice(0, 1) : steering, room);
  const all = [...routes];
  for (let legs = 1; legs < MAX_LEGS; legs++) {
    routes = routes.flatMap((route) => extend(route, steering, room));
    all.push(...routes);
  }
  const stepsOfRoom = ({ at }: Route, direction: number): number => Math.min(ENOUGH_STEPS, room(at, direction));
  // Of routes with as much room, the one with the fewest legs comes first.
  const best = minBy(
    all.filter(({ course = way }) => areAcross(course, way)),
    (route) => -Math.min(stepsOfRoom(route, way), stepsOfRoom(route, route.course ?? way)),
  );
  return best?.legs.map(({ effect, steps }) => tapWithin(effect, steps * effect.framesPerStep));
}
