/** What has no z-index of its own lies at these levels. A positioned element lies over those that aren't. */
export const LEVELS = { background: -Infinity, inFlow: -0.5, positioned: 0 };

/** A stacking context of CSS. All that is in it is painted together, in the order of the levels and then of the page. */
export class Stack<T> {
  private readonly entries: { content: T | Stack<T>; level: number }[] = [];

  add(content: T | Stack<T>, level: number): void {
    this.entries.push({ content, level });
  }

  /** From the bottom up. */
  flatten(): T[] {
    return this.entries
      .sort((a, b) => a.level - b.level || 0)
      .flatMap(({ content }) => (content instanceof Stack ? content.flatten() : [content]));
  }
}

/** The level of an element that begins a stacking context. The items of a grid or a flex box need no position for that. */
export function findStackLevel(element: Element, { zIndex, position }: CSSStyleDeclaration): number | undefined {
  if (element === document.body) return LEVELS.inFlow;
  if (zIndex === "auto") return position === "fixed" ? LEVELS.positioned : undefined;
  const applies = position !== "static" || /grid|flex/.test(getComputedStyle(element.parentElement as Element).display);
  return applies ? Number(zIndex) : undefined;
}
