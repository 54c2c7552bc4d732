import { overlap } from "./draw-calls.ts";
import type { Leaf } from "./layout.ts";

const CELLS = { fewest: 9, most: 49, leastPx: 20 };
/** Borders make the cells of one board differ in size by up to this share. */
const SIZE_SLACK = 0.12;

const widthOf = ({ left, right }: Leaf): number => right - left;
const heightOf = ({ top, bottom }: Leaf): number => bottom - top;

function areAlike(a: Leaf, b: Leaf): boolean {
  const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= one * SIZE_SLACK;
  return a.element.tagName === b.element.tagName && isNear(widthOf(a), widthOf(b)) && isNear(heightOf(a), heightOf(b));
}

/** The largest group of leaves that lie side by side. A score's box may be just like a cell, but stands apart. */
function findLargestGroup(leaves: Leaf[]): Leaf[] {
  const left = new Set(leaves);
  let largest: Leaf[] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) {
      const gapPx = widthOf(member) / 2;
      for (const leaf of left) if (overlap(member, leaf, gapPx) && left.delete(leaf)) group.push(leaf);
    }
    if (group.length > largest.length) largest = group;
  }
  return leaves.filter((leaf) => largest.includes(leaf));
}

/** Those of a group that share a parent, or else the parent of their rows. A like box right beside them is no cell. */
function findFamily(group: Leaf[]): Leaf[] {
  const families = [
    Map.groupBy(group, ({ element }) => element.parentElement),
    Map.groupBy(group, ({ element }) => element.parentElement?.parentElement),
  ].flatMap((byAncestor) => [...byAncestor.values()]);
  return families.find(({ length }) => length >= CELLS.fewest && length > group.length / 2) ?? group;
}

/**
 * The first large set of like elements. A board's cells often have no paint until they are played. Those that were
 * found `before` stay the cells while they show, since the players' marks may stretch some of them.
 */
export function findCells(leaves: Leaf[], before: Leaf[]): Leaf[] {
  const same = leaves.filter(({ element }) => before.some((cell) => cell.element === element));
  if (same.length > 0 && same.length === before.length) return same;
  let left = leaves.filter((leaf) => Math.min(widthOf(leaf), heightOf(leaf)) >= CELLS.leastPx);
  while (left.length >= CELLS.fewest) {
    const first = left[0] as Leaf;
    const alike = left.filter((leaf) => areAlike(first, leaf));
    if (alike.length > CELLS.most) return [];
    if (alike.length >= CELLS.fewest) {
      const group = findLargestGroup(alike);
      return findFamily(group.length >= CELLS.fewest ? group : alike);
    }
    left = left.filter((leaf) => !alike.includes(leaf));
  }
  return [];
}
