import type { Actor } from "../../../scene/index.ts";
import type { PaintMark } from "./marks.ts";
import type { TrackedThing } from "./thing.ts";

const spotOf = ({ x, y, color }: PaintMark | Actor): string => `${Math.round(x)} ${Math.round(y)} ${color}`;

function cameTogether({ figure, formerPlace }: TrackedThing, other: TrackedThing): boolean {
  return formerPlace !== undefined && formerPlace !== figure.place && formerPlace === other.formerPlace;
}

/**
 * The things that aren't second drawings of another, from back to front. Of two that came to one place together, the
 * later is the copy, unless it has another colour: then it hides the first, as a head does the first cell of its body.
 * A stamp under a `kept` actor of its colour is a copy too.
 */
export function withoutCopies(things: TrackedThing[], kept: Actor[]): TrackedThing[] {
  const keptSpots = new Set(kept.map(spotOf));
  const first = new Map<string, TrackedThing>();
  const copies = new Set<TrackedThing>();
  for (const thing of things) {
    const { figure } = thing;
    const twin = first.get(figure.place);
    if (!twin) first.set(figure.place, thing);
    else if (twin.figure.site !== figure.site) {
      const copy = twin.figure.color !== figure.color && figure.isFilled ? twin : thing;
      if (copy.isCopy || cameTogether(thing, twin)) copies.add(copy);
    }
    const isUnderKept = kept.length > 0 && keptSpots.has(spotOf(figure));
    if (isUnderKept && (thing.isCopy || thing.formerPlace === undefined)) copies.add(thing);
  }
  for (const thing of things) thing.isCopy = copies.has(thing);
  return things.filter(({ isCopy }) => !isCopy);
}
