import type { Leaf } from "./elements.ts";

const CELLS = { fewest: 9, most: 49, leastPx: 20 };
/** Borders make the cells of one board differ in size by up to this share. */
const SIZE_SLACK = 0.12;

const widthOf = ({ left, right }: Leaf): number => right - left;
const heightOf = ({ top, bottom }: Leaf): number => bottom - top;

function areAlike(a: Leaf, b: Leaf): boolean {
  const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= one * SIZE_SLACK;
  return a.element.tagName === b.element.tagName && isNear(widthOf(a), widthOf(b)) && isNear(heightOf(a), heightOf(b));
}

/**
 * The first large set of like elements. A board's cells often have no paint until they are played. Those that were
 * found `before` stay the cells while they show, since marks may stretch some of them.
 */
export function findCells(leaves: Leaf[], before: Leaf[]): Leaf[] {
  const same = leaves.filter(({ element }) => before.some((cell) => cell.element === element));
  if (same.length > 0 && same.length === before.length) return same;
  let left = leaves.filter((leaf) => Math.min(widthOf(leaf), heightOf(leaf)) >= CELLS.leastPx);
  while (left.length >= CELLS.fewest) {
    const first = left[0] as Leaf;
    const alike = left.filter((leaf) => areAlike(first, leaf));
    if (alike.length >= CELLS.fewest) return alike.length <= CELLS.most ? alike : [];
    left = left.filter((leaf) => !alike.includes(leaf));
  }
  return [];
}
