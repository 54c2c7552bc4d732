import { type Actor, distance } from "../../scene/index.ts";
import { minBy } from "../statistics.ts";
import { isSameKind } from "./kinds.ts";

// An actor keeps its id for as long as the game draws it. But a game may also throw it away and make another: a new ball
// after a point, a new player for each level, or everything anew in each turn. This file decides which new actor then
// stands for the old one.

/** More than any distance in a window, so that the same colour counts before nearness. */
const OTHER_COLOR_COST = 1e6;

const visibleIds = new WeakMap<readonly Actor[], Set<number>>();

/** Those of some actors that show, and didn't among the `earlier` ones. */
export function findNewcomers(earlier: readonly Actor[], actors: readonly Actor[]): Actor[] {
  const known = visibleIds.get(earlier) ?? new Set(earlier.filter(({ visible }) => visible).map(({ id }) => id));
  visibleIds.set(earlier, known);
  return actors.filter(({ id, visible }) => visible && !known.has(id));
}

/**
 * Which of the `candidates` stands for `actor`, which was last seen among the `earlier` actors. That is the actor itself,
 * or else a newcomer of its kind: one of its colour if there is one, and of those the nearest.
 */
export function findSuccessor(
  actor: Actor,
  earlier: readonly Actor[],
  candidates: readonly Actor[],
): Actor | undefined {
  const isAlike = (each: Actor): boolean => each.visible && isSameKind(each, actor);
  // Two actors that differ only in colour may both be drawn anew, and neither then stands for the other.
  const isGone = (other: Actor): boolean =>
    other.visible && candidates.every(({ id, visible }) => !visible || id !== other.id);
  const standsForAnother = (newcomer: Actor): boolean =>
    newcomer.color !== actor.color &&
    earlier.some((other) => other.color === newcomer.color && isSameKind(other, newcomer) && isGone(other));
  const newcomers = findNewcomers(earlier, candidates).filter((each) => isAlike(each) && !standsForAnother(each));
  return (
    candidates.find((each) => each.id === actor.id && isAlike(each)) ??
    minBy(newcomers, (each) => distance(each, actor) + (each.color === actor.color ? 0 : OTHER_COLOR_COST))
  );
}

/**
 * Whether `candidate` may have come in the place of an item that `taker` took. The next item may be of another kind, so
 * any newcomer will do, except a new part of the taker's own body.
 */
export function mayBeNextItem(candidate: Actor, earlier: readonly Actor[], item: Actor, taker: Actor): boolean {
  const isNew = earlier.every(({ id }) => id !== candidate.id);
  return isNew && (isSameKind(candidate, item) || !isSameKind(candidate, taker));
}
