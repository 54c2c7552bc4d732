/**
 * A chain of cells is drawn where it was, less its tail and plus a new head. No cell has moved, but a player sees the
 * whole chain move, so its head stays the same thing.
 */
import { distance, headingTowards, turnBetween } from "../../../scene/index.ts";
import { isSameSize, type PaintMark } from "./marks.ts";
import type { Figure } from "./parts.ts";
import { isNear, type Pair, type TrackedThing, zip } from "./thing.ts";

export function areNeighbours(one: PaintMark, other: PaintMark): boolean {
  return isSameSize(one, other) && distance(one, other) <= 1.3 * Math.min(one.width, one.height);
}

/** A game may take an extra step in a frame, as at a turn. */
const MAX_STEPS = 2;
const MAX_GROWTH = 5;

/** Whether the second of a chain lies where the first came from. */
const leads = ([first, second]: TrackedThing[]): boolean =>
  second !== undefined && first?.cameFrom === second.figure.place;

/** Whether the chain is listed tail first. A cell that is added at the tail mustn't be read as a step backwards. */
const beginsWithTail = (chain: TrackedThing[]): boolean => leads(chain.toReversed()) && !leads(chain);

function rankFromHead(chain: TrackedThing[]): void {
  for (const [rank, thing] of chain.entries()) thing.rank = rank;
}

/**
 * Pairs a chain with its next picture, both listed head first, if its cells have followed the head by `steps` cells.
 */
function matchFromHead(things: TrackedThing[], figures: Figure[], steps: number): Pair[] | undefined {
  const [head, front] = [things[0] as TrackedThing, figures[0] as Figure];
  // A new tail may be put anywhere, so only the cells that were there before must have followed.
  const followers = Math.max(1, Math.min(things.length, figures.length) - steps);
  for (let at = 0; at < followers; at++) if (figures[at + steps]?.place !== things[at]?.figure.place) return undefined;
  if (!head.hasMoved) {
    // Where nothing has moved and nothing has left its place, one more cell may as well be one more thing.
    const onlyAdds = figures.length > things.length;
    return (onlyAdds ? areNeighbours : isNear)(head.figure, front) ? zip(things, figures) : undefined;
  }
  if (figures.length > things.length && beginsWithTail(things)) return undefined;
  // Don't take separate things for a chain when the oldest goes just as a new one comes. A real head moves to a nearby
  // cell, or wraps around to the far edge.
  const isInLine = head.figure.x === front.x || head.figure.y === front.y;
  if (!isInLine && distance(head.figure, front) > steps * 1.5 * Math.max(front.width, front.height)) return undefined;
  // A new cell just behind a lone head is its tail growing. One far behind is the head wrapping around from the other
  // edge.
  const isBehind = Math.abs(turnBetween(head.heading, headingTowards(head.figure, front))) > 179;
  return things.length === 1 && isBehind && isNear(head.figure, front) ? undefined : zip(things, figures);
}

/** For a chain that is drawn from its head to its tail, or from its tail to its head. */
export function matchOrderedChain(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  if (figures.length < 2 || figures.length > things.length + MAX_GROWTH) return undefined;
  for (let steps = 1; steps <= (things.some(({ hasMoved }) => hasMoved) ? MAX_STEPS : 1); steps++) {
    const pairs =
      matchFromHead(things, figures, steps) ?? matchFromHead(things.toReversed(), figures.toReversed(), steps);
    if (pairs?.[0]?.[0].rank === 0) rankFromHead(pairs.map(([thing]) => thing));
    if (pairs) return pairs;
  }
  return matchGrowthAhead(things, figures);
}

/** A lone head that grows by an extra step is now two cells beyond its old place, and is the farther one. */
function matchGrowthAhead([head, neck]: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  if (!head?.hasMoved || neck || figures.length !== 2) return undefined;
  const apart = (figure: Figure): number => distance(head.figure, figure);
  const [near, far] = figures.toSorted((a, b) => apart(a) - apart(b)) as [Figure, Figure];
  const isInRow = areNeighbours(near, far) && apart(near) > 0 && Math.abs(apart(far) - 2 * apart(near)) < 1;
  // Round a corner the farther cell might be a new tail, but that would be drawn last.
  const isRoundCorner =
    far === figures[0] && areNeighbours(near, far) && apart(near) > 0 && !areNeighbours(head.figure, far);
  return isInRow || isRoundCorner ? [[head, far]] : undefined;
}

/** The cells in the order in which they join up behind `front`, if they make one line that ends at the `tail`. */
function walkFrom(front: Figure, things: TrackedThing[], tail: TrackedThing): TrackedThing[] | undefined {
  const [chain, loose] = [[] as TrackedThing[], new Set(things.filter((thing) => thing !== tail))];
  for (let at: Figure = front; loose.size > 0; ) {
    const [next, another] = [...loose].filter(({ figure }) => areNeighbours(at, figure));
    if (!next || another) return undefined;
    loose.delete(next);
    chain.push(next);
    at = next.figure;
  }
  return areNeighbours((chain.at(-1) ?? tail).figure, tail.figure) ? [...chain, tail] : undefined;
}

/** Whether a chain is known to have been drawn in another order than from one end to the other. */
export function isOutOfOrder(things: TrackedThing[]): boolean {
  const ranked = things.filter(({ rank }) => Number.isFinite(rank)).length;
  // A cell that is new has no rank yet, and is the tail.
  const ranks = things.map(({ rank }) => Math.min(rank, ranked));
  return ranks.some((rank, at) => at > 0 && Math.abs(rank - (ranks[at - 1] as number)) > 1);
}

/** For a chain that is drawn cell by cell of its board, or that moves its tail to the front. */
export function matchUnorderedChain(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  const growth = figures.length - things.length;
  if (things.length < 2 || growth < 0 || growth > 1) return undefined;
  const byPlace = new Map(figures.map((figure) => [figure.place, figure]));
  const oldPlaces = new Set(things.map(({ figure }) => figure.place));
  const fronts = figures.filter(({ place }) => !oldPlaces.has(place));
  const [front, another] = fronts;
  if (!front || fronts.length > MAX_STEPS || byPlace.size !== figures.length) return undefined;
  if (another && (!areNeighbours(front, another) || figures.length <= MAX_STEPS)) return undefined;
  const ranked = things.toSorted((a, b) => (a.rank === b.rank ? 0 : a.rank - b.rank));
  const tail = growth === 0 && !another ? things.find(({ figure }) => !byPlace.has(figure.place)) : undefined;
  const walked = tail && ranked[0]?.rank !== 0 ? walkFrom(front, things, tail) : undefined;
  // Try each possible order from head to tail, and take the first in which the head leads into the new cells and the
  // body stays on its old places.
  for (const chain of [ranked, ranked.toReversed(), ...(walked ? [walked] : [])]) {
    const [head, neck] = chain as [TrackedThing, TrackedThing];
    const ahead = fronts.toSorted((a, b) => distance(b, head.figure) - distance(a, head.figure));
    const isInLine = [ahead.at(-1) as Figure, neck.figure].every((next) => areNeighbours(head.figure, next));
    const bodyLength = figures.length - fronts.length;
    const body = chain.slice(0, bodyLength).flatMap(({ figure }) => byPlace.get(figure.place) ?? []);
    if (!(head.rank === 0 || isInLine) || new Set(body).size !== bodyLength) continue;
    if (growth > 0 && beginsWithTail(chain)) continue;
    rankFromHead(chain);
    return zip(chain, [...ahead, ...body]);
  }
  return undefined;
}
