/** Puts a thing elsewhere by changing what the game keeps its place in: two of its numbers, or its element's style. */
import type { Point } from "../../../scene/index.ts";
import type { Area } from "./draw-calls.ts";
import { type Coordinates, listCoordinates, type Scope } from "./variables.ts";

/** A thing in the game's own units, with y down. */
export interface Whereabouts {
  area: Area;
  /** The game's numbers may be a step ahead of what it last drew. */
  lastStep: Point;
  fieldHeight: number;
}

const SLACK_PX = 2;
const PLACING_PROPERTY = /^(left|right|top|bottom|--.*)$/;
/** The way that a pixel more of each side moves an element. Measuring shows nothing where it has a transition. */
const SIDES: Record<string, Point> = {
  left: { x: 1, y: 0 },
  right: { x: -1, y: 0 },
  top: { x: 0, y: 1 },
  bottom: { x: 0, y: -1 },
};

/** How far a number is from the nearest of the places that it may stand for. Infinite where that is more than a step. */
function missOf(value: number, places: number[], step: number): number {
  const misses = places.map((place) => Math.abs(value - place));
  if (Math.min(...misses) > Math.abs(step) + SLACK_PX) return Infinity;
  return Math.min(...misses.flatMap((miss) => [miss, Math.abs(miss - Math.abs(step))]));
}

/** Shifts the numbers that fit the thing's corner or middle best, counted from the top or from the bottom. */
export function shiftVariables(scopes: Scope[], { area, lastStep, fieldHeight }: Whereabouts, by: Point): boolean {
  const [middleX, middleY] = [(area.left + area.right) / 2, (area.top + area.bottom) / 2];
  const readings = [
    { ys: [area.top, middleY], shift: by },
    { ys: [fieldHeight - area.bottom, fieldHeight - middleY], shift: { x: by.x, y: -by.y } },
  ];
  let best: { miss: number; place: Coordinates; shift: Point } | undefined;
  for (const place of listCoordinates(scopes)) {
    for (const { ys, shift } of readings) {
      const miss = missOf(place.x, [area.left, middleX], lastStep.x) + missOf(place.y, ys, lastStep.y);
      if (miss < (best?.miss ?? Infinity)) best = { miss, place, shift };
    }
  }
  best?.place.shift(best.shift);
  return best !== undefined;
}

/** How far an element moves when a number in its own style is one more. */
function measureUnit(element: HTMLElement, set: (more: number) => void): Point {
  const before = element.getBoundingClientRect();
  set(1);
  const after = element.getBoundingClientRect();
  set(0);
  return { x: after.left - before.left, y: after.top - before.top };
}

/** Shifts the sides and the custom properties that the game itself has set, in whatever unit. */
export function shiftStyle(element: Element | undefined, by: Point): void {
  if (!(element instanceof HTMLElement)) return;
  for (const name of Array.from(element.style).filter((each) => PLACING_PROPERTY.test(each))) {
    const [, number, unit] = /^(-?[\d.]+)([a-z%]*)$/.exec(element.style.getPropertyValue(name)) ?? [];
    if (number === undefined) continue;
    const set = (more: number) => element.style.setProperty(name, `${Number(number) + more}${unit}`);
    const unitPx = unit === "px" ? (SIDES[name] ?? measureUnit(element, set)) : measureUnit(element, set);
    const axis = unitPx.x === 0 ? "y" : "x";
    if (unitPx[axis] === 0 || (unitPx.x !== 0 && unitPx.y !== 0)) continue;
    set(by[axis] / unitPx[axis]);
  }
}
