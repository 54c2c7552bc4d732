import { type Area, covers, type DrawCall } from "./draw-calls.ts";
import type { Figure } from "./path.ts";
import type { Surface } from "./surface.ts";

/** Each `fill` paints all the figures since the last `beginPath`, also those that the game is done with. */
export class Refills {
  private readonly filled = new WeakMap<Figure, { drawCall: DrawCall; batch: object; isLeftOver: boolean }>();

  /** For the draw call that was just added. */
  note(figure: Figure, { latest, batch }: Surface): void {
    if (latest) this.filled.set(figure, { drawCall: latest, batch, isLeftOver: this.filled.has(figure) });
  }

  /** A figure that this frame has filled already only changes its colour. False for any other. */
  recolor(figure: Figure, surface: Surface, area: Area, color: string): boolean {
    const { drawCall, batch } = this.filled.get(figure) ?? {};
    if (!drawCall || batch !== surface.batch || !covers(drawCall, area, 0) || !covers(area, drawCall, 0)) return false;
    drawCall.color = color;
    return true;
  }

  /** At a path's end. A needless `fill` shows the last frame's figure once more, which a player takes for a blur. */
  dropLeftOvers(figures: Figure[], surface: Surface | undefined): void {
    for (const figure of figures) {
      const filled = this.filled.get(figure);
      if (filled?.isLeftOver && filled.batch === surface?.batch) surface.remove(filled.drawCall);
    }
  }
}
