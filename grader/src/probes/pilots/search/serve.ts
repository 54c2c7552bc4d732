import { distance } from "../../../scene/index.ts";
import { isMover, movesOf } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import type { Button } from "./controller.ts";
import { pressesOf, type Trial } from "./controls.ts";

/** A button after which things go by themselves that stood still, or weren't there, without it. */
export function findServe(idle: Recording, trials: Trial[]): Button | undefined {
  const goesFar = (thing: Thing) =>
    isMover(thing) && thing.places.some((place) => distance(place, placeAt(thing, 0)) > 40);
  const lively = new Set(idle.things.filter(goesFar).map(({ kind }) => kind));
  return trials.find((trial) => {
    const { recording } = trial;
    const [press] = pressesOf(trial);
    return recording.things.some((thing) => {
      if (!press || lively.has(thing.kind) || !goesFar(thing)) return false;
      const fallsAway =
        placeAt(thing, recording.last).y < placeAt(thing, 0).y - 20 && movesOf(thing).some(({ y }) => y > 0);
      if (thing.player !== undefined) return fallsAway;
      const isShot = pressesOf(trial).some(({ at, until }) => thing.first > at && thing.first <= until + 4);
      if (thing.first > press.at) return lively.size === 0 && (fallsAway || !isShot);
      const steered = recording.shown[recording.last]?.find(({ player }) => player !== undefined);
      const goesOn = movesOf(thing, recording.later(recording.last, -0.3)).length > 0;
      const follows = steered && movesOf(steered, recording.later(recording.last, -0.3)).length > 0;
      return lively.size === 0 && goesOn && !follows;
    });
  })?.button;
}
