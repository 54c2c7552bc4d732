import type { Site } from "./call-sites.ts";
import { paintOf } from "./colors.ts";
import { type Area, covers, type DrawCall, overlap, sharedSize, sizeOf } from "./draw-calls.ts";

/** Paint that is thicker than this hides what is under it. */
export const OPAQUE = 0.95;
const MAX_DRAW_CALLS = 5000;
/** A run of draw calls may have lost this many since the last frame. */
const RUN_MARGIN = 3;
/** Tiles or scrolling pictures that add up to this share of a canvas are a background. */
const BACKGROUND_SHARE = 0.85;

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** What shows on one canvas: the draw calls that nothing has covered or cleared yet, from the bottom up. */
export class Surface {
  /** The colour that was last painted over the whole of it, or empty. */
  background = "";
  /** Those of earlier frames. Only a game that doesn't clear its canvas keeps any. */
  private older: DrawCall[] = [];
  private newer: DrawCall[] = [];
  private lastFrame: DrawCall[] = [];
  /** Figures in the background's colour that rubbed an older one out. They would pile up if they were kept. */
  private readonly erasers = new WeakSet<DrawCall>();
  /** How much of it this frame has cleared or painted over. */
  private wipedPx = 0;

  constructor(private readonly canvas: AnyCanvas) {}

  get drawCalls(): DrawCall[] {
    return this.older.length === 0 ? this.newer : [...this.older, ...this.newer];
  }

  get whole(): Area {
    return { left: 0, top: 0, right: this.canvas.width, bottom: this.canvas.height };
  }

  get latest(): DrawCall | undefined {
    return this.newer.at(-1);
  }

  /**
   * Finding a call site is dear. A draw call has the site of the last frame's draw call in the same turn if it repeats that one, or
   * if that one was in the middle of a run from one site, such as a swarm, and this frame is in that run too.
   */
  findRepeatedSite(area: Area, color: string): Site | undefined {
    const turn = this.newer.length;
    const before = this.lastFrame[turn];
    if (before?.color !== color) return undefined;
    const isInRun = [this.latest, this.lastFrame[turn + RUN_MARGIN]].every(
      (drawCall) => drawCall?.site === before.site,
    );
    const isSameSize = Math.abs(sizeOf(before) - sizeOf(area)) < 0.01;
    return (isInRun && isSameSize) || (covers(before, area, 0) && covers(area, before, 0)) ? before.site : undefined;
  }

  /** Begins a frame, before its first draw call. */
  nextFrame(): void {
    this.lastFrame = this.newer;
    this.older = this.drawCalls.filter((drawCall) => !this.erasers.has(drawCall)).slice(-MAX_DRAW_CALLS);
    this.newer = [];
    this.wipedPx = 0;
  }

  add(drawCall: DrawCall): void {
    if (this.newer.length < MAX_DRAW_CALLS) this.newer.push(drawCall);
  }

  remove(drawCall: DrawCall): void {
    const at = this.newer.indexOf(drawCall);
    if (at >= 0) this.newer.splice(at, 1);
  }

  /** Equal for as long as nothing of this frame has been cleared. */
  get batch(): object {
    return this.newer;
  }

  /** For a solid oval that was just added. It hides the older ovals that it covers. */
  hideUnderLatest(): void {
    const { latest, older } = this;
    if (!latest || older.length === 0) return;
    this.older = older.filter((drawCall) => drawCall.form !== latest.form || !covers(latest, drawCall));
    if (this.older.length < older.length && this.isBackground(latest.color)) this.erasers.add(latest);
  }

  /** A canvas that was never painted over shows the colour of its element. */
  isBackground(color: string): boolean {
    const { canvas, background } = this;
    if (background || canvas instanceof OffscreenCanvas) return color === background;
    return color === paintOf(getComputedStyle(canvas).backgroundColor).color;
  }

  /** Drops what lies under an area that is cleared or painted over. True where that is the whole canvas. */
  wipe(area: Area): boolean {
    if (covers(area, this.whole)) {
      this.older = [];
      this.newer = [];
      return true;
    }
    if (this.older.length === 0) return false;
    this.wipedPx += sharedSize(area, this.whole);
    const isAllWiped = this.wipedPx >= BACKGROUND_SHARE * sizeOf(this.whole);
    this.older = isAllWiped ? [] : this.older.filter((drawCall) => !covers(area, drawCall, 1 + drawCall.lineWidth));
    return false;
  }

  clear(area: Area): void {
    const isMostOfIt =
      !covers(area, this.whole) && sharedSize(area, this.whole) >= BACKGROUND_SHARE * sizeOf(this.whole);
    // A game may clear all but the margins, and leave what stands there. What it draws there again is kept once.
    if (isMostOfIt) {
      const spared = this.older.filter((drawCall) => !overlap(drawCall, area));
      this.older = [
        ...new Map(spared.map((drawCall) => [`${drawCall.left} ${drawCall.top} ${drawCall.color}`, drawCall])).values(),
      ];
    }
    if (!isMostOfIt && this.wipe(area)) this.background = "";
    else this.newer = this.newer.filter((drawCall) => !covers(area, drawCall));
  }

  /** Takes a filled box. True where it is only background, and no draw call. */
  fill(area: Area, color: string, opacity: number): boolean {
    const isOpaque = opacity > OPAQUE;
    if (covers(area, this.whole)) {
      // A thin coat before all else fades the last frame out. One on top, as behind "Game over", hides nothing.
      if (!isOpaque && this.newer.length > 0) return true;
      this.wipe(area);
      if (isOpaque || !this.background) this.background = color;
      return true;
    }
    if (!isOpaque) return false;
    const olderCount = this.older.length;
    this.wipe(area);
    return this.older.length < olderCount && this.isBackground(color);
  }
}
