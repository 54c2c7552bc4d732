import { distance, type Point } from "../../scene/index.ts";
import { findEffects } from "../events/effects.ts";
import { movesOf, norm, travelOf } from "../events/motion.ts";
import { lastOfPlay } from "../events/named-things.ts";
import { placeAt, type Recording, type Thing } from "../events/recording.ts";
import { mean } from "../statistics.ts";
import type { Stage } from "./stage.ts";

// Whether things show in different places, for `A appears at random`.

const SAME_PLACE_PX = 6;
/** Where things that show together are. For two with a gap between them, as a gate has, it is the middle of the gap. */
function placeOfGroup(things: Thing[], at: number): Point {
  // A thing that slides in from outside shows only in part at first, so ignore its position along its path.
  const travel = travelOf(things.flatMap((thing) => movesOf(thing, at, at + 20)));
  const boxes = things.map((thing) => placeAt(thing, at).box);
  const middleOn = (low: "left" | "bottom", high: "right" | "top"): number => {
    const [first, second] = boxes.toSorted((a, b) => a[low] - b[low]);
    const last = boxes.toSorted((a, b) => b[high] - a[high])[0];
    const hasGap = first && second && last && boxes.length === 2 && first[high] < second[low];
    return hasGap ? (first[high] + second[low]) / 2 : mean(boxes.map((box) => (box[low] + box[high]) / 2));
  };
  const isAlong = (axis: "x" | "y") => Math.abs(travel[axis]) > norm(travel) * 0.95;
  return { x: isAlong("x") ? 0 : middleOn("left", "right"), y: isAlong("y") ? 0 : middleOn("bottom", "top") };
}

/** How often, within one game, an actor showed in another place than the time before, and how often in the same. */
export function findVariety(
  { cast }: Stage,
  actor: string,
  recordings: Recording[],
): { changes: number; repeats: number } {
  const variety = { changes: 0, repeats: 0 };
  for (const recording of recordings) {
    const until = lastOfPlay(recording, cast);
    const appearances = (findEffects({ form: "A appears", actor }, recording, cast) ?? []).filter(
      ({ at }) => at < until,
    );
    const groups: { at: number; things: Thing[] }[] = [];
    for (const { at, things } of appearances) {
      const last = groups.at(-1);
      if (last && at - last.at <= 3) last.things.push(...things);
      else groups.push({ at, things: [...things] });
    }
    const places = groups.map(({ things, at }) => placeOfGroup(things, at + 3));
    for (const [index, place] of places.slice(1).entries()) {
      variety[distance(place, places[index] as Point) > SAME_PLACE_PX ? "changes" : "repeats"]++;
    }
  }
  return variety;
}
