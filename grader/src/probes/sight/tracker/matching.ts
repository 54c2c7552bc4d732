import { distance, grow, type Point, shareIn } from "../../../scene/index.ts";
import { groupBy } from "../../statistics.ts";
import { areNeighbours, isOutOfOrder, matchOrderedChain, matchUnorderedChain } from "./chains.ts";
import { isSameSize, type PaintMark, placeAt } from "./marks.ts";
import { Nearby } from "./nearby.ts";
import type { Figure } from "./parts.ts";
import { isNear, type Pair, reachOf, type TrackedThing, zip } from "./thing.ts";

const FEW_COLORS = 3;
/** A sprite that turns or pulses changes its size by less than this factor from one picture to the next. */
const MAX_RESIZE = 1.3;
/** The box around a picture grows by up to this factor when that is tilted at once. */
const MAX_PICTURE_RESIZE = 1.8;

const boxAt = ({ x, y }: Point) => ({ left: x, right: x, bottom: y, top: y });

function expectedPlace({ figure, step }: TrackedThing): Point {
  return step ? { x: figure.x + step.x, y: figure.y + step.y } : figure;
}

/** Sprites are drawn in the same order from objects of their own, which the game moves. */
function matchObjects(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  if (figures.length < things.length) return undefined;
  const pairs = zip(things, figures);
  const moved = pairs.filter(([thing, figure]) => thing.figure.place !== figure.place);
  const isSameObject = ([thing, { shape }]: Pair): boolean =>
    !!shape.followsObject && shape.id === thing.figure.shape.id;
  return moved.length > 0 && moved.every(isSameObject) ? pairs : undefined;
}

/** Matches separate, retained shapes by their ids, which works even when the oldest goes just as a new one comes. */
function matchKept(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  const isLoose = things.every(
    ({ figure }, at) => at === 0 || !areNeighbours(figure, (things[at - 1] as TrackedThing).figure),
  );
  if (!isLoose || !figures.every(({ shape }) => shape.retained && shape.followsObject)) return undefined;
  const byId = new Map(things.map((thing) => [thing.figure.shape.id, thing]));
  const pairs = figures.flatMap((figure): Pair[] => {
    const thing = byId.get(figure.shape.id);
    return thing ? [[thing, figure]] : [];
  });
  return pairs.length > 0 && pairs.length < Math.min(things.length, figures.length) ? pairs : undefined;
}

/** Nothing has moved, though more may have been added. */
function matchStanding(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  return things.every(({ figure }, at) => figure.place === figures[at]?.place) ? zip(things, figures) : undefined;
}

/** Most games draw the same things in the same order. One of them may have jumped, like a ball after a point. */
function matchInOrder(things: TrackedThing[], figures: Figure[]): Pair[] | undefined {
  if (things.length !== figures.length) return undefined;
  const pairs = zip(things, figures);
  return pairs.filter(([thing, figure]) => !isNear(thing.figure, figure)).length <= 1 ? pairs : undefined;
}

function isAboutSameSize(a: PaintMark, b: PaintMark): boolean {
  const most = a.form === "image" && firstWord(a) === firstWord(b) ? MAX_PICTURE_RESIZE : MAX_RESIZE;
  const isClose = (one: number, other: number): boolean => Math.max(one, other) <= Math.min(one, other) * most;
  const [short, long] = [Math.min, Math.max].map((pick) => isClose(pick(a.width, a.height), pick(b.width, b.height)));
  return !!short && !!long;
}

/** The first word of a picture's name, which `head_up.png` and `head_left.png` share. */
const firstWord = ({ shape }: PaintMark): string | undefined => shape.name?.match(/[A-Z]?[a-z]+/)?.[0];

/** From 0 for the same look, to 3 for another colour and picture. */
function unlikeness(was: PaintMark, now: PaintMark): number {
  return Number(firstWord(was) !== firstWord(now)) * 2 + Number(was.color !== now.color);
}

function areOtherSprites([{ figure: was }, now]: Pair): boolean {
  return (
    was.form === "image" && now.form === "image" && firstWord(was) !== firstWord(now) && !isAboutSameSize(was, now)
  );
}

function leftOver(things: TrackedThing[], figures: Figure[], pairs: Pair[]): [TrackedThing[], Figure[]] {
  const taken = new Set<TrackedThing | Figure>(pairs.flat());
  return [things.filter((thing) => !taken.has(thing)), figures.filter((figure) => !taken.has(figure))];
}

/** Those that are exactly where they were, or where their last step leads. */
function matchExactly(things: TrackedThing[], figures: Figure[]): Pair[] {
  const expected = new Map<string, TrackedThing>();
  for (const thing of things) {
    const { x, y } = expectedPlace(thing);
    expected.set(placeAt(thing.figure, x, y) + thing.figure.color, thing);
  }
  return figures.flatMap((figure): Pair[] => {
    const thing = expected.get(figure.place + figure.color);
    expected.delete(figure.place + figure.color);
    return thing ? [[thing, figure]] : [];
  });
}

