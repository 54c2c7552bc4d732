import { brightnessOf } from "../../../scene/color.ts";
import { distance, encloses } from "../../../scene/index.ts";
import { groupBy } from "../../statistics.ts";
import { isSameSize, type PaintMark } from "./marks.ts";

// A shadow or a glow moves with its thing and is drawn just before it, but a player doesn't take it for a thing.

const LONGEST_SHADOW_PX = 10;
/** A decoration is at most this bright, as a share of its thing's brightness. */
const DIM_SHARE = 0.5;
/** A glow is at most this many times as large as its thing. A smaller mark in the middle of rings is a highlight. */
const WIDEST_GLOW = 5;
/** A site that draws more than this at once isn't compared with all later marks. */
const MAX_MARKS = 60;

const isDimmer = (mark: PaintMark, thing: PaintMark): boolean =>
  brightnessOf(mark.color) < brightnessOf(thing.color) * DIM_SHARE;

function isShadowOf(mark: PaintMark, thing: PaintMark): boolean {
  const longestPx = Math.min(LONGEST_SHADOW_PX, Math.max(mark.width, mark.height) * 0.6);
  // A mark that is straight behind a thing may be the next part of its body.
  const isJustBeside = mark.x !== thing.x && mark.y !== thing.y && distance(mark, thing) <= longestPx;
  return isJustBeside && mark.form !== "image" && isSameSize(mark, thing) && isDimmer(mark, thing);
}

function isRingAround(mark: PaintMark, thing: PaintMark): boolean {
  const isAround = encloses(mark.box, thing.box) && !isSameSize(mark, thing) && mark.width <= thing.width * WIDEST_GLOW;
  return isAround && distance(mark, thing) <= 1.5 && mark.form !== "image";
}

/** A glow is several rings around one thing, which fade outwards. A single ring is the thing's own rim. */
function isGlow(rings: PaintMark[], later: PaintMark[]): boolean {
  const cores = groupBy(rings, (ring) => later.find((thing) => isRingAround(ring, thing)));
  return [...cores].every(([core, around]) => core && around.length > 1 && isDimmer(around[0] as PaintMark, core));
}

/** Leaves out shadows and glows. A call site is judged when it first draws. */
export class Decorations {
  private readonly sites = new Map<PaintMark["site"], boolean>();

  leaveOut(marks: readonly PaintMark[]): PaintMark[] {
    const newcomers = marks.filter(({ site }) => !this.sites.has(site));
    for (const [site, drawn] of groupBy(newcomers, (mark) => mark.site)) {
      const start = marks.indexOf(drawn[0] as PaintMark);
      const later = drawn.length > MAX_MARKS ? [] : marks.slice(start).filter((mark) => mark.site !== site);
      const areShadows = drawn.every((mark) => later.some((thing) => isShadowOf(mark, thing)));
      this.sites.set(site, areShadows || isGlow(drawn, later));
    }
    return marks.filter(({ site }) => !this.sites.get(site));
  }
}
