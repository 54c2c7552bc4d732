import type { Picture, Shape, Text } from "../../../scene/index.ts";
import type { Site } from "./call-sites.ts";

/** In CSS or canvas pixels, with y down. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What one draw call or one element put on the screen. */
export interface DrawCall extends Area {
  form: Shape["form"] | "text";
  color: string;
  outline: string;
  lineWidth: number;
  site: Site;
  /** The same run of the student's function made the draw call before it. */
  sameCall?: boolean;
  /** A line's or polygon's flat x, y pairs. */
  points?: number[];
  /** A picture's file name, or a text's words. */
  words?: string;
  font?: Text["font"];
  /** The picture files that it shows, for replays. */
  pictures?: Picture[];
  /** The element that it shows, if any. */
  element?: Element;
}

export const sizeOf = ({ left, right, top, bottom }: Area): number => (right - left) * (bottom - top);

export function areaAround(points: number[]): Area {
  const area = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let at = 0; at < points.length; at += 2) {
    area.left = Math.min(area.left, points[at] as number);
    area.right = Math.max(area.right, points[at] as number);
    area.top = Math.min(area.top, points[at + 1] as number);
    area.bottom = Math.max(area.bottom, points[at + 1] as number);
  }
  return area;
}

/** Whether `inner` lies within `outer`, give or take `slack` pixels. */
export function covers(outer: Area, inner: Area, slack = 1): boolean {
  const coversWidth = outer.left <= inner.left + slack && outer.right >= inner.right - slack;
  return coversWidth && outer.top <= inner.top + slack && outer.bottom >= inner.bottom - slack;
}

/** The size of the part that two areas have in common. */
export function sharedSize(a: Area, b: Area): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, width) * Math.max(0, height);
}

/** Whether two areas meet, or are at most `gap` pixels apart. */
export function overlap(a: Area, b: Area, gap = 0): boolean {
  return a.left <= b.right + gap && b.left <= a.right + gap && a.top <= b.bottom + gap && b.top <= a.bottom + gap;
}

/** The draw call as it shows when the part `from` of its canvas is drawn into `to`. */
export function placed(drawCall: DrawCall, from: Area, to: Area): DrawCall {
  const xScale = (to.right - to.left) / (from.right - from.left);
  const yScale = (to.bottom - to.top) / (from.bottom - from.top);
  const x = (value: number): number => to.left + (value - from.left) * xScale;
  const y = (value: number): number => to.top + (value - from.top) * yScale;
  return {
    ...drawCall,
    left: x(drawCall.left),
    right: x(drawCall.right),
    top: y(drawCall.top),
    bottom: y(drawCall.bottom),
    lineWidth: drawCall.lineWidth * xScale,
    points: drawCall.points?.map((value, at) => (at % 2 === 0 ? x(value) : y(value))),
    font: drawCall.font && { ...drawCall.font, sizePx: drawCall.font.sizePx * yScale },
  };
}

/** Those that reach into an area. The parts of one thing are kept or left out together, so that it comes in whole. */
export function within(drawCalls: DrawCall[], area: Area): DrawCall[] {
  const kept: DrawCall[] = [];
  let [callStart, shows] = [0, false];
  for (const drawCall of drawCalls) {
    if (!drawCall.sameCall) {
      if (!shows) kept.length = callStart;
      [callStart, shows] = [kept.length, false];
    }
    kept.push(drawCall);
    shows ||= overlap(drawCall, area);
  }
  return shows ? kept : kept.slice(0, callStart);
}
