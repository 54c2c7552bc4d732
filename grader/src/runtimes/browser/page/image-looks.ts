import { fileNameOf, paintOfPicture } from "./colors.ts";
import type { Area, DrawCall } from "./draw-calls.ts";
import { asDrawn, picturesOfSource } from "./pictures.ts";
import type { AnyCanvas, Surface } from "./surface.ts";
import { transformOf } from "./transforms.ts";

/** How the part of an image that `drawImage` draws looks, and how much of what is under it it hides. */
export interface ImageLook {
  look: Pick<DrawCall, "form" | "color" | "words" | "pictures">;
  opacity: number;
}

type Context = CanvasRenderingContext2D;
type Size = [width: number, height: number];

const MAX_REMEMBERED = 2000;
/** A game draws the same sprites in the same way in every frame. */
const known = new Map<string, ImageLook>();

export function lookOfImage(context: Context, image: HTMLImageElement, from: Area, size: Size): ImageLook {
  const address = image.src;
  const { a, b, c, d } = transformOf(context);
  const key = `${address.slice(-300)} ${[from.left, from.top, from.right, from.bottom, ...size, a, b, c, d, context.globalAlpha]}`;
  const remembered = known.get(key);
  if (remembered) return remembered;
  const { color, opacity } = paintOfPicture(address.slice(-300), image, from);
  const pictures = asDrawn(picturesOfSource(image, from), context, ...size);
  const found: ImageLook = { look: { form: "image", color, words: fileNameOf(address), pictures }, opacity };
  if (known.size > MAX_REMEMBERED) known.clear();
  known.set(key, found);
  return found;
}

/** For a canvas that serves as a sprite. It has a name where it holds just one picture. */
export function lookOfCanvas(
  context: Context,
  { canvas, drawn, name }: { canvas: AnyCanvas; drawn: Surface | undefined; name: string | undefined },
  from: Area,
  size: Size,
): ImageLook {
  const key = name ?? `${drawn?.background} ${drawn?.latest?.color} ${canvas.width}`;
  const { color, opacity } = paintOfPicture(key, canvas, from);
  const pictures = asDrawn(picturesOfSource(drawn?.drawCalls ?? [], from), context, ...size);
  return { look: { form: "image", color, words: name ?? "picture", pictures }, opacity };
}
