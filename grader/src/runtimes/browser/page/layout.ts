import { areaOf, noteScroll } from "./boxes.ts";
import { type Area, covers } from "./draw-calls.ts";
import { type Layer, type Reading, readElement } from "./elements.ts";
import { LEVELS, Stack } from "./stacking.ts";
import type { StaleElements } from "./stale-elements.ts";

/** An element with little or nothing in it, painted or not. */
export type Leaf = Area & { element: Element };

/** What an element takes over from the one that it is in. */
interface Parent {
  /** The stacking context, in which positioned elements lie. */
  context: Stack<Layer>;
  /** What the nearest positioned element paints, together with all in it that isn't positioned. */
  flow: Stack<Layer>;
  wordsAreRead: boolean;
  isStale: boolean;
}

const MAX_ELEMENTS = 5000;
const MAX_LEAVES = 150;

/** An element is read again only if it is stale, or has moved. */
const known = new WeakMap<Element, { area: Area; wordsAreRead: boolean; reading: Reading | undefined }>();

function currentReading(element: Element, area: Area, wordsAreRead: boolean, isStale: boolean): Reading | undefined {
  const last = isStale ? undefined : known.get(element);
  if (last?.wordsAreRead === wordsAreRead && covers(last.area, area, 0) && covers(area, last.area, 0))
    return last.reading;
  const reading = readElement(element, wordsAreRead);
  known.set(element, { area, wordsAreRead, reading });
  return reading;
}

/** All that the page's elements show, from the bottom up. */
export function readLayout(stale: StaleElements): { layers: Layer[]; leaves: Leaf[] } {
  const leaves: Leaf[] = [];
  const page = new Stack<Layer>();
  let visited = 0;
  noteScroll();
  const visit = (element: Element, parent: Parent): void => {
    if (++visited > MAX_ELEMENTS) return;
    const isStale = parent.isStale || stale.hasWhole(element);
    const area = areaOf(element.getBoundingClientRect());
    const reading = currentReading(element, area, parent.wordsAreRead, isStale || stale.hasPartOf(element));
    if (!reading) return;
    const { box, stackLevel, wordsAreRead } = reading;
    const isLifted = stackLevel !== undefined || reading.isPositioned;
    const flow = isLifted ? new Stack<Layer>() : parent.flow;
    if (isLifted) parent.context.add(flow, stackLevel ?? LEVELS.positioned);
    const context = stackLevel === undefined ? parent.context : flow;
    if (box) flow.add(box, isLifted ? LEVELS.background : LEVELS.inFlow);
    for (const layer of reading.contents) flow.add(layer, LEVELS.inFlow);
    if (leaves.length < MAX_LEAVES && element.childElementCount <= 2) leaves.push({ ...(box ?? area), element });
    if (element instanceof HTMLCanvasElement) return;
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      visit(child, { context, flow, wordsAreRead, isStale });
  };
  if (document.body) visit(document.body, { context: page, flow: page, wordsAreRead: false, isStale: false });
  return { layers: page.flatten(), leaves };
}
