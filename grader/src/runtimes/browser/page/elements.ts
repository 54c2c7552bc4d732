import { WORD_ICONS } from "../page-link.ts";
import { areaOf, contentArea, FAINTEST, findBox, findStyledBox, innerArea, markOf, noteScroll } from "./boxes.ts";
import { paintOf } from "./colors.ts";
import { type Area, type Mark, sizeOf } from "./marks.ts";
import { findStackLevel, LEVELS, Stack } from "./stacking.ts";

/** A canvas as it is laid out. Its marks are drawn in its turn. */
export interface ShownCanvas {
  canvas: HTMLCanvasElement;
  area: Area;
}

export type Layer = Mark | ShownCanvas;

/** An element with little or nothing in it, painted or not. */
export type Leaf = Area & { element: Element };

/** What an element takes over from the one that it is in. */
interface Parent {
  style: CSSStyleDeclaration;
  stack: Stack<Layer>;
  level: number;
  wordsAreRead: boolean;
}

const MAX_ELEMENTS = 5000;
const MAX_LEAVES = 150;
const ICON_CLASS = /\b(?:fa|bi|bx|ri|uil)-(?!solid|regular|sharp|light|thin|lg|\dx|fw)([a-z-]+)/;
const ONLY_PICTURES = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u{fe0f}|\u{200d})+$/u;

function hasOwnWords(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && node.data.trim() !== "") return true;
  }
  return false;
}

/** What a style sheet puts into an element that has no others in it. */
function styledParts(element: Element): CSSStyleDeclaration[] {
  if (element.childElementCount > 0 || !element.hasAttributes()) return [];
  return ["::before", "::after"]
    .map((part) => getComputedStyle(element, part))
    .filter(({ content }) => content !== "none");
}

/** An element's words, and whether they take in those of the elements inside it, as in `Score: <b>3</b>`. */
function findWords(
  element: Element,
  parts: CSSStyleDeclaration[],
): { words: string; area: Area; isWhole: boolean } | undefined {
  // The words of such an icon are its name, and much wider than it is.
  if (element.matches(WORD_ICONS)) return { words: element.textContent, area: innerArea(element), isWhole: true };
  if (hasOwnWords(element)) {
    const isWhole = Array.from(element.children).every((child) => getComputedStyle(child).display.startsWith("inline"));
    const own = Array.from(element.childNodes).filter((node) => node instanceof Text && node.data.trim() !== "");
    const range = document.createRange();
    range.selectNodeContents(isWhole ? element : (own[0] as Node));
    // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown count.
    const whole = element instanceof HTMLElement ? element.innerText : element.textContent;
    const words = isWhole ? whole : own.map((node) => node.textContent).join(" ");
    return { words: words ?? "", area: areaOf(range.getBoundingClientRect()), isWhole };
  }
  if (element.childElementCount > 0) return undefined;
  const isField = element instanceof HTMLInputElement && !["radio", "checkbox", "range"].includes(element.type);
  // Marks such as an X are often written by a style sheet, and an icon is known by its class.
  const styled = parts.map(({ content }) => /^"(.*\S.*)"$/.exec(content)?.[1]);
  const icon =
    element.tagName === "ION-ICON"
      ? element.getAttribute("name")
      : ICON_CLASS.exec(element.getAttribute("class") ?? "")?.[1];
  const words = isField ? element.value || element.placeholder : (icon ?? styled.find(Boolean));
  return words ? { words, area: contentArea(element), isWhole: true } : undefined;
}

/** All that the page's elements show, from the bottom up. */
export function readElements(): { layers: Layer[]; leaves: Leaf[] } {
  const leaves: Leaf[] = [];
  const page = new Stack<Layer>();
  let visited = 0;
  noteScroll();
  const visit = (element: Element, parent: Parent): void => {
    if (++visited > MAX_ELEMENTS) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || Number(style.opacity) < FAINTEST) return;
    const isFoldedAway = style.overflowY !== "visible" && style.display !== "inline" && element.clientHeight <= 1;
    if (isFoldedAway && element !== document.body && element instanceof HTMLElement) return;
    const stackLevel = element === document.body ? LEVELS.inFlow : findStackLevel(style, parent.style);
    let { stack, level } = parent;
    if (stackLevel !== undefined) {
      [stack, level] = [new Stack(), LEVELS.inFlow];
      parent.stack.add(stack, stackLevel);
    } else if (style.position !== "static") level = LEVELS.positioned;
    const show = (layer: Layer | undefined, at = level) =>
      layer && style.visibility === "visible" && stack.add(layer, at);
    const box = findBox(element, style);
    show(box, stackLevel === undefined ? level : LEVELS.background);
    if (element.childElementCount <= 2 && leaves.length < MAX_LEAVES)
      leaves.push({ ...(box ?? areaOf(element.getBoundingClientRect())), element });
    if (element instanceof HTMLCanvasElement) return void show({ canvas: element, area: innerArea(element) });
    const parts = styledParts(element);
    for (const part of parts) show(findStyledBox(element, style, part));
    const found = parent.wordsAreRead ? undefined : findWords(element, parts);
    const words = found?.words.trim().slice(0, 4000);
    if (found && words && sizeOf(found.area) > 0) {
      const font = {
        family: style.fontFamily.slice(0, 200),
        sizePx: Number.parseFloat(style.fontSize),
        bold: Number(style.fontWeight) >= 600,
      };
      // Clear letters may let their own background show through.
      const color = paintOf(style.color).color || (style.backgroundClip === "text" ? "#808080" : "");
      show(
        markOf(
          element,
          found.area,
          ONLY_PICTURES.test(words) ? { form: "image", color, words } : { form: "text", color, words, font },
        ),
      );
    }
    const wordsAreRead = parent.wordsAreRead || Boolean(found?.isWhole);
    for (const child of element.children) visit(child, { style, stack, level, wordsAreRead });
  };
  const { body } = document;
  if (body) visit(body, { style: body.style, stack: page, level: LEVELS.inFlow, wordsAreRead: false });
  return { layers: page.flatten(), leaves };
}
