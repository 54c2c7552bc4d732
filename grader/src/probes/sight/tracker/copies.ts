import type { Actor } from "../../../scene/index.ts";
import { groupBy, minBy } from "../../statistics.ts";
import type { PaintMark } from "./marks.ts";
import type { Figure } from "./parts.ts";
import type { TrackedThing } from "./thing.ts";

const spotOf = ({ x, y, color }: PaintMark | Actor): string => `${Math.round(x)} ${Math.round(y)} ${color}`;

function cameTogether({ figure, formerPlace }: TrackedThing, other: TrackedThing): boolean {
  return formerPlace !== undefined && formerPlace !== figure.place && formerPlace === other.formerPlace;
}

/**
 * Paint of another colour hides what is under it, as a head does the first cell of its body. A picture that is laid
 * over an older thing, as a jumping pose is over a running one, only gives that thing another look.
 */
function hides({ figure, age }: TrackedThing, under: TrackedThing): boolean {
  const isNewPose = figure.form === "image" && age < under.age;
  return figure.isFilled && figure.color !== under.figure.color && !isNewPose;
}

/**
 * The things that aren't second drawings of another, from back to front. Of two that came to one place together, the
 * later is the copy, unless it hides the first. A stamp under a `kept` actor of its colour is a copy too.
 */
export function withoutCopies(things: TrackedThing[], kept: Actor[]): TrackedThing[] {
  const keptSpots = new Set(kept.map(spotOf));
  // The first thing that is drawn at each place, with which later things at that place are compared.
  const first = new Map<string, TrackedThing>();
  const copies = new Set<TrackedThing>();
  for (const thing of things) {
    const { figure } = thing;
    const twin = first.get(figure.place);
    if (!twin) first.set(figure.place, thing);
    else if (twin.figure.site !== figure.site) {
      const copy = hides(thing, twin) ? twin : thing;
      if (copy.isCopy || cameTogether(thing, twin)) copies.add(copy);
    }
    const isUnderKept = kept.length > 0 && keptSpots.has(spotOf(figure));
    if (isUnderKept && (thing.isCopy || thing.formerPlace === undefined)) copies.add(thing);
  }
  for (const thing of things) thing.isCopy = copies.has(thing);
  return things.filter(({ isCopy }) => !isCopy);
}

/**
 * Where a pose that was laid over an older picture is all that is drawn of the two, the older thing goes on in that
 * pose. This mends `matched`, which says for each new figure which of the `earlier` things it is.
 */
export function passOnPoses(earlier: TrackedThing[], matched: Map<Figure, TrackedThing>): void {
  const staying = new Set(matched.values());
  const isLostPicture = (thing: TrackedThing) => thing.figure.form === "image" && !thing.isCopy && !staying.has(thing);
  const lost = groupBy(earlier.filter(isLostPicture), ({ figure }) => figure.place);
  for (const [figure, pose] of lost.size > 0 ? matched : []) {
    const elder = minBy(lost.get(pose.figure.place) ?? [], ({ age }) => -age);
    if (!elder || figure.form !== "image" || !(pose.isCopy || pose.age === 0) || elder.age <= pose.age) continue;
    matched.set(figure, elder);
    lost.delete(pose.figure.place);
  }
}
