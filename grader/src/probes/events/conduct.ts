import type { EffectPhrase } from "../../rubric/rules/phrases.ts";
import { distance, figure, type Point } from "../../scene/index.ts";
import { minus } from "../sight/space.ts";
import { mean, median, minBy, sum } from "../statistics.ts";
import { type Displacement, dot, movesOf, norm, travelOf, UNIT, velocityAt } from "./motion.ts";
import { type Cast, roleOf } from "./named-things.ts";
import { placeAt, type Recording, type Thing } from "./recording.ts";

// The effects that last: how a thing moves over a stretch of a recording.

export type Conduct = Extract<EffectPhrase, { form: `A moves${string}` | `A speeds up${string}` }>;

export const isConduct = (effect: { form: string }): effect is Conduct => /^A (moves|speeds up)/.test(effect.form);

export interface Stretch {
  recording: Recording;
  from: number;
  to: number;
}

/** Whether an effect showed. `holds` is left out where the stretch can't tell, and `instead` says what was seen. */
export interface Sighting {
  holds?: boolean;
  instead?: string;
  /** Where it doesn't hold: the thing went the right way, but by another amount or at a steady speed. */
  isWrongPace?: boolean;
}

export const LEAST_TRAVEL_PX = 2;
/** The least ratios of speeds that aren't put down to rounding: within one run, and from before an event to after it. */
const FASTER = { inOneRun: 1.3, afterEvent: 1.03 };

function describeTravel({ x, y }: Point): string {
  if (Math.hypot(x, y) < LEAST_TRAVEL_PX) return "it didn't move";
  return `it moved ${Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "up" : "down"}`;
}

/** The furthest that the moves take a thing in one direction, from any place on the way. */
export function gainOf(moves: Displacement[], way: Point): number {
  let [gain, most] = [0, 0];
  for (const move of moves) {
    gain = Math.max(0, gain + dot(move, way));
    most = Math.max(most, gain);
  }
  return most;
}

/** In pixels a second, over whole steps. */
function speedOver(recording: Recording, moves: Displacement[]): number | undefined {
  const seconds = sum(moves.map(({ since, at }) => recording.seconds(since, at)));
  return seconds > 0 ? sum(moves.map(norm)) / seconds : undefined;
}

/** Whether a thing gains speed within its longest run in one direction. */
function accelerates(recording: Recording, moves: Displacement[], way: Point): Sighting {
  const runs: Displacement[][] = [[]];
  for (const move of moves) {
    if (dot(move, way) > 0) runs.at(-1)?.push(move);
    else runs.push([]);
  }
  const run = minBy(runs, ({ length }) => -length) ?? [];
  if (run.length === 0) return { holds: false, instead: describeTravel(travelOf(moves)) };
  if (run.length < 5) return {};
  // The first step may follow a long rest, and the last may be cut short by the ground.
  const speeds = run
    .slice(0, -1)
    .map(
      (move, index) => dot(move, way) / (index === 0 ? (run[1] as Displacement).at - move.at : move.at - move.since),
    );
  const count = Math.min(3, speeds.length >> 1);
  const [early, late] = [mean(speeds.slice(0, count)), mean(speeds.slice(-count))];
  // A thing that soon reaches its top speed shows the gain only in its first two steps.
  const hasSteadied = speeds.length > 8 && (speeds[0] as number) * 1.8 < late && (speeds[1] as number) < late;
  const perSecond = speedOver(recording, run.slice(1)) ?? 0;
  return {
    holds: late > early * FASTER.inOneRun || hasSteadied,
    instead: `it kept to about ${Math.round(perSecond)} px a second`,
    isWrongPace: true,
  };
}

