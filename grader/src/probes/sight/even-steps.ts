import { type Actor, heightOf, widthOf } from "../../scene/index.ts";
import type { Stride } from "./track.ts";

/** Games round each place to whole pixels, along both axes. */
const ROUNDING_PIXELS = 1.5;
/** A picture that is scaled up has pixels of up to this size on the screen. */
const LARGEST_PIXEL_PX = 10;
/** An actor is at least this many of the game's own pixels wide. */
const FEWEST_PIXELS = 3;
const STEP_SHARE = 0.05;

/** The size on the screen of one of the game's own pixels: the largest that goes evenly into `sidePx` and each of `movesPx`. */
function pixelSize(sidePx: number, movesPx: number[]): number {
  for (let count = Math.max(FEWEST_PIXELS, Math.ceil(sidePx / LARGEST_PIXEL_PX)); count < sidePx; count++) {
    const pixelPx = sidePx / count;
    if (movesPx.every((px) => Math.abs(px - Math.round(px / pixelPx) * pixelPx) < 0.05)) return pixelPx;
  }
  return 1;
}

/** How much like steps may differ through rounding. */
function roundingPx({ extent }: Actor, strides: readonly Stride[]): number {
  const across = strides.map(({ from, to }) => to.actor.x - from.actor.x);
  const up = strides.map(({ from, to }) => to.actor.y - from.actor.y);
  const pixels = [pixelSize(widthOf(extent), across), pixelSize(heightOf(extent), up)];
  const moved = pixels.filter((_, axis) => [across, up][axis]?.some((px) => px !== 0));
  return ROUNDING_PIXELS * Math.max(1, ...moved);
}

/**
 * Whether the lengths vary only because the game moves on one clock and draws on another, so that a frame shows either
 * n or n + 1 steps. A lasting change from one length to the other doesn't count.
 */
function isBeat(stepsPx: number[]): boolean {
  const [shortPx, longPx] = [Math.min(...stepsPx), Math.max(...stepsPx)];
  const ownPx = longPx - shortPx;
  const isMultiple = (px: number): boolean => px > ownPx / 2 && Math.abs(px / ownPx - Math.round(px / ownPx)) < 0.2;
  const areLong = stepsPx.map((px) => px > shortPx + ownPx / 2);
  const changes = areLong.filter((isLong, at) => at > 0 && isLong !== areLong[at - 1]).length;
  return stepsPx.every(isMultiple) && (changes >= 2 || areLong.filter(Boolean).length === 1);
}

/**
 * The length of a step that is unlike `stepPx`, if there is one. `strides` go one way, and `steeredPx` are the steps in
 * other directions. On a picture that is stretched, those differ as the actor's own width and height do.
 */
export function findOddStep(
  actor: Actor,
  stepPx: number,
  strides: readonly Stride[],
  steeredPx: readonly number[],
): number | undefined {
  const isWithin = (px: number, wantedPx: number, slackPx: number): boolean =>
    Math.abs(px - wantedPx) <= slackPx + wantedPx * STEP_SHARE;
  const slackPx = roundingPx(actor, strides);
  const stretch = widthOf(actor.extent) / heightOf(actor.extent);
  const isStretched = (px: number): boolean =>
    [1, stretch, 1 / stretch].some((factor) => isWithin(px, stepPx * factor, ROUNDING_PIXELS));
  const stepsPx = strides.map(({ px }) => px);
  const oddPx = stepsPx.find((px) => !isWithin(px, stepPx, slackPx));
  if (oddPx !== undefined) return isBeat(stepsPx) ? undefined : oddPx;
  return steeredPx.find((px) => !isStretched(px));
}
