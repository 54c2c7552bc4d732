import { afterSetting, wrapMethod } from "./patching.ts";

export type Transform = Pick<DOMMatrix, "a" | "b" | "c" | "d" | "e" | "f">;

const CHANGING = ["translate", "rotate", "scale", "transform", "setTransform", "resetTransform", "restore", "reset"];

let latest: { context: CanvasRenderingContext2D; transform: Transform } | undefined;

/** A context's transform. Asking the browser is slow, so the answer is kept until something may have changed it. */
export function transformOf(context: CanvasRenderingContext2D): Transform {
  if (latest?.context !== context) {
    const { a, b, c, d, e, f } = context.getTransform();
    latest = { context, transform: { a, b, c, d, e, f } };
  }
  return latest.transform;
}

function forget(): void {
  latest = undefined;
}

export function watchTransforms(): void {
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    for (const side of ["width", "height"]) afterSetting(prototype, side, forget);
  }
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of CHANGING) {
      wrapMethod(
        prototype,
        name,
        (real) =>
          function (...parts) {
            forget();
            real.apply(this, parts);
          },
      );
    }
  }
}