/** Whether a thing goes faster after the moment `at` than it did before. */
export function compareSpeeds(recording: Recording, things: Thing[], at: number, to: number): Sighting {
  const speedsIn = (from: number, until: number) =>
    things.flatMap((thing) => {
      const moves = movesOf(thing, from, until).filter(({ since }) => since >= from);
      // Leave out steps that follow a pause, so that a wait after the event doesn't lower the measured speed.
      const usual = median(moves.map((move) => recording.seconds(move.since, move.at)));
      // A thing that turns round shifts its box, or is put back from a wall, so that step is left out too.
      const turns = (move: Displacement, index: number) =>
        [-1, 1].some((by) => dot(move, moves[index + by] ?? move) < 0);
      const even = moves.filter(
        (move, index) => recording.seconds(move.since, move.at) <= usual * 3 && !turns(move, index),
      );
      return even.length >= 2 ? (speedOver(recording, even) ?? []) : [];
    });
  const before = median(speedsIn(Math.min(at - 4, recording.later(at, -0.8)), at - 1));
  const after = median(speedsIn(at + 2, Math.max(at + 6, to)));
  if (Number.isNaN(before) || Number.isNaN(after)) return {};
  return {
    holds: after > before * FASTER.afterEvent,
    instead: `its speed went from ${Math.round(before)} to ${Math.round(after)} px a second`,
  };
}

/** How one thing moves in a stretch, with no regard to the cause. */
export function observeConduct(effect: Conduct, thing: Thing, { recording, from, to }: Stretch, cast: Cast): Sighting {
  const moves = movesOf(thing, from, to, thing.player !== undefined);
  const instead = describeTravel(travelOf(moves));
  switch (effect.form) {
    case "A moves":
      return { holds: Object.values(UNIT).some((way) => gainOf(moves, way) >= LEAST_TRAVEL_PX), instead };
    case "A moves DIR":
    case "A moves DIR by AMOUNT": {
      const way = UNIT[effect.direction];
      const gain = gainOf(moves, way);
      // A player that falls or bobs by itself may go much further that way than a short press takes it sideways.
      const isAloft = thing.player !== undefined && way.y === 0 && velocityAt(thing, from).y !== 0;
      const acrossPx = isAloft ? 0 : Math.abs(dot(travelOf(moves), { x: way.y, y: way.x }));
      const isThatWay = gain >= LEAST_TRAVEL_PX && gain >= acrossPx / 4;
      if (effect.form === "A moves DIR" || !isThatWay) return { holds: isThatWay, instead };
      const stride = median(moves.map((move) => dot(move, way)));
      const holds = [gain, stride].some((px) => Math.abs(px - effect.amount) <= Math.max(0.51, effect.amount * 0.02));
      return {
        holds,
        instead: `it moved ${figure(moves.length > 1 ? stride : gain)} px${moves.length > 1 ? " at a step" : ""}`,
        isWrongPace: true,
      };
    }
    case "A moves towards B":
    case "A moves away from B": {
      const sign = effect.form === "A moves towards B" ? 1 : -1;
      // Compare each step's direction with that to the nearest other thing, unless the two are within two steps.
      const cosines = moves.flatMap((move) => {
        const place = placeAt(thing, move.at - 1);
        const others = recording.shownOf(roleOf(cast, effect.other), move.at - 1).filter((other) => other !== thing);
        const nearest = minBy(
          others.map((other) => placeAt(other, move.at - 1)),
          (other) => distance(place, other),
        );
        const apart = nearest && minus(nearest, place);
        return apart && norm(apart) > norm(move) * 2 ? (sign * dot(move, apart)) / norm(move) / norm(apart) : [];
      });
      if (moves.length > 0 && cosines.length === 0) return {};
      return {
        holds: cosines.length > 0 && mean(cosines) > 0.5,
        instead: moves.length > 0 ? "it went its own way" : instead,
      };
    }
    case "A speeds up DIR":
      return accelerates(recording, moves, UNIT[effect.direction]);
    case "A speeds up": {
      const third = Math.floor(moves.length / 3);
      const [early, late] = [speedOver(recording, moves.slice(1, third)), speedOver(recording, moves.slice(-third))];
      if (moves.length === 0) return { holds: false, instead };
      return third < 3 || !early || !late ? {} : { holds: late > early * 1.05, instead: "it kept its speed" };
    }
  }
}
