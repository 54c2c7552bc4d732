/** Where a page's elements lie, and the boxes that they paint. */
import { hashOf } from "./call-sites.ts";
import { fileNameOf, paintOf, paintOfPicture } from "./colors.ts";
import { type Area, areaAround, type DrawCall, sizeOf } from "./draw-calls.ts";
import { cornersOf, transformed } from "./path.ts";
import { picturesOfElement } from "./pictures.ts";

export const FAINTEST = 0.05;
const SIZES_PER_PX = 16;
/** The colour of a shadow on the inside that is blurred by 5 px or more. A sharper one is only a rim. */
const INNER_GLOW = /(rgb\([^)]*\)) \S+ \S+ (?:[5-9]|\d\d)\S* \S+ inset/;

const lengths = new Map<number, number>();
/** Asking the browser for this is slow, so it is asked once for each reading of the page. */
let scroll = { x: 0, y: 0 };

export function noteScroll(): void {
  scroll = { x: scrollX, y: scrollY };
}

export function areaOf({ left, top, right, bottom }: DOMRect): Area {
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

/** Elements with the same tag, classes and id, numbers aside, stand for one kind of thing, as what one call site draws does. */
export function drawCallOf(
  element: Element,
  area: Area,
  look: Pick<DrawCall, "form" | "color"> & Partial<DrawCall>,
): DrawCall {
  const name = `${look.form === "text"} ${element.tagName} ${element.getAttribute("class")} ${element.id}`;
  return { ...area, outline: "", lineWidth: 0, site: { id: hashOf(name.replace(/\d+/g, "")) }, element, ...look };
}

function findAddress(
  element: Element,
  { backgroundImage, maskImage, content }: CSSStyleDeclaration,
): string | undefined {
  if (element instanceof HTMLImageElement) return element.currentSrc;
  if (element instanceof SVGUseElement || element instanceof SVGImageElement)
    return element.href.baseVal.replace("#", "/");
  return /url\("(.*?)"\)/.exec(content + backgroundImage + maskImage)?.[1];
}

/** A box with no background may still glow from a shadow on its inside. */
function findPlainColor({ backgroundColor, boxShadow }: CSSStyleDeclaration): string {
  return paintOf(backgroundColor).opacity > 0 ? backgroundColor : (INNER_GLOW.exec(boxShadow)?.[1] ?? backgroundColor);
}

/** The box that the browser gives for a disc grows and shrinks as the disc spins. */
function withoutSpin(area: Area, { transform }: CSSStyleDeclaration): Area {
  if (transform === "none") return area;
  const { a, b } = new DOMMatrix(transform);
  const shrink = ((area.right - area.left) * (1 - Math.hypot(a, b) / (Math.abs(a) + Math.abs(b)))) / 2;
  const size = steadyLength(area.right - area.left - shrink * 2);
  const [left, top] = [area.left + shrink, area.top + shrink];
  return shrink > 0 ? { left, top, right: left + size, bottom: top + size } : area;
}

/** The box that a style paints. Its area is dear to find, so that is asked for only where there is paint. */
export function findBox(element: Element, style: CSSStyleDeclaration, findArea = steadyArea): DrawCall | undefined {
  if (style.backgroundClip === "text") return undefined;
  const address = findAddress(element, style);
  const isSvgShape = element instanceof SVGGeometryElement;
  const isStroked = isSvgShape && style.stroke.startsWith("rgb");
  const gradientColor = /gradient\(.*?(rgba?\(.*?\))/.exec(style.backgroundImage)?.[1];
  // Things in a colour still show on a page that is only tinted with it.
  const isTint = element === document.body && gradientColor?.startsWith("rgba");
  const boxColor = gradientColor && !isTint ? gradientColor : findPlainColor(style);
  const fill = paintOf(isSvgShape && style.fill.startsWith("rgb") ? style.fill : boxColor);
  const lineWidth = Math.max(...(isStroked ? style.strokeWidth : style.borderWidth).split(" ").map(Number.parseFloat));
  const color = fill.opacity < FAINTEST ? "" : fill.color;
  if (!address && !color && !lineWidth) return undefined;
  const area = findArea(element);
  if (!(sizeOf(area) > 0)) return undefined;
  if (address) {
    const picture = element instanceof HTMLImageElement && element.naturalWidth ? element : undefined;
    const whole = { left: 0, top: 0, right: picture?.naturalWidth ?? 0, bottom: picture?.naturalHeight ?? 0 };
    const average = picture ? paintOfPicture(address.slice(-300), picture, whole).color : color || "#808080";
    const pictures = picturesOfElement(element, style, address, fill.opacity < 1 ? "" : color);
    return drawCallOf(element, area, { form: "image", color: average, words: fileNameOf(address), pictures });
  }
  const radius = style.borderTopLeftRadius;
  const half = radius.endsWith("%") ? 50 : Math.max(area.right - area.left, area.bottom - area.top) / 2;
  const isRound = Number.parseFloat(radius) >= half || ["circle", "ellipse"].includes(element.tagName);
  // A triangle is made of one border in a colour and the others clear.
  const borders = isStroked
    ? [style.stroke]
    : [style.borderBottomColor, ...(style.borderColor.match(/rgb\(.*?\)/) ?? [])];
  const outline = lineWidth ? (borders.map((border) => paintOf(border).color).find(Boolean) ?? "") : "";
  const isDisc = isRound && style.width === style.height;
  return drawCallOf(element, isDisc ? withoutSpin(area, style) : area, {
    form: isRound ? "oval" : "rectangle",
    color,
    outline,
    lineWidth,
  });
}

/** Where the words or the picture of a `::before` or `::after` show. Their element may have no size without them. */
export function contentArea(element: Element): Area {
  const area = areaOf(element.getBoundingClientRect());
  return sizeOf(area) > 0 || !element.parentElement ? area : innerArea(element.parentElement);
}

/** The box of a `::before` or `::after`. No script can ask where that lies, so it is in the middle unless it says otherwise. */
export function findStyledBox(
  element: Element,
  own: CSSStyleDeclaration,
  part: CSSStyleDeclaration,
): DrawCall | undefined {
  if (part.display === "none" || Number(part.opacity) < FAINTEST) return undefined;
  const drawCall = findBox(element, part, () => {
    if (part.content.startsWith("url(")) return contentArea(element);
    const { left, top, right, bottom } = innerArea(element);
    const border = part.boxSizing === "border-box" ? 0 : Number.parseFloat(part.borderLeftWidth) * 2;
    const [width, height] = [part.width, part.height].map((side) => Number.parseFloat(side) + border) as [
      number,
      number,
    ];
    const isPlaced = part.position === "absolute" && own.position !== "static";
    const x = isPlaced ? left + Number.parseFloat(part.left) + width / 2 : (left + right) / 2;
    const y = isPlaced ? top + Number.parseFloat(part.top) + height / 2 : (top + bottom) / 2;
    const { a, b, c, d, e, f } = new DOMMatrix(part.transform);
    const corners = cornersOf(-width / 2, -height / 2, width, height);
    return areaAround(transformed(corners, { a, b, c, d, e: e + x, f: f + y }));
  });
  return drawCall && { ...drawCall, site: { id: drawCall.site.id + 1 }, element: undefined };
}
