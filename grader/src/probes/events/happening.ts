import type { Point } from "../../scene/index.ts";
import type { Recording, Thing } from "./recording.ts";

/** One time that an event or an effect happened in a recording. */
export interface Happening {
  recording: Recording;
  /** The earliest moment at which a game could fairly respond to it. */
  from: number;
  /** The moment by which it had surely happened. */
  at: number;
  /** The last moment for its effects, where that is the end of a turn and not a span of time. */
  until?: number;
  /** The things that took part. */
  things: Thing[];
  /** It was a close call, such as a graze. An effect that follows counts, and one that doesn't proves nothing. */
  doubtful?: boolean;
  /** The game answered a close call, and so has counted it. */
  wasAnswered?: boolean;
  /** The unit vector towards the side that was reached, or the direction of travel that a bounce reversed. */
  normal?: Point;
  /** By how much a number changed, or a thing moved. */
  amount?: number;
  /** What the game said. */
  words?: string;
}

/** Whether it counts towards an event that must happen several times in one game. */
export const addsUp = ({ doubtful, wasAnswered }: Happening): boolean => !doubtful || wasAnswered === true;

/** Joins those that overlap in time and are of one meeting, as when a ball meets two bricks at once. */
export function joinSimultaneous(happenings: Happening[], slack = 2): Happening[] {
  const joined: Happening[] = [];
  for (const next of happenings.toSorted((a, b) => a.at - b.at)) {
    const same = joined.findLast(
      ({ at, things }) => next.at - at <= slack && things.some((thing) => next.things.includes(thing)),
    );
    if (!same) {
      joined.push({ ...next });
      continue;
    }
    same.from = Math.min(same.from, next.from);
    same.at = next.at;
    same.things = [...new Set([...same.things, ...next.things])];
    same.doubtful &&= next.doubtful;
  }
  return joined;
}
