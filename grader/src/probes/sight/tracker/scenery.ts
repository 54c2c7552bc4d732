import {
  areaOf,
  type Box,
  contains,
  distance,
  type GameWindow,
  heightOf,
  overlaps,
  unite,
  widthOf,
} from "../../../scene/index.ts";
import { groupBy, minBy } from "../../statistics.ts";
import { areNeighbours } from "./chains.ts";
import { isSameSize, type PaintMark } from "./marks.ts";

/** An `eraser` has the colour of what it lies on, so a player sees only that something else is gone. */
export type PaintRole = "thing" | "scenery" | "eraser";

/** So many marks from one site, spread over this share of the window, are a board or a sky. */
const BOARD = { marks: 24, share: 0.7 };
/** A board in a part of the window is told from a wall of targets by its many square cells. */
const SMALL_BOARD = { marks: 100, share: 0.3 };
/** Marks that are spread as widely, but are neither tiles nor specks, are a swarm of things up to this number. */
const LARGEST_SWARM = 60;
const LARGEST_SPECK_PX = 8;
const SCATTERED = { leastPx: 12, mostMarks: 150 };
/** A board's few cells of another colour are the pieces on it. */
const MAX_PIECES = 12;
/** A size that no more than this many marks share isn't the size of a board's cells. */
const MAX_STRAYS = 3;
/** What spans this share of the window's width or height, or covers this share of it, is a wall, a net or a court. */
const WALL = { span: 0.85, area: 0.2 };
/** Narrower pictures in a row may be bricks. */
const STRIP_TILE_SHARE = 0.25;
const LONGEST_STEP_PX = 40;

interface Board {
  box: Box;
  /** The colours of its empty cells. Undefined if it has so many colours that every cell counts as scenery. */
  colors?: Set<string>;
  /** Its cells fill its box. Stars, or blocks that line the edges, are spread as widely and don't. */
  isTiled: boolean;
}

const cellLook = ({ form, width, height, color, isFilled }: PaintMark): string =>
  `${form} ${width} ${height} ${color} ${isFilled}`;

/** Marks of some size that stand in no rows or columns are things that were put down at random. */
function isScattered(marks: PaintMark[]): boolean {
  const ranks = new Set(marks.map(({ x }) => x)).size + new Set(marks.map(({ y }) => y)).size;
  const areSizeable = marks.every(({ width, height }) => Math.min(width, height) >= SCATTERED.leastPx);
  return areSizeable && marks.length <= SCATTERED.mostMarks && ranks > marks.length * 1.2;
}

/** A loop over a board may skip its empty cells. It then draws a chain of cells and, apart, one of another colour. */
function arePiecesOfBoard(marks: PaintMark[]): boolean {
  const isCell = (mark: PaintMark) => mark.width === mark.height && isSameSize(mark, marks[0] as PaintMark);
  if (marks.length >= BOARD.marks || !marks.every(isCell)) return false;
  const apart = marks.filter((mark) => !marks.some((other) => other !== mark && areNeighbours(mark, other)));
  const chain = marks.filter((mark) => !apart.includes(mark));
  return (
    chain.length > 0 && apart.length > 0 && apart.every(({ color }) => chain.every((cell) => cell.color !== color))
  );
}

function findBoard(marks: PaintMark[], view: Box): Board | undefined {
  const areSpecks = marks.every(({ width, height }) => Math.max(width, height) <= LARGEST_SPECK_PX);
  // The obstacles of a whole level may wait beside the window.
  const shown = areSpecks ? marks : marks.filter(({ box }) => overlaps(box, view));
  if (shown.length < BOARD.marks) return undefined;
  // One call may draw a wall of targets and also a few other things, far from it.
  const sizes = [...groupBy(marks, ({ width, height }) => `${width} ${height}`).values()];
  const cells = sizes.filter(({ length }) => length > MAX_STRAYS).flat();
  const box = (marks.length - cells.length <= MAX_PIECES ? cells : marks).map((mark) => mark.box).reduce(unite);
  const share = areaOf(box) / areaOf(view);
  const isSmallBoard =
    marks.length >= SMALL_BOARD.marks &&
    share >= SMALL_BOARD.share &&
    marks.every(({ form, width, height }) => (form === "square" || form === "image") && width === height);
  if (share < BOARD.share && !isSmallBoard) return undefined;
  const isTiled = marks.length * areaOf((marks[0] as PaintMark).box) >= areaOf(box) * 0.4;
  if (!isTiled && !areSpecks && marks.length < LARGEST_SWARM) return undefined;
  if (isScattered(marks)) return undefined;
  const common = [...groupBy(marks, ({ color }) => color)].filter(([, alike]) => alike.length > MAX_PIECES);
  const pieces = marks.length - common.reduce((sum, [, alike]) => sum + alike.length, 0);
  return {
    box,
    colors: pieces <= MAX_PIECES ? new Set(common.map(([color]) => color)) : undefined,
    isTiled,
  };
}

function isWall({ width, height }: PaintMark, view: Box): boolean {
  return (
    width >= WALL.span * widthOf(view) ||
    height >= WALL.span * heightOf(view) ||
    width * height >= WALL.area * areaOf(view)
  );
}

/** Copies of a wide picture that lie side by side across the window, such as the ground or a skyline that passes by. */
function findStrips(marks: readonly PaintMark[], view: Box): Set<PaintMark> {
  const wide = marks.filter(({ form, width }) => form === "image" && width >= widthOf(view) * STRIP_TILE_SHARE);
  const rows = groupBy(wide, ({ shape, y, width, height }) => `${shape.name} ${y} ${width} ${height}`);
  const isStrip = (tiles: PaintMark[]): boolean => {
    const length = widthOf(tiles.map(({ box }) => box).reduce(unite));
    return length >= WALL.span * widthOf(view) && length <= tiles.length * ((tiles[0] as PaintMark).width + 1);
  };
  return new Set([...rows.values()].filter(isStrip).flat());
}

