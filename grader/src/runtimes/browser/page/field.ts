import { VIEWPORT } from "../page-link.ts";
import { innerArea } from "./boxes.ts";
import { type Area, areaAround, covers, type DrawCall, sizeOf } from "./draw-calls.ts";
import type { Layer } from "./elements.ts";
import type { Leaf } from "./layout.ts";

/** Anything smaller than this share of the page's viewport is a part of the game, and not its field. */
const SMALLEST_SHARE = 0.03;
const INNER_SHARE = 0.6;
const ORNAMENT_SHARE = 0.9;
/** A board of cells has at least so many, and they cover this share of it. */
const LATTICE = { leastCells: 100, share: 0.7 };
/** A panel that holds only these is a menu. */
const CONTROLS = "button, input, select, a";

export const viewport: Area = { left: 0, top: 0, right: VIEWPORT.width, bottom: VIEWPORT.height };

const isLarge = (area: Area): boolean => sizeOf(area) >= SMALLEST_SHARE * sizeOf(viewport);

/** An SVG figure has none inside it, so the court of a drawing stands for the whole drawing. */
const holderOf = ({ element }: DrawCall): Element | undefined =>
  (element instanceof SVGElement && element.ownerSVGElement) || element;

/** The smallest painted box that holds most of the pieces, or the board inside such a panel. */
function findBoard(boxes: DrawCall[], pieces: Element[]): Element | undefined {
  const large = boxes.filter(isLarge);
  const held = large.map(
    (box) => pieces.filter((piece) => piece !== box.element && holderOf(box)?.contains(piece)).length,
  );
  const most = Math.max(2, ...held);
  const holding = (count: number): DrawCall[] =>
    large
      .filter((box, at) => (held[at] as number) >= count && box.element !== document.body && !covers(box, viewport))
      .sort((a, b) => sizeOf(a) - sizeOf(b));
  const [outer] = holding(Math.max(2, most * 0.4));
  // A panel around the board may hold more ornaments than the board holds pieces.
  const isMostOfOuter = (box: DrawCall): boolean =>
    !!outer?.element?.contains(box.element as Element) && sizeOf(box) >= sizeOf(outer) * INNER_SHARE;
  return (holding(2).findLast((box) => box !== outer && isMostOfOuter(box)) ?? outer)?.element;
}

/** The box that all freely placed things count their places from. It needs no paint, but the game must not move it. */
function findStage(boxes: DrawCall[]): Element | undefined {
  const free = boxes.flatMap(({ element }) =>
    element instanceof HTMLElement && getComputedStyle(element).position === "absolute" ? element : [],
  );
  if (free.length < 2) return undefined;
  for (let box = free[0]?.offsetParent; box instanceof HTMLElement && box !== document.body; box = box.offsetParent) {
    const [stage, area, { left, top, transform }] = [box, innerArea(box), box.style];
    const isFitting = isLarge(area) && !covers(area, viewport) && !(left || top || transform);
    if (isFitting && free.every((thing) => stage.contains(thing))) return stage;
  }
  return undefined;
}

/** The box around many square cells of one size that lie side by side. What holds them may have no paint, or be far wider. */
function findLattice(boxes: DrawCall[]): Area | undefined {
  const squares = boxes.filter(({ left, right, top, bottom }) => Math.abs(right - left - (bottom - top)) <= 2);
  const bySize = Map.groupBy(squares, ({ left, right }) => Math.round(right - left));
  const cells = [...bySize.values()].find(({ length }) => length >= LATTICE.leastCells);
  if (!cells) return undefined;
  const area = areaAround(cells.flatMap(({ left, top, right, bottom }) => [left, top, right, bottom]));
  return cells.length * sizeOf(cells[0] as Area) >= sizeOf(area) * LATTICE.share ? area : undefined;
}

/** A canvas that fills the window behind the page, or lets clicks through, only adorns a game that has a place of its own. */
export function withoutOrnaments(layers: Layer[], cells: Leaf[]): Layer[] {
  const isOrnament = (layer: Layer): boolean => {
    if (!("canvas" in layer) || sizeOf(layer.area) < sizeOf(viewport) * ORNAMENT_SHARE) return false;
    const { zIndex, pointerEvents } = getComputedStyle(layer.canvas);
    return Number(zIndex) < 0 || pointerEvents === "none";
  };
  const isSmallerCanvas = (layer: Layer): boolean =>
    "canvas" in layer && isLarge(layer.area) && sizeOf(layer.area) < sizeOf(viewport) * ORNAMENT_SHARE;
  return cells.length > 0 || layers.some(isSmallerCanvas) ? layers.filter((layer) => !isOrnament(layer)) : layers;
}

/** The element that was last taken for the field. It stays the field while it is empty. */
let last: Element | undefined;

/** The part of the page that the game is played in: its largest canvas, its board, its stage, or else the whole viewport. */
export function findField(layers: Layer[], cells: Leaf[]): Area {
  const canvases = layers.flatMap((layer) => ("canvas" in layer && isLarge(layer.area) ? [layer.area] : []));
  if (canvases.length > 0) return canvases.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  const boxes = layers.flatMap((layer) => ("form" in layer && layer.form !== "text" && layer.element ? [layer] : []));
  const isPiece = (box: DrawCall): boolean => !isLarge(box) && !box.element?.matches(CONTROLS);
  const pieces = new Set([...boxes.filter(isPiece), ...cells].map(({ element }) => element as Element));
  const kept =
    last?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && isLarge(innerArea(last))
      ? last
      : undefined;
  last = findBoard(boxes, [...pieces]) ?? kept ?? findStage(boxes);
  const field = last ? innerArea(last) : viewport;
  const lattice = findLattice(boxes);
  return lattice && sizeOf(lattice) < sizeOf(field) * LATTICE.share ? lattice : field;
}
