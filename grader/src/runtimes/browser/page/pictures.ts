/** How a page shows picture files. Replays draw from this, and no check reads it. */
import type { Picture, PictureLayout } from "../../../scene/index.ts";
import type { Area, DrawCall } from "./draw-calls.ts";
import { transformOf } from "./transforms.ts";

type Matrix = NonNullable<Picture["matrix"]>;
type Linear = { a: number; b: number; c: number; d: number };

const WHOLE: Matrix = [1, 0, 0, 1, 0, 0];
const LONGEST_PATH = 150;
/** A sprite that was put together from more pictures shows the last of them. */
const MAX_PICTURES = 64;

const rounded = (value: number): number => Math.round(value * 1e5) / 1e5;

function withMatrix(picture: Picture, exact: number[]): Picture {
  const matrix = exact.map(rounded) as Matrix;
  return { ...picture, matrix: matrix.every((value, at) => value === WHOLE[at]) ? undefined : matrix };
}

function transformed(pictures: Picture[], [a, b, c, d, e, f]: Matrix): Picture[] {
  if (!Number.isFinite(a + b + c + d + e + f)) return [];
  return pictures.map((picture) => {
    const [g, h, i, j, x, y] = picture.matrix ?? WHOLE;
    const product = [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * x + c * y + e, b * x + d * y + f];
    return withMatrix(picture, product);
  });
}

/** Pictures of this size, turned or flipped, in the upright box around them. */
function turned(pictures: Picture[], width: number, height: number, { a, b, c, d }: Linear): Picture[] {
  const across = Math.abs(a * width) + Math.abs(c * height);
  const down = Math.abs(b * width) + Math.abs(d * height);
  const [g, h, i, j] = [(a * width) / across, (b * width) / down, (c * height) / across, (d * height) / down];
  return transformed(pictures, [g, h, i, j, (1 - g - i) / 2, (1 - h - j) / 2]);
}

/** A draw call's pictures as they lie in another area than its own. */
export function picturesWithin({ pictures = [], left, top, right, bottom }: DrawCall, area: Area): Picture[] {
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const [x, y] = [(left - area.left) / width, (top - area.top) / height];
  return transformed(pictures, [(right - left) / width, 0, 0, (bottom - top) / height, x, y]);
}

/** The path of one of the page's own files. */
function findPath(address: string): string | undefined {
  if (!address.startsWith(`${location.origin}/`)) return undefined;
  const path = address.slice(location.origin.length + 1).replace(/[?#].*/, "");
  try {
    return decodeURIComponent(path).slice(-LONGEST_PATH);
  } catch {
    return undefined;
  }
}

/** The part `from` of an image, or of a canvas that holds `drawCalls`. */
export function picturesOfSource(source: HTMLImageElement | DrawCall[], from: Area): Picture[] {
  if (Array.isArray(source)) {
    const shown = source.filter(
      ({ left, right, top, bottom }) =>
        left < from.right && right > from.left && top < from.bottom && bottom > from.top,
    );
    const isOnlyPictures = shown.every(({ pictures }) => pictures?.length);
    return isOnlyPictures
      ? shown
          .slice(-MAX_PICTURES)
          .flatMap((drawCall) => picturesWithin(drawCall, from))
          .slice(-MAX_PICTURES)
      : [];
  }
  const file = findPath(source.src ?? "");
  if (!file) return [];
  const crop = [from.left, from.top, from.right - from.left, from.bottom - from.top].map(rounded) as Picture["crop"];
  const isWhole = String(crop) === String([0, 0, source.naturalWidth, source.naturalHeight]);
  return [isWhole ? { file } : { file, crop }];
}

/** As `drawImage` puts them on a canvas. It takes a size below zero as a place, and flips nothing for it. */
export function asDrawn(
  pictures: Picture[],
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
): Picture[] {
  return turned(pictures, Math.abs(width), Math.abs(height), transformOf(context)).map((picture) => {
    const opacity = (picture.opacity ?? 1) * context.globalAlpha;
    return { ...picture, opacity: opacity < 1 ? rounded(opacity) : undefined, smooth: context.imageSmoothingEnabled };
  });
}

/** A computed length such as `50%`, `-8px` or `calc(100% - 8px)`, as a share and pixels. */
function lengthOf(text: string): [share: number, px: number] {
  const amount = (unit: RegExp): number => Number(unit.exec(text.replaceAll(" ", ""))?.[1] ?? 0) || 0;
  return [amount(/(-?[\d.]+)%/) / 100, amount(/(-?[\d.]+)px/)];
}

function backgroundLayout(style: CSSStyleDeclaration, box: [number, number]): PictureLayout {
  const topmost = (list: string): string => list.split(",")[0] ?? "";
  const [size, repeat] = [topmost(style.backgroundSize), topmost(style.backgroundRepeat)];
  const side = (axis: 0 | 1): number | null => {
    const text = size.split(" ")[axis] ?? "auto";
    const [share, px] = lengthOf(text);
    return text === "auto" ? null : rounded(share * box[axis] + px);
  };
  const [across = "", down = across] = repeat.split(" ");
  return {
    box,
    size: size === "cover" || size === "contain" ? size : [side(0), side(1)],
    x: lengthOf(topmost(style.backgroundPositionX)),
    y: lengthOf(topmost(style.backgroundPositionY)),
    repeat: [!["no-repeat", "repeat-y"].includes(across), !["no-repeat", "repeat-x"].includes(down)],
  };
}

function imageLayout({ objectFit }: CSSStyleDeclaration, box: [number, number]): PictureLayout | undefined {
  if (objectFit !== "cover" && objectFit !== "contain") return undefined;
  return { box, size: objectFit, x: [0.5, 0], y: [0.5, 0], repeat: [false, false] };
}

/** An `<img>`, or an element's background over the colour `background`. */
export function picturesOfElement(
  element: Element,
  style: CSSStyleDeclaration,
  address: string,
  background: string,
): Picture[] {
  const file = findPath(address);
  if (!file || !(element instanceof HTMLElement)) return [];
  const box: [number, number] = [element.offsetWidth, element.offsetHeight];
  const picture: Picture = {
    file,
    layout: (element instanceof HTMLImageElement ? imageLayout : backgroundLayout)(style, box),
    opacity: Number(style.opacity) < 1 ? Number(style.opacity) : undefined,
    background: background || undefined,
    smooth: style.imageRendering === "auto",
  };
  return turned([picture], ...box, new DOMMatrix(style.transform));
}