/** Pairs things with figures of their size nearby: the most alike first, and of those the nearest. */
function matchByNearness(
  allThings: TrackedThing[],
  allFigures: Figure[],
  mayBe: (was: PaintMark, now: PaintMark) => boolean,
): Pair[] {
  const pairs = matchExactly(allThings, allFigures);
  const [things, figures] = leftOver(allThings, allFigures, pairs);
  const nearby = new Nearby<TrackedThing>();
  for (const thing of things) nearby.add(boxAt(thing.figure), thing);
  const options = figures.flatMap((figure) =>
    nearby
      .find(grow(boxAt(figure), Math.min(300, reachOf(figure))))
      .filter(({ figure: was }) => isNear(was, figure) && isAboutSameSize(was, figure) && mayBe(was, figure))
      .map((thing) => {
        const px = Math.min(distance(thing.figure, figure), distance(expectedPlace(thing), figure));
        return { thing, figure, cost: unlikeness(thing.figure, figure) * 1e6 + px };
      }),
  );
  const taken = new Set<TrackedThing | Figure>();
  for (const { thing, figure } of options.sort((a, b) => a.cost - b.cost)) {
    if (taken.has(thing) || taken.has(figure)) continue;
    taken.add(thing).add(figure);
    pairs.push([thing, figure]);
  }
  return pairs;
}

/**
 * Matches what one call site drew. Tries the exact patterns first, then each colour apart, and then the nearest pairs.
 */
function matchWithinGroup(things: TrackedThing[], figures: Figure[]): Pair[] {
  const found =
    (things.length === figures.length ? matchStanding(things, figures) : undefined) ??
    matchObjects(things, figures) ??
    (isOutOfOrder(things) ? matchUnorderedChain(things, figures) : undefined) ??
    matchOrderedChain(things, figures) ??
    matchUnorderedChain(things, figures) ??
    matchStanding(things, figures) ??
    matchKept(things, figures) ??
    matchInOrder(things, figures);
  // One call may draw all of a game's sprites, and in no fixed order.
  const mayBeSame = (pair: Pair): boolean => things.length === 1 || !areOtherSprites(pair);
  if (found?.every(mayBeSame)) return found;
  const [oldColors, colors] = [groupBy(things, ({ figure }) => figure.color), groupBy(figures, ({ color }) => color)];
  const hasSameColors = colors.size === oldColors.size && [...colors.keys()].every((color) => oldColors.has(color));
  if (colors.size > 1 && colors.size <= FEW_COLORS && hasSameColors) {
    // One loop draws things of several kinds.
    return [...colors].flatMap(([color, ofColor]) => matchWithinGroup(oldColors.get(color) ?? [], ofColor));
  }
  const pairs = matchByNearness(things, figures, () => true);
  const [gone, come] = leftOver(things, figures, pairs);
  return gone.length === come.length ? [...pairs, ...zip(gone, come).filter(mayBeSame)] : pairs;
}

/**
 * Whether `now` may be `was` drawn by another line of code, as after a turn or in a flash. It must keep its colour, be
 * a picture, or stay in place.
 */
function mayBeRedrawn(was: PaintMark, now: PaintMark): boolean {
  return was.color === now.color || (was.form === "image" && now.form === "image") || shareIn(was.box, now.box) > 0.5;
}

/** A game may draw a chain from one function for each direction, so that the whole chain changes its site at a turn. */
function isDrawnByAnotherCaller([thing, another]: TrackedThing[], [figure]: Figure[]): boolean {
  return !!thing && !!another && !!figure && looksAlike(thing.figure, figure);
}

const looksAlike = (was: PaintMark, now: PaintMark): boolean =>
  was.color === now.color && was.form === now.form && isSameSize(was, now);

/** A chain whose first cells were drawn by one call, and whose new heads come from another, is in two groups for a while. */
function matchSplitChain(things: Map<string, TrackedThing[]>, figures: Map<string, Figure[]>) {
  for (const [heads, drawn] of figures) {
    const gain = drawn.length - (things.get(heads)?.length ?? 0);
    if (gain <= 0) continue;
    for (const [tails, old] of things) {
      const left = figures.get(tails) ?? [];
      if (left.length !== old.length - gain || !looksAlike((old[0] as TrackedThing).figure, drawn[0] as Figure))
        continue;
      const pairs = matchUnorderedChain([...old, ...(things.get(heads) ?? [])], [...left, ...drawn]);
      if (pairs) return { groups: [heads, tails], pairs };
    }
  }
  return undefined;
}

/** Decides which figure of a new picture is which thing of the last. Both come grouped by the call that drew them. */
export function match(things: Map<string, TrackedThing[]>, figures: Map<string, Figure[]>): Map<Figure, TrackedThing> {
  const orphans = new Set([...things].flatMap(([group, old]) => (figures.has(group) ? [] : [old])));
  const split = matchSplitChain(things, figures);
  const pairs = [...figures].flatMap(([group, drawn]) => {
    if (split?.groups.includes(group)) return group === split.groups[0] ? split.pairs : [];
    const old = things.get(group) ?? [...orphans].find((each) => isDrawnByAnotherCaller(each, drawn));
    if (old) orphans.delete(old);
    return old ? matchWithinGroup(old, drawn) : [];
  });
  const [allThings, allFigures] = [[...things.values()].flat(), [...figures.values()].flat()];
  if (pairs.length < Math.min(allThings.length, allFigures.length)) {
    pairs.push(...matchByNearness(...leftOver(allThings, allFigures, pairs), mayBeRedrawn));
  }
  return new Map(pairs.map(([thing, figure]) => [figure, thing]));
}
