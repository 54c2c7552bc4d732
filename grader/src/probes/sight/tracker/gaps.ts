import { type PaintMark, readMark } from "./marks.ts";
import type { PaintRole } from "./scenery.ts";

/** A bar is at least this many times as tall as it is wide. */
const BAR_RATIO = 3;
/** A gap is at least this high, and what is left on either side of it is at least as high as a line. */
const LEAST_PX = { gap: 20, half: 2 };

const isBar = ({ form, isFilled, width, height }: PaintMark): boolean =>
  form === "square" && isFilled && height >= width * BAR_RATIO;

function cutsThrough({ form, box, height, shape }: PaintMark, bar: PaintMark): boolean {
  const isAsWide = Math.abs(box.left - bar.box.left) <= 1 && Math.abs(box.right - bar.box.right) <= 1;
  const isInside = box.top <= bar.box.top && box.bottom >= bar.box.bottom && height <= bar.height / 2;
  return form === "square" && shape.layer > bar.shape.layer && isAsWide && isInside && height >= LEAST_PX.gap;
}

/** A gate may be drawn as one upright bar, with its gap painted over it in the background's colour. It is then two things. */
export function splitAtGaps(
  things: PaintMark[],
  marks: readonly PaintMark[],
  roles: readonly PaintRole[],
): PaintMark[] {
  if (!things.some(isBar)) return things;
  const erasers = marks.filter((_, at) => roles[at] === "eraser");
  return things.flatMap((thing) => {
    const gap = isBar(thing) ? erasers.find((eraser) => cutsThrough(eraser, thing)) : undefined;
    if (!gap) return thing;
    const { left, right, top, bottom } = thing.box;
    const halves = [
      [left, top, right, gap.box.top],
      [left, gap.box.bottom, right, bottom],
    ];
    return halves
      .map((points) => readMark({ ...thing.shape, form: "rectangle", points }, thing.drawnAt))
      .filter(({ height }) => height >= LEAST_PX.half);
  });
}
