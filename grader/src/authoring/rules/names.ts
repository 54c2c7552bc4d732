import type { Counter } from "../../probes/sight/counters.ts";
import { nearestSide } from "../../probes/sight/space.ts";
import { groupBy } from "../../probes/statistics.ts";
import type { ActorDescription, NumberDescription } from "../../rubric/actor-description.ts";
import type { Box } from "../../scene/index.ts";
import { looksOf, nameByLooks, numbered } from "../observation.ts";
import type { Lesson } from "./learner.ts";
import type { Kind } from "./things.ts";

// Things and numbers are named for the parts that they play, so that two solutions of one task get the same names.

function partOf(kind: Kind, kinds: Kind[], lessons: Lesson[]): string {
  if (kind.isPlayer) return "player";
  if (kind.source) return kind.source.isPlayer ? "shot" : "enemy-shot";
  const own = lessons.filter(({ rule }) => rule.if?.split(" ").includes(kind.name));
  const meets = (isOther: (other: Kind) => boolean | undefined): Lesson[] =>
    own.filter(({ rule }) => kinds.some((other) => isOther(other) && rule.if?.startsWith(`${other.name} touches`)));
  const withPlayer = meets(({ isPlayer }) => isPlayer);
  if (!kind.isMany && own.some(({ rule }) => rule.then === `${kind.name} bounces`)) return "ball";
  if (kind.moves && meets(({ source }) => source?.isPlayer).length > 0) return "enemy";
  if (withPlayer.some(({ criterion }) => criterion === "losing")) return "obstacle";
  if (withPlayer.length > 0) return "item";
  const isHit = own.some(({ rule }) => rule.if?.endsWith(` ${kind.name}`));
  return isHit ? "target" : nameByLooks(kind.group.actor);
}

function describeConduct({ isPlayer, moves, isMany, source }: Kind): ActorDescription {
  if (isPlayer) return { controlled: true, ...(moves && { moving: true }) };
  if (source) return { from: source.name };
  return { controlled: false, moving: moves, ...(isMany && { swarm: true }) };
}

/** Kinds that move alike and play the same part, as all the obstacles of a game do, are one swarm. The first stands for it. */
export function withoutTwins(kinds: Kind[], lessons: Lesson[]): Kind[] {
  const roleOf = (kind: Kind): string =>
    kind.isPlayer ? kind.name : [partOf(kind, kinds, lessons), kind.moves, kind.direction].join();
  return [...groupBy(kinds, roleOf).values()].flatMap(([first, ...twins]) =>
    first ? { ...first, isMany: first.isMany || twins.length > 0 } : [],
  );
}

/** A name and a description for each kind. Looks and places are given only to tell apart two that play the same part. */
export function nameKinds(kinds: Kind[], lessons: Lesson[], field: Box) {
  const parts = kinds.map((kind) => partOf(kind, kinds, lessons));
  const names = numbered(parts);
  return kinds.map((kind, index) => {
    const hasTwin = parts.filter((part) => part === parts[index]).length > 1;
    const mark = kind.isPlayer ? { side: nearestSide(kind.group.start, field) } : looksOf(kind.group.actor);
    const description: ActorDescription = { ...describeConduct(kind), ...(hasTwin && mark) };
    return { kind, name: names[index] as string, description };
  });
}

/** The number that calls itself the score, or else the first that rises. One that rises at a side may count misses. */
function findScore(counters: ReadonlyMap<string, Counter>, lessons: Lesson[]): string | undefined {
  const numbers = [...counters.keys()];
  const risingIn = ({ rule }: Lesson) => numbers.filter((number) => (rule.then ?? rule.always) === `${number} rises`);
  const awayFromSides = lessons.filter(({ rule }) => !rule.if?.includes(" reaches "));
  const captioned = numbers.find((number) => counters.get(number)?.caption === "score");
  return captioned ?? [...awayFromSides, ...lessons].flatMap(risingIn)[0];
}

function useOf(number: string, { caption }: Counter, lessons: Lesson[]): string {
  if (lessons.some(({ rule }) => rule.always === `${number} falls`)) return "timer";
  if (lessons.some(({ rule }) => rule.then === `${number} falls`)) return "lives";
  return caption.slice(0, 20) || "number";
}

export function nameNumbers(counters: ReadonlyMap<string, Counter>, lessons: Lesson[]) {
  const score = findScore(counters, lessons);
  const names = numbered(
    [...counters].map(([number, counter]) => (number === score ? "score" : useOf(number, counter, lessons))),
  );
  return [...counters].map(([standIn, counter], index) => {
    const name = names[index] as string;
    const description: NumberDescription = [name, ""].includes(counter.caption)
      ? {}
      : { captions: [name, counter.caption.slice(0, 80)] };
    return { standIn, counter, name, description };
  });
}
