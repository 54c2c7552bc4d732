import {
  type Actor,
  areaOf,
  type Box,
  boundsOf,
  boxOf,
  contains,
  encloses,
  grow,
  heightOf,
  middleOf,
  type Scene,
  type Shape,
  unite,
  widthOf,
} from "../../scene/index.ts";
import { groupBy, mean } from "../statistics.ts";
import { findField, findStrokes } from "./field.ts";
import { lookOf } from "./kinds.ts";
import { shorterSideOf, shownActors } from "./space.ts";
import { legibleTexts } from "./texts.ts";

/** Lines or middles this near to each other lie at one place. */
const SLACK_PX = 6;
/** A box that fills this share of a cell is its tile. */
const TILE_SHARE = 0.8;
/** A picture that spans less of the field than this may be a player's mark, and isn't taken for the board. */
const PICTURED_SHARE = 0.45;
const PICTURE_FILE = /\.(png|jpe?g|gif|svg|webp)$/i;

/** The distinct values in rising order, where those within the slack count as one. */
function distinct(values: number[]): number[] {
  const clusters: number[][] = [];
  for (const value of values.toSorted((a, b) => a - b)) {
    const last = clusters.at(-1);
    if (last && value - (last.at(-1) as number) <= SLACK_PX) last.push(value);
    else clusters.push([value]);
  }
  return clusters.map(mean);
}

/** The first run of `count` evenly spaced values. */
function findEvenRun(values: number[], count: number): number[] | undefined {
  for (let start = 0; start + count <= values.length; start++) {
    const run = values.slice(start, start + count);
    const gaps = run.slice(1).map((value, at) => value - (run[at] as number));
    if (gaps.every((gap) => Math.abs(gap - (gaps[0] as number)) <= Math.max(SLACK_PX, gap * 0.1))) return run;
  }
  return undefined;
}

/** Where the cells begin and end along one axis, given the lines across it and how far the other lines reach. */
function findSpan(lines: number[], cells: number, reach: [number, number]): [number, number] | undefined {
  const within = lines.filter((at) => at >= reach[0] - SLACK_PX && at <= reach[1] + SLACK_PX);
  const framed = findEvenRun(within, cells + 1);
  if (framed) return [framed[0] as number, framed.at(-1) as number];
  const inner = findEvenRun(
    within.filter((at) => at > reach[0] + SLACK_PX * 2 && at < reach[1] - SLACK_PX * 2),
    cells - 1,
  );
  if (!inner || inner.length < 2) return inner && reach;
  const [first, last] = [inner[0] as number, inner.at(-1) as number];
  const cellPx = (last - first) / (cells - 2);
  return [first - cellPx, last + cellPx];
}

function findRuledBoard(scene: Scene, columns: number, rows: number): Box | undefined {
  const strokes = findStrokes(scene);
  const [upright, level] = [
    strokes.filter((box) => heightOf(box) > widthOf(box)),
    strokes.filter((box) => widthOf(box) > heightOf(box)),
  ];
  if (upright.length === 0 || level.length === 0) return undefined;
  const [tall, wide] = [upright.reduce(unite), level.reduce(unite)];
  const across = findSpan(distinct(upright.map((box) => middleOf(box).x)), columns, [wide.left, wide.right]);
  const up = findSpan(distinct(level.map((box) => middleOf(box).y)), rows, [tall.bottom, tall.top]);
  return across && up && { left: across[0], right: across[1], bottom: up[0], top: up[1] };
}

/** One large picture in the middle of the field that has the board's proportions. */
function findPicturedBoard(scene: Scene, field: Box, columns: number, rows: number): Box | undefined {
  const pictures = [
    ...shownActors(scene).flatMap((actor) => (PICTURE_FILE.test(actor.shape) ? [boxOf(actor)] : [])),
    ...scene.shapes.filter(({ form }) => form === "image").map(boundsOf),
  ];
  return pictures.findLast(
    (box) =>
      encloses(field, box) &&
      contains(box, middleOf(field)) &&
      shorterSideOf(box) >= shorterSideOf(field) * PICTURED_SHARE &&
      Math.abs((widthOf(box) * rows) / (heightOf(box) * columns) - 1) <= 0.05,
  );
}

/** The borders of a page's cells make them differ in size a little. */
const isAboutAsLarge = (a: Box, b: Box): boolean =>
  Math.abs(widthOf(a) - widthOf(b)) <= widthOf(a) * 0.12 && Math.abs(heightOf(a) - heightOf(b)) <= heightOf(a) * 0.12;

/** The cells that tiles stand for. Some tiles may be unseen, as where a board's lines are the borders of a few of them. */
function cellsOfTiles(tiles: Box[], columns: number, rows: number): Box[] | undefined {
  const middles = tiles.map(middleOf);
  const [xs, ys] = [distinct(middles.map(({ x }) => x)), distinct(middles.map(({ y }) => y))];
  if (xs.length !== columns || ys.length !== rows) return undefined;
  const [across, up] = [widthOf(tiles[0] as Box) / 2, heightOf(tiles[0] as Box) / 2];
  const cells = ys
    .toReversed()
    .flatMap((y) => xs.map((x) => ({ left: x - across, right: x + across, bottom: y - up, top: y + up })));
  const isSnug = areaOf(cells.reduce(unite)) <= areaOf(tiles[0] as Box) * cells.length * 1.3;
  return tiles.length >= cells.length || isSnug ? cells : undefined;
}

