import { distance, headingTowards, type Point, turnBetween } from "../../../scene/index.ts";
import { mean } from "../../statistics.ts";
import type { PaintMark } from "./marks.ts";

/** A larger turn at once is a thing that is drawn facing the way it goes, as the head of a chain is. */
const TURN_DEGREES = { least: 0.5, most: 44 };
/** Corners that shift by more than this have been drawn anew, or rounded to whole pixels. */
const SLACK_PX = 0.05;

/** The first three corners of a polygon, each with its distance and direction from their middle. */
function spokesOf({ shape: { points } }: PaintMark): { px: number; heading: number }[] {
  const corners = [0, 2, 4].map((at): Point => ({ x: points[at] ?? 0, y: points[at + 1] ?? 0 }));
  const middle = { x: mean(corners.map(({ x }) => x)), y: mean(corners.map(({ y }) => y)) };
  return corners.map((corner) => ({ px: distance(middle, corner), heading: headingTowards(middle, corner) }));
}

/** How far a polygon that kept its shape has turned, anticlockwise in degrees. It is 0 for anything else. */
export function rotationBetween(was: PaintMark, now: PaintMark): number {
  if (was.form !== "polygon" || now.form !== "polygon" || was === now) return 0;
  const [before, after] = [spokesOf(was), spokesOf(now)];
  const keptShape = before.every(({ px }, at) => Math.abs(px - (after[at]?.px ?? 0)) <= SLACK_PX);
  const degrees = turnBetween(before[0]?.heading ?? 0, after[0]?.heading ?? 0);
  const isTurn = Math.abs(degrees) >= TURN_DEGREES.least && Math.abs(degrees) <= TURN_DEGREES.most;
  return keptShape && isTurn ? degrees : 0;
}
