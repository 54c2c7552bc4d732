// Each `fill` paints all the figures since the last `beginPath`, also those that the game is done with.
import { type Area, covers } from "./draw-calls.ts";
import type { Figure } from "./path.ts";
import type { Surface } from "./surface.ts";

/** For the draw call that was just added. */
export function noteFill(figure: Figure, { latest, batch }: Surface): void {
  if (latest) figure.filled = { drawCall: latest, batch, isLeftOver: figure.filled !== undefined };
}

/** A figure that this frame has filled already only changes its colour. False for any other. */
export function recolor({ filled }: Figure, surface: Surface, area: Area, color: string): boolean {
  if (filled?.batch !== surface.batch) return false;
  const isInPlace = covers(filled.drawCall, area, 0) && covers(area, filled.drawCall, 0);
  if (isInPlace) filled.drawCall.color = color;
  return isInPlace;
}

/** At a path's end. A needless `fill` shows the last frame's figure once more, which a player takes for a blur. */
export function dropLeftOvers(figures: Figure[], surface: Surface | undefined): void {
  for (const { filled } of figures)
    if (filled?.isLeftOver && filled.batch === surface?.batch) surface.remove(filled.drawCall);
}
