import type { Area } from "./draw-calls.ts";
import { wrapMethod } from "./patching.ts";

export interface Paint {
  /** `#rrggbb`, or empty for none. */
  color: string;
  /** From 0 to 1. */
  opacity: number;
}

const SAMPLE_PX = 6;
const MAX_REMEMBERED = 5000;
const NO_PAINT: Paint = { color: "", opacity: 0 };
const GREY: Paint = { color: "#808080", opacity: 1 };

const sample = new OffscreenCanvas(SAMPLE_PX, SAMPLE_PX).getContext("2d", {
  willReadFrequently: true,
}) as OffscreenCanvasRenderingContext2D;
// These are taken before the canvas recorder replaces them.
const drawImage = sample.drawImage.bind(sample);
const clearRect = sample.clearRect.bind(sample);
const fillRect = sample.fillRect.bind(sample);
const colorStops = new WeakMap<CanvasGradient, string[]>();
const known = new Map<string, Paint>();

/** The sample's pixels. A picture from another site can't be read, and counts as grey. */
function pixelsOfSample(): Uint8ClampedArray {
  try {
    return sample.getImageData(0, 0, SAMPLE_PX, SAMPLE_PX).data;
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== "SecurityError") throw error;
    // Setting its size makes the canvas readable again.
    sample.canvas.width = SAMPLE_PX;
    sample.fillStyle = GREY.color;
    fillRect(0, 0, SAMPLE_PX, SAMPLE_PX);
    return sample.getImageData(0, 0, SAMPLE_PX, SAMPLE_PX).data;
  }
}

function averageOf(key: string, draw: () => void): Paint {
  const remembered = known.get(key);
  if (remembered) return remembered;
  clearRect(0, 0, SAMPLE_PX, SAMPLE_PX);
  draw();
  const data = pixelsOfSample();
  const sumOf = (channel: number): number =>
    data.reduce((sum, value, at) => (at % 4 === channel ? sum + value * (data[at - channel + 3] as number) : sum), 0);
  const alpha = data.reduce((sum, value, at) => (at % 4 === 3 ? sum + value : sum), 0);
  const hex = [0, 1, 2].map((channel) =>
    Math.round(sumOf(channel) / alpha)
      .toString(16)
      .padStart(2, "0"),
  );
  const paint = alpha === 0 ? NO_PAINT : { color: `#${hex.join("")}`, opacity: alpha / 255 / SAMPLE_PX ** 2 };
  if (known.size > MAX_REMEMBERED) known.clear();
  known.set(key, paint);
  return paint;
}

/** Notes the colours of each gradient, which the browser doesn't give back. */
export function watchGradients(): void {
  wrapMethod(
    CanvasGradient.prototype,
    "addColorStop",
    (real) =>
      function (offset, color) {
        real.call(this, offset, color);
        colorStops.set(this, [...(colorStops.get(this) ?? []), String(color)]);
      },
  );
}

function averageOfColors(colors: string[]): Paint {
  return averageOf(colors.join(), () => {
    for (let x = 0; x < SAMPLE_PX; x++) {
      sample.fillStyle = colors[Math.floor((x * colors.length) / SAMPLE_PX)] ?? "transparent";
      fillRect(x, 0, 1, SAMPLE_PX);
    }
  });
}

/** For a CSS colour, or a canvas's style. A gradient counts as the average of its colours, and a pattern as grey. */
export function paintOf(style: unknown): Paint {
  if (style instanceof CanvasGradient) return averageOfColors(colorStops.get(style) ?? []);
  if (typeof style !== "string") return GREY;
  if (style[0] === "#") return { color: style, opacity: 1 };
  return known.get(style) ?? averageOfColors([style]);
}

/** The average paint of a part of a picture. `key` names the picture. */
export function paintOfPicture(key: string, picture: CanvasImageSource, { left, top, right, bottom }: Area): Paint {
  return averageOf(`${key} ${left} ${top} ${right} ${bottom}`, () =>
    drawImage(picture, left, top, right - left, bottom - top, 0, 0, SAMPLE_PX, SAMPLE_PX),
  );
}

export function fileNameOf(address: string): string {
  if (/^(data|blob):/.test(address)) return "picture";
  return decodeURIComponent(address.replace(/[?#].*/, "").replace(/^.*\//, "")).slice(0, 200);
}
