import { innerArea, type Layer } from "./elements.ts";
import { type Area, covers, type Mark, sizeOf } from "./marks.ts";

/** Anything smaller than this share of the page's viewport is a part of the game, and not its field. */
const SMALLEST_SHARE = 0.03;
const INNER_SHARE = 0.6;

export function viewport(): Area {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** The element that was last taken for the board. It stays the board while it is empty. */
let lastBoard: Element | undefined;

/**
 * The part of the page that the game is played in: its largest canvas or, where it is made of elements, its board.
 * The board is the smallest painted box that holds most of the others. With neither, the field is the whole viewport.
 */
export function findField(layers: Layer[]): Area {
  const isLarge = (area: Area): boolean => sizeOf(area) >= SMALLEST_SHARE * sizeOf(viewport());
  const canvases = layers.flatMap((layer) => ("canvas" in layer && isLarge(layer.area) ? [layer.area] : []));
  if (canvases.length > 0) return canvases.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  const boxes = layers.flatMap((layer) => ("form" in layer && layer.form !== "text" && layer.element ? [layer] : []));
  const large = boxes.filter(isLarge);
  const held = large.map(
    (box) =>
      boxes.filter((other) => other !== box && box.element?.contains(other.element as Element) && !isLarge(other))
        .length,
  );
  const most = Math.max(2, ...held);
  const holding = (count: number): Mark[] =>
    large
      .filter((box, at) => (held[at] as number) >= count && box.element !== document.body && !covers(box, viewport()))
      .sort((a, b) => sizeOf(a) - sizeOf(b));
  const [outer] = holding(Math.max(2, most * 0.4));
  // A panel around the board may hold more buttons than the board holds pieces.
  const isMostOfOuter = (box: Mark): boolean =>
    !!outer?.element?.contains(box.element as Element) && sizeOf(box) >= sizeOf(outer) * INNER_SHARE;
  const board = holding(2).findLast((box) => box !== outer && isMostOfOuter(box)) ?? outer;
  lastBoard = (board ?? large.find(({ element }) => element === lastBoard))?.element;
  return lastBoard ? innerArea(lastBoard) : viewport();
}