/** A bar that sweeps sideways is an obstacle, however long. One that slides along itself is the ground passing by. */
function sweeps({ shift, width, height }: PaintMark, view: Box): boolean {
  if (!shift) return false;
  const isUpright = height > width;
  const [sideways, lengthways] = isUpright ? [shift.x, shift.y] : [shift.y, shift.x];
  const isNarrow = isUpright ? width < widthOf(view) * 0.5 : height < heightOf(view) * 0.35;
  return isNarrow && lengthways === 0 && Math.abs(sideways) <= LONGEST_STEP_PX;
}

export const isShortStroke = ({ width, height }: PaintMark): boolean => Math.max(width, height) <= LONGEST_STEP_PX * 2;

function isFlyingStroke(mark: PaintMark): boolean {
  const { shift } = mark;
  return shift !== undefined && isShortStroke(mark) && Math.hypot(shift.x, shift.y) <= LONGEST_STEP_PX;
}

/** Some drivers give moved paint a new id, and so no shift. It then came from the nearest like mark that has `gone`. */
function withShift(mark: PaintMark, gone: PaintMark[]): PaintMark {
  if (mark.shift || gone.length === 0) return mark;
  const alike = gone.filter((was) => was.site === mark.site && was.drawnAt < mark.drawnAt && isSameSize(was, mark));
  const was = minBy(alike, (each) => distance(each, mark));
  return was ? { ...mark, shift: { x: mark.x - was.x, y: mark.y - was.y } } : mark;
}

/** Tells things from scenery. It remembers what each call site has drawn before. */
export class Scenery {
  private readonly boards = new Map<PaintMark["site"], Board | undefined>();
  /** Sites that draw only the pieces of a board. */
  private readonly bareBoards = new Set<PaintMark["site"]>();
  /** The looks of boards' empty cells, which another call may draw again to rub something out. */
  private readonly emptyCells = new Set<string>();
  /** Sites that draw long bars or thin strokes, and whose marks have been seen to move. */
  private readonly moving = new Set<PaintMark["site"]>();
  /** The last picture's walls and short lines, from sites that have not been seen to move. */
  private readonly still: PaintMark[] = [];

  /** The role of each mark. They are given from back to front. */
  sort(marks: readonly PaintMark[], { view, background }: GameWindow): PaintRole[] {
    this.learnBoards(marks, view);
    const backdrops: { box: Box; colors: string[] }[] = [];
    const laid = new Set<Board>();
    const strips = findStrips(marks, view);
    const gone = this.takeGone(marks);
    // Strips, boards, and walls or lines that don't move are scenery. Any other mark is an eraser if it has the colour
    // of the backdrop under it or the look of an empty cell, and otherwise a thing.
    return marks.map((mark) => {
      if (strips.has(mark)) return "scenery";
      const board = this.boards.get(mark.site);
      if (board && (board.colors?.has(mark.color) ?? true)) {
        if (board.isTiled && mark.isFilled && !laid.has(board)) {
          laid.add(board);
          backdrops.push({ box: board.box, colors: [...(board.colors ?? [])] });
        }
        return "scenery";
      }
      if (mark.form === "line" || isWall(mark, view)) {
        const moved = withShift(mark, gone);
        if (mark.form === "line" ? isFlyingStroke(moved) : sweeps(moved, view)) this.moving.add(mark.site);
        if (this.moving.has(mark.site) && (mark.form !== "line" || !isWall(mark, view))) return "thing";
        if (mark.form !== "line" || isShortStroke(mark)) this.still.push(mark);
        if (mark.isFilled) backdrops.push({ box: mark.box, colors: [mark.color] });
        return "scenery";
      }
      // A ball that crosses a thin net of its own colour still shows.
      const isBehind = ({ box }: { box: Box }): boolean =>
        contains(box, mark) && widthOf(box) >= mark.width && heightOf(box) >= mark.height;
      const under = backdrops.findLast(isBehind)?.colors ?? [background];
      const hasOutline = mark.shape.outline !== "" && mark.shape.outline !== mark.color;
      const isErasing = mark.form !== "image" && !hasOutline && under.includes(mark.color);
      return isErasing || (this.emptyCells.size > 0 && this.emptyCells.has(cellLook(mark))) ? "eraser" : "thing";
    });
  }

  /** Whether a site draws a board, whose cells of different colours are different things. */
  isBoard(site: PaintMark["site"]): boolean {
    return this.boards.get(site) !== undefined || this.bareBoards.has(site);
  }

  /** The last picture's walls and short lines whose places are now empty, unless a whole pattern has gone. */
  private takeGone(marks: readonly PaintMark[]): PaintMark[] {
    const before = this.still.splice(0);
    if (before.length === 0) return before;
    const places = new Set(marks.map(({ place }) => place));
    const gone = before.filter(({ place }) => !places.has(place));
    return gone.length <= MAX_PIECES ? gone : [];
  }

  /** A site is judged when it first draws. What only grows large later, such as a trail, is no board. */
  private learnBoards(marks: readonly PaintMark[], view: Box): void {
    const newcomers = marks.filter(({ site }) => !this.boards.has(site));
    for (const [site, drawn] of groupBy(newcomers, (mark) => mark.site)) {
      const board = findBoard(drawn, view);
      this.boards.set(site, board);
      if (arePiecesOfBoard(drawn)) this.bareBoards.add(site);
      if (!board?.isTiled) continue;
      for (const mark of drawn) if (board.colors?.has(mark.color)) this.emptyCells.add(cellLook(mark));
    }
  }
}
