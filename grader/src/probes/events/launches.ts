import { distance } from "../../scene/index.ts";
import { minus } from "../sight/space.ts";
import { gapOf, norm } from "./motion.ts";
import { type Place, placeAt, type Recording, type Thing } from "./recording.ts";

// Some games keep their one shot in sight, riding on the player. It comes into play when it sets off from there, and
// being put back is no appearance.

/** A thing this near to a player may be riding on it. */
export const RIDING_PX = 25;
const SAME_STEP_PX = 1;
const SHORTEST_RIDE_SCENES = 2;

/** A stay on a player, from the moment at which a thing came there until it set off, if it did. */
export interface Ride {
  from: number;
  launchAt?: number;
}

/** The position in `places` at which the even run of steps that leads to `index` began. */
function startOfRun(places: Place[], index: number, least: number): number {
  const stepTo = (at: number) => minus(places[at] as Place, places[at - 1] as Place);
  const step = stepTo(index);
  let start = index;
  while (start > least && distance(stepTo(start - 1), step) <= SAME_STEP_PX) start--;
  return start;
}

/** Whether, just after a moment, a thing stands still or takes the same steps as another. */
function keepsWith(thing: Thing, carrier: Thing, at: number): boolean {
  const travelOf = (each: Thing) => minus(placeAt(each, at + SHORTEST_RIDE_SCENES), placeAt(each, at));
  return norm(travelOf(thing)) === 0 || distance(travelOf(thing), travelOf(carrier)) === 0;
}

/** Each time that a thing showed on a player, or was put there, and then stayed with it. */
export function findRides(recording: Recording, thing: Thing): Ride[] {
  if (thing.player !== undefined) return [];
  const { places } = thing;
  const carrierAt = (at: number) => recording.shown[at]?.find(({ player }) => player !== undefined);
  return places.flatMap((place, index): Ride[] => {
    const carrier = index === 0 || place.jumped ? carrierAt(place.at) : undefined;
    const isOn = ({ at, box }: Place) => carrier !== undefined && gapOf(box, placeAt(carrier, at).box) <= RIDING_PX;
    if (!carrier || !isOn(place) || thing.last < place.at + SHORTEST_RIDE_SCENES) return [];
    // What is fired as it shows goes its own way at once.
    if (!keepsWith(thing, carrier, place.at)) return [];
    const off = places.findIndex((later, at) => at > index && (later.jumped || !isOn(later)));
    const fliesOff = off > 0 && !places[off]?.jumped;
    return [{ from: place.at, launchAt: fliesOff ? places[startOfRun(places, off, index + 1)]?.at : undefined }];
  });
}
