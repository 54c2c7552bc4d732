/** A selector by which one element changes the look of another that isn't inside it. */
const REACHES_OUT = /[+~][^{};]*\{|:has\(/;

const reachingSheets = new WeakMap<CSSStyleSheet, boolean>();

function hasReachingRule(sheet: CSSStyleSheet): boolean {
  try {
    return Array.from(sheet.cssRules).some(({ cssText }) => REACHES_OUT.test(cssText));
  } catch (error) {
    // The rules of a sheet that is missing, or from another site, can't be read.
    if (error instanceof DOMException && error.name === "SecurityError") return true;
    throw error;
  }
}

function reachesOut(sheet: CSSStyleSheet): boolean {
  if (!reachingSheets.has(sheet)) reachingSheets.set(sheet, hasReachingRule(sheet));
  return reachingSheets.get(sheet) === true;
}

const isStyleSheet = (node: Node): boolean => node instanceof HTMLStyleElement || node instanceof HTMLLinkElement;

/** The elements whose styles or words may have changed since they were last read. Reading them is most of a frame's cost. */
export class StaleElements {
  private isAll = true;
  private readonly roots = new Set<Node>();
  /** What holds a stale element. Its words may take in that one's. */
  private readonly holders = new Set<Node>();

  get isEmpty(): boolean {
    return !this.isAll && this.roots.size === 0;
  }

  /** Whether the element is stale with all that is in it. */
  hasWhole(element: Element): boolean {
    return this.isAll || this.roots.has(element);
  }

  hasPartOf(element: Element): boolean {
    return this.holders.has(element);
  }

  addAll(): void {
    this.isAll = true;
  }

  add(root: Node): void {
    if (root.contains(document.body)) this.addAll();
    this.roots.add(root);
    for (let node = root.parentNode; node && !this.holders.has(node); node = node.parentNode) this.holders.add(node);
  }

  addMutation({ target, attributeName, addedNodes, removedNodes }: MutationRecord): void {
    if (this.isAll) return;
    const changesRules = [target, target.parentNode ?? target, ...addedNodes, ...removedNodes].some(isStyleSheet);
    const mayChangeOthers = attributeName !== "style" && Array.from(document.styleSheets).some(reachesOut);
    if (changesRules || mayChangeOthers) this.addAll();
    else this.add(target);
  }

  clear(): void {
    this.isAll = false;
    this.roots.clear();
    this.holders.clear();
  }
}
