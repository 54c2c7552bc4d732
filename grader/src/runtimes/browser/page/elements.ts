import { hashOf } from "./call-sites.ts";
import { fileNameOf, paintOf, paintOfPicture } from "./colors.ts";
import { type Area, type Mark, sizeOf } from "./marks.ts";
import { picturesOfElement } from "./pictures.ts";

/** A canvas as it is laid out. Its marks are drawn in its turn. */
export interface ShownCanvas {
  canvas: HTMLCanvasElement;
  area: Area;
}

export type Layer = Mark | ShownCanvas;

const MAX_ELEMENTS = 5000;
const FAINTEST = 0.05;
const ICON_CLASS = /\b(?:fa|bi|bx)-(?!solid|regular|lg|\dx|fw)([a-z-]+)/;
const ONLY_PICTURES = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u{fe0f}|\u{200d})+$/u;

const SIZES_PER_PX = 16;

const lengths = new Map<number, number>();
/** Asking the browser for this is slow, so it is asked once for each reading of the page. */
let scroll = { x: 0, y: 0 };

function areaOf({ left, top, right, bottom }: DOMRect): Area {
  return { left: left + scroll.x, top: top + scroll.y, right: right + scroll.x, bottom: bottom + scroll.y };
}

/** The cells of a grid differ by a fraction of a pixel, and a thing must keep its size as it goes from cell to cell. */
function steadyLength(px: number): number {
  const key = Math.round(px * SIZES_PER_PX);
  const known = lengths.get(key) ?? lengths.get(key - 1) ?? lengths.get(key + 1);
  if (known === undefined) lengths.set(key, px);
  return known ?? px;
}

function steadyArea(element: Element): Area {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + scroll.x, top + scroll.y];
  return { left: x, top: y, right: x + (width && steadyLength(width)), bottom: y + (height && steadyLength(height)) };
}

/** The part inside an element's border. */
export function innerArea(element: Element): Area {
  const outer = areaOf(element.getBoundingClientRect());
  const scale =
    element instanceof HTMLElement && element.offsetWidth ? (outer.right - outer.left) / element.offsetWidth : 1;
  const [x, y] = [element.clientLeft * scale, element.clientTop * scale];
  return { left: outer.left + x, top: outer.top + y, right: outer.right - x, bottom: outer.bottom - y };
}

/** Elements with the same tag, classes and id, numbers aside, stand for one kind of thing, as the marks of one draw call do. */
function markOf(element: Element, area: Area, look: Pick<Mark, "form" | "color"> & Partial<Mark>): Mark {
  const name = `${look.form === "text"} ${element.tagName} ${element.getAttribute("class")} ${element.id}`;
  return { ...area, outline: "", lineWidth: 0, site: { id: hashOf(name.replace(/\d+/g, "")) }, element, ...look };
}

function findBox(element: Element, style: CSSStyleDeclaration): Mark | undefined {
  const { backgroundImage } = style;
  const address =
    element instanceof HTMLImageElement ? element.currentSrc : /url\("(.*?)"\)/.exec(backgroundImage)?.[1];
  const isSvgShape = element instanceof SVGGeometryElement;
  const gradientColor = /gradient\(.*?(rgba?\(.*?\))/.exec(backgroundImage)?.[1];
  const fill = paintOf(
    isSvgShape && style.fill.startsWith("rgb") ? style.fill : (gradientColor ?? style.backgroundColor),
  );
  const lineWidth = Math.max(...style.borderWidth.split(" ").map(Number.parseFloat));
  const color = fill.opacity < FAINTEST ? "" : fill.color;
  if (!address && !color && !lineWidth) return undefined;
  const area = steadyArea(element);
  if (!(sizeOf(area) > 0)) return undefined;
  if (address) {
    const picture = element instanceof HTMLImageElement && element.naturalWidth ? element : undefined;
    const whole = { left: 0, top: 0, right: picture?.naturalWidth ?? 0, bottom: picture?.naturalHeight ?? 0 };
    const average = picture ? paintOfPicture(address.slice(-300), picture, whole).color : color || "#808080";
    const pictures = picturesOfElement(element, style, address, fill.opacity < 1 ? "" : color);
    return markOf(element, area, { form: "image", color: average, words: fileNameOf(address), pictures });
  }
  const radius = style.borderTopLeftRadius;
  const half = radius.endsWith("%") ? 50 : Math.max(area.right - area.left, area.bottom - area.top) / 2;
  const isRound = Number.parseFloat(radius) >= half || ["circle", "ellipse"].includes(element.tagName);
  const outline = lineWidth ? paintOf(style.borderBottomColor).color : "";
  return markOf(element, area, { form: isRound ? "oval" : "rectangle", color, outline, lineWidth });
}

function hasOwnWords(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && node.data.trim() !== "") return true;
  }
  return false;
}

/** An element's words, and whether they take in those of the elements inside it, as in `Score: <b>3</b>`. */
function findWords(element: Element): { words: string; area: Area; isWhole: boolean } | undefined {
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
  const styled = element.className
    ? ["::before", "::after"].map((part) => /^"(.+)"$/.exec(getComputedStyle(element, part).content)?.[1])
    : [];
  const icon = ICON_CLASS.exec(element.getAttribute("class") ?? "")?.[1];
  const words = isField ? element.value || element.placeholder : (icon ?? styled.find(Boolean));
  return words ? { words, area: areaOf(element.getBoundingClientRect()), isWhole: true } : undefined;
}

/** All that the page's elements show, from the bottom up. */
export function readElements(): Layer[] {
  const layers: { layer: Layer; zIndex: number }[] = [];
  let visited = 0;
  scroll = { x: scrollX, y: scrollY };
  const visit = (element: Element, parentZIndex: number, wordsAreRead: boolean): void => {
    if (++visited > MAX_ELEMENTS) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || Number(style.opacity) < FAINTEST) return;
    // Positioned elements lie over the others, and then go by their z-index.
    const zIndex = parentZIndex || (style.position === "static" ? 0 : (Number.parseInt(style.zIndex, 10) || 0) + 0.5);
    const show = (layer: Layer | undefined) =>
      layer && style.visibility === "visible" && layers.push({ layer, zIndex });
    show(findBox(element, style));
    if (element instanceof HTMLCanvasElement) return void show({ canvas: element, area: innerArea(element) });
    const found = wordsAreRead ? undefined : findWords(element);
    const words = found?.words.trim().slice(0, 4000);
    if (found && words && sizeOf(found.area) > 0) {
      const font = {
        family: style.fontFamily.slice(0, 200),
        sizePx: Number.parseFloat(style.fontSize),
        bold: Number(style.fontWeight) >= 600,
      };
      const { color } = paintOf(style.color);
      show(
        markOf(
          element,
          found.area,
          ONLY_PICTURES.test(words) ? { form: "image", color, words } : { form: "text", color, words, font },
        ),
      );
    }
    for (const child of element.children) visit(child, zIndex, wordsAreRead || Boolean(found?.isWhole));
  };
  if (document.body) visit(document.body, 0, false);
  return layers.sort((a, b) => a.zIndex - b.zIndex).map(({ layer }) => layer);
}
