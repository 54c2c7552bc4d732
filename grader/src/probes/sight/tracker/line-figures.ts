import { distance, type Point, unite } from "../../../scene/index.ts";
import { clamp } from "../../statistics.ts";
import { longerSideOf } from "../space.ts";
import { type PaintMark, readMark } from "./marks.ts";

// A game in the style of a vector display draws a ship or a rock line by line. Such lines are one thing.

const FEWEST_LINES = 3;
const LARGEST_FIGURE_PX = 200;
/** A line belongs to a figure if one of its ends is this near to another of the figure's lines. */
const JOINT_PX = 3;

function endsOf({ shape: { points } }: PaintMark): [Point, Point] {
  const [x = 0, y = 0, toX = 0, toY = 0] = points;
  return [
    { x, y },
    { x: toX, y: toY },
  ];
}

function liesOn(point: Point, [from, to]: [Point, Point]): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return distance(point, { x: from.x + dx * share, y: from.y + dy * share }) <= JOINT_PX;
}

const isLooseLine = ({ form, shape, box }: PaintMark): boolean =>
  form === "line" && shape.points.length === 4 && !shape.retained && longerSideOf(box) <= LARGEST_FIGURE_PX;

function joins(line: PaintMark, figure: PaintMark[]): boolean {
  const last = figure.at(-1);
  if (last?.color !== line.color) return false;
  const isJoined = (other: PaintMark): boolean => endsOf(line).some((end) => liesOn(end, endsOf(other)));
  return isJoined(last) || isJoined(figure[0] as PaintMark);
}

/** Lines that are all level or upright are walls, a grid or a digit. */
function asOneMark(lines: PaintMark[]): PaintMark | PaintMark[] {
  const [first] = lines;
  if (!first || lines.length < FEWEST_LINES || lines.every(({ width, height }) => width < 1 || height < 1))
    return lines;
  if (longerSideOf(lines.map(({ box }) => box).reduce(unite)) > LARGEST_FIGURE_PX) return lines;
  const points = lines.flatMap(({ shape }) => shape.points);
  return readMark({ ...first.shape, form: "polygon", color: "", outline: first.color, points }, first.drawnAt);
}

/** The marks again, with each run of short lines that hang together as one outline. */
export function joinLines(marks: PaintMark[]): PaintMark[] {
  if (!marks.some(isLooseLine)) return marks;
  const joined: (PaintMark | PaintMark[])[] = [];
  let figure: PaintMark[] = [];
  for (const mark of marks) {
    const isLine = isLooseLine(mark);
    if (figure.length > 0 && !(isLine && joins(mark, figure))) {
      joined.push(asOneMark(figure));
      figure = [];
    }
    (isLine ? figure : joined).push(mark);
  }
  return [...joined, asOneMark(figure)].flat();
}