/** Tiles, buttons or holes of one size, of which there is one for each cell or for most. */
function findTiles(scene: Scene, columns: number, rows: number): Box[] | undefined {
  const boxes = [...shownActors(scene).map(boxOf), ...scene.shapes.map(boundsOf)].filter((box) => areaOf(box) > 0);
  const bySize = groupBy(boxes, (box) => `${Math.round(widthOf(box))} ${Math.round(heightOf(box))}`);
  const largestFirst = [...bySize.values()].sort(([a], [b]) => areaOf(b as Box) - areaOf(a as Box));
  const candidates = [
    ...largestFirst.filter(({ length }) => length >= columns * rows),
    ...largestFirst
      .map(([tile]) => boxes.filter((box) => isAboutAsLarge(tile as Box, box)))
      .filter(({ length }) => length > (columns * rows) / 2),
  ];
  return candidates.map((tiles) => cellsOfTiles(tiles, columns, rows)).find(Boolean);
}

export function divide(board: Box, columns: number, rows: number): Box[] {
  const [width, height] = [widthOf(board) / columns, heightOf(board) / rows];
  return Array.from({ length: columns * rows }, (_, at) => {
    const [left, top] = [board.left + (at % columns) * width, board.top - Math.floor(at / columns) * height];
    return { left, right: left + width, bottom: top - height, top };
  });
}

/**
 * The cells that the driver reports, in reading order, if they form the board. Their contents may shift them a little.
 */
export function findToldCells({ controls: { cells = [] } }: Scene, columns: number, rows: number): Box[] | undefined {
  if (cells.length !== columns * rows) return undefined;
  const fromTheTop = cells.toSorted((a, b) => middleOf(b).y - middleOf(a).y);
  const ranks = Array.from({ length: rows }, (_, row) =>
    fromTheTop.slice(row * columns, (row + 1) * columns).sort((a, b) => a.left - b.left),
  );
  const isRow = (rank: Box[]): boolean =>
    rank.every((cell, at) => at === 0 || middleOf(cell).x > (rank[at - 1] as Box).right);
  const liesUnder = (rank: Box[], row: number): boolean =>
    rank.every((cell, at) => row === 0 || middleOf(cell).y < (ranks[row - 1]?.[at]?.bottom ?? 0));
  return ranks.every((rank, row) => isRow(rank) && liesUnder(rank, row)) ? ranks.flat() : undefined;
}

/**
 * The cells of a board in reading order. They come from the driver, from tiles, from the spaces between lines, or else
 * from dividing the board's picture or the field evenly.
 */
export function findGrid(scene: Scene, columns: number, rows: number): Box[] {
  const cells = findToldCells(scene, columns, rows) ?? findTiles(scene, columns, rows);
  if (cells) return cells;
  const field = findField(scene);
  const board = findRuledBoard(scene, columns, rows) ?? findPicturedBoard(scene, field, columns, rows);
  return divide(board ?? field, columns, rows);
}

const describeTile = ({ color, outline }: Pick<Shape, "color" | "outline">): string => `tile ${color} ${outline}`;

/** Whether a part of what `readCell` gives is the cell's own tile. */
export const isTile = (part: string): boolean => part.startsWith("tile ");

/** A picture file is the same mark at any size, as where it is fitted to cells that differ a little. */
const describeActor = (actor: Actor): string =>
  PICTURE_FILE.test(actor.shape) ? `${actor.shape} ${actor.color}` : lookOf(actor);

function describePaint(shape: Shape): string {
  const box = boundsOf(shape);
  const size = `${Math.round(widthOf(box) / 4)} ${Math.round(heightOf(box) / 4)}`;
  return `${shape.name ?? shape.form} ${shape.color} ${shape.outline} ${size}`;
}

/** What is drawn in a cell, as a string that is equal for like marks in any two cells. */
export function readCell(scene: Scene, cell: Box): string {
  const [inside, around] = [
    grow(cell, -Math.min(widthOf(cell), heightOf(cell)) * 0.1),
    grow(cell, widthOf(cell) * 0.15),
  ];
  // A picture's transparent margin may reach further into the next cells than a shape does.
  const aroundPicture = grow(cell, widthOf(cell) * 0.25);
  const isInCell = (box: Box, isPicture: boolean): boolean =>
    contains(inside, middleOf(box)) && encloses(isPicture ? aroundPicture : around, box);
  // A button grows with its text, and its neighbours with it, so the size of a cell's own tile says nothing.
  const fillsCell = (form: string, box: Box): boolean =>
    ["square", "rectangle"].includes(form) && areaOf(box) >= areaOf(cell) * TILE_SHARE;
  const shapes = scene.shapes.filter((shape) => isInCell(boundsOf(shape), shape.form === "image"));
  // Paint that a library keeps is always among the shapes, whether or not it counts as an actor just now.
  const isKept = ({ layer }: Actor): boolean => shapes.some((shape) => shape.retained && shape.layer === layer);
  const looks = [
    // Skip the default turtle: it is the pen that draws the marks, and rests in the cell where it drew last.
    ...shownActors(scene)
      .filter(
        (actor) => actor.shape !== "classic" && isInCell(boxOf(actor), actor.image !== undefined) && !isKept(actor),
      )
      .flatMap((actor) =>
        fillsCell(actor.shape, boxOf(actor)) ? [describeTile(actor), ...(actor.bears ?? [])] : describeActor(actor),
      ),
    ...shapes.map((shape) => (fillsCell(shape.form, boundsOf(shape)) ? describeTile(shape) : describePaint(shape))),
    ...legibleTexts(scene)
      .filter(({ box }) => contains(cell, middleOf(box)) && widthOf(box) < widthOf(around))
      .map(({ text }) => `"${text.trim()}"`),
  ];
  return [...new Set(looks)].sort().join(", ");
}
