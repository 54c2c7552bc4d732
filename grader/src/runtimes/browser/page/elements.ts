import { WORD_ICONS } from "../page-link.ts";
import { areaOf, contentArea, drawCallOf, FAINTEST, findBox, findStyledBox, innerArea } from "./boxes.ts";
import { paintOf } from "./colors.ts";
import { type Area, type DrawCall, sizeOf } from "./draw-calls.ts";
import { findStackLevel } from "./stacking.ts";

/** A canvas as it is laid out. Its draw calls are drawn in its turn. */
export interface ShownCanvas {
  canvas: HTMLCanvasElement;
  area: Area;
}

export type Layer = DrawCall | ShownCanvas;

/** What one element shows, apart from the elements in it. */
export interface Reading {
  box: DrawCall | undefined;
  contents: Layer[];
  /** Set where it begins a stacking context. */
  stackLevel: number | undefined;
  isPositioned: boolean;
  /** The words of the elements in it are among its own, or those of one that it is in. */
  wordsAreRead: boolean;
}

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

function readWords(
  element: Element,
  style: CSSStyleDeclaration,
  found: { words: string; area: Area },
): DrawCall | undefined {
  const words = found.words.trim().slice(0, 4000);
  if (!words || !(sizeOf(found.area) > 0)) return undefined;
  const font = {
    family: style.fontFamily.slice(0, 200),
    sizePx: Number.parseFloat(style.fontSize),
    bold: Number(style.fontWeight) >= 600,
  };
  // Clear letters may let their own background show through.
  const color = paintOf(style.color).color || (style.backgroundClip === "text" ? "#808080" : "");
  return drawCallOf(
    element,
    found.area,
    ONLY_PICTURES.test(words) ? { form: "image", color, words } : { form: "text", color, words, font },
  );
}

/** Nothing where the element is hidden with all that is in it. */
export function readElement(element: Element, wordsAreRead: boolean): Reading | undefined {
  const style = getComputedStyle(element);
  if (style.display === "none" || Number(style.opacity) < FAINTEST) return undefined;
  const isFoldedAway = style.overflowY !== "visible" && style.display !== "inline" && element.clientHeight <= 1;
  if (isFoldedAway && element !== document.body && element instanceof HTMLElement) return undefined;
  const placing = { stackLevel: findStackLevel(element, style), isPositioned: style.position !== "static" };
  const isVisible = style.visibility === "visible";
  const box = isVisible ? findBox(element, style) : undefined;
  if (element instanceof HTMLCanvasElement)
    return {
      ...placing,
      box,
      contents: isVisible ? [{ canvas: element, area: innerArea(element) }] : [],
      wordsAreRead,
    };
  const parts = styledParts(element);
  // A field's value is no part of the words around it.
  const found = wordsAreRead && !(element instanceof HTMLInputElement) ? undefined : findWords(element, parts);
  const drawCalls = [
    ...parts.map((part) => findStyledBox(element, style, part)),
    found && readWords(element, style, found),
  ];
  const contents = isVisible ? drawCalls.filter((drawCall) => drawCall !== undefined) : [];
  return { ...placing, box, contents, wordsAreRead: wordsAreRead || Boolean(found?.isWhole) };
}
