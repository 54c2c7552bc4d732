import { areaOf, type Box, encloses, grow, overlaps, shareIn, unite } from "../../../scene/index.ts";
import { minBy } from "../../statistics.ts";
import { Decorations } from "./decorations.ts";
import type { PaintMark } from "./marks.ts";

/** What a player would call one thing: its main mark, and the smaller ones that belong to it, such as an eye or a wing. */
export interface Figure extends PaintMark {
  parts?: PaintMark[];
}

const LARGEST_FIGURE_PX = 150;
const MAX_PARTS = 16;
/** A part is clearly smaller than the main mark. Two marks of about one size are two things, like links in a chain. */
const PART_SHARE = 0.6;

const isSmaller = (part: PaintMark, main: PaintMark): boolean => areaOf(part.box) <= areaOf(main.box) * PART_SHARE;

/** A fill may be drawn a little inside its outline. */
const isAboutSameBox = (a: Box, b: Box): boolean => encloses(grow(a, 2), b) && encloses(grow(b, 2), a);

function liesOn(mark: PaintMark, main: PaintMark): boolean {
  // An outline belongs to its fill, but one solid box just on another is a thing of its own.
  if (mark.place === main.place) return mark.isFilled !== main.isFilled;
  if (!main.isFilled && mark.isFilled && isAboutSameBox(mark.box, main.box)) return true;
  if (!main.isFilled || Math.max(main.width, main.height) > LARGEST_FIGURE_PX) return false;
  return encloses(grow(main.box, 1), mark.box) || (isSmaller(mark, main) && shareIn(mark.box, main.box) > 0.2);
}

/** The main mark of what one call of a function drew, if all of that hangs together. */
function findMainOfCall(call: PaintMark[]): PaintMark | undefined {
  if (call.length < 2 || call.length > MAX_PARTS) return undefined;
  const main = minBy(call, ({ box }) => -areaOf(box)) as PaintMark;
  let whole: Box = main.box;
  const loose = new Set(call.filter((mark) => mark !== main));
  const isAttached = (mark: PaintMark): boolean =>
    (isSmaller(mark, main) || liesOn(mark, main)) && overlaps(grow(whole, 1), mark.box);
  for (let next = [...loose].find(isAttached); next; next = [...loose].find(isAttached)) {
    whole = unite(whole, next.box);
    loose.delete(next);
  }
  return loose.size === 0 ? main : undefined;
}

function splitIntoCalls(marks: readonly PaintMark[]): PaintMark[][] {
  const calls: PaintMark[][] = [];
  for (const mark of marks) {
    const last = mark.shape.sameCall ? calls.at(-1) : undefined;
    if (last) last.push(mark);
    else calls.push([mark]);
  }
  return calls;
}

/**
 * Joins marks into figures. Once a call site's mark has stood alone, its marks are no longer taken for parts of others.
 */
export class Parts {
  private readonly standingAlone = new Set<PaintMark["site"]>();
  private readonly decorations = new Decorations();

  join(marks: readonly PaintMark[]): Figure[] {
    const figures: Figure[] = [];
    for (const call of splitIntoCalls(this.decorations.leaveOut(marks))) {
      const mayBeParts = call.some(({ site }) => !this.standingAlone.has(site));
      const main = mayBeParts ? findMainOfCall(call) : undefined;
      const parts = main && call.filter((mark) => mark !== main);
      if (main && parts?.every(({ site }) => !this.standingAlone.has(site))) this.add({ ...main, parts }, figures);
      else for (const mark of call) this.add(mark, figures);
    }
    return figures;
  }

  private add(mark: Figure, figures: Figure[]): void {
    const last = figures.at(-1);
    const isRepeat = last?.site === mark.site && last.place === mark.place && last.color === mark.color;
    if (isRepeat) return;
    // A pen's outline is finished only by its next stroke, so it may have the site of whatever is drawn next.
    const isOutline = mark.shape.form === "line" && !mark.isFilled && last?.place === mark.place;
    if (last && (isOutline || !this.standingAlone.has(mark.site)) && liesOn(mark, last)) {
      const parts = [...(last.parts ?? []), mark, ...(mark.parts ?? [])];
      figures[figures.length - 1] = { ...last, parts: parts.slice(0, MAX_PARTS) };
      return;
    }
    this.standingAlone.add(mark.site);
    figures.push(mark);
  }
}
