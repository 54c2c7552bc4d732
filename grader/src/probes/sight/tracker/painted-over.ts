import { encloses, grow } from "../../../scene/index.ts";
import type { PaintMark } from "./marks.ts";
import { Nearby } from "./nearby.ts";
import type { PaintRole } from "./scenery.ts";

/** Outlines and rounding may leave this much of a mark showing around what was painted over it. */
const RIM_PX = 1.5;
const LARGE_PX = 200;
const MAX_LARGE_COVERS = 30;

interface Cover {
  mark: PaintMark;
  role: PaintRole;
}

function liesOver({ form, box }: PaintMark, under: PaintMark): boolean {
  return (form === "square" || form === under.form) && encloses(grow(box, RIM_PX), under.box);
}

/**
 * The things among `marks` that have not been painted over, from back to front. A thing that only passes behind a wall
 * or under another thing is still there.
 */
export function findShowingThings(
  marks: readonly PaintMark[],
  roles: readonly PaintRole[],
  isOnBoard: (mark: PaintMark) => boolean,
): PaintMark[] {
  const oldest = marks.reduce(
    (at, mark, index) => (roles[index] === "thing" ? Math.min(at, mark.drawnAt) : at),
    Infinity,
  );
  const [small, large] = [new Nearby<Cover>(), [] as Cover[]];
  const latestOfSite = new Map<PaintMark["site"], number>();
  const showing: PaintMark[] = [];
  // Go from front to back. Test each thing against the covers in front of it, and collect the marks that can cover
  // others.
  for (let at = marks.length - 1; at >= 0; at--) {
    const [mark, role] = [marks[at] as PaintMark, roles[at] as PaintRole];
    if (role === "thing") {
      const isSuperseded = (latestOfSite.get(mark.site) ?? 0) > mark.drawnAt;
      const hides = (cover: Cover): boolean => {
        if (!liesOver(cover.mark, mark)) return false;
        if (cover.role === "eraser") return cover.mark.drawnAt >= mark.drawnAt;
        if (cover.role === "scenery") return cover.mark.drawnAt > mark.drawnAt;
        // On a canvas that is never cleared, the old picture of a thing stays under whatever took its place.
        const tookItsPlace = cover.mark.color !== mark.color || isOnBoard(mark);
        return isSuperseded && cover.mark.drawnAt > mark.drawnAt && tookItsPlace;
      };
      if (!large.some(hides) && !small.find(grow(mark.box, -RIM_PX)).some(hides)) showing.push(mark);
      if (!latestOfSite.has(mark.site)) latestOfSite.set(mark.site, mark.drawnAt);
    }
    const canCover = mark.isFilled && mark.form !== "image" && (role !== "thing" || mark.shape.retained);
    if (!canCover || mark.drawnAt < oldest || (role === "scenery" && mark.drawnAt === oldest)) continue;
    if (Math.max(mark.width, mark.height) < LARGE_PX) small.add(mark.box, { mark, role });
    else if (large.length < MAX_LARGE_COVERS) large.push({ mark, role });
  }
  return showing.reverse();
}
