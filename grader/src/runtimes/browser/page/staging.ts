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

/** Shifts the sides that the game itself has set in pixels. */
export function shiftStyle(element: Element | undefined, by: Point): void {
  if (!(element instanceof HTMLElement)) return;
  for (const [side, px] of Object.entries({ left: by.x, right: -by.x, top: by.y, bottom: -by.y })) {
    const value = element.style.getPropertyValue(side);
    if (value.endsWith("px")) element.style.setProperty(side, `${Number.parseFloat(value) + px}px`);
  }
}
