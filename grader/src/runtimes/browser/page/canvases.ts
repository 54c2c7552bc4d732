import type { CallSites } from "./call-sites.ts";
import { paintOf, watchGradients } from "./colors.ts";
import { type Area, areaAround, covers, type DrawCall, overlap, placed, sizeOf } from "./draw-calls.ts";
import { lookOfCanvas, lookOfImage } from "./image-looks.ts";
import { afterSetting, wrapMethod } from "./patching.ts";
import { cornersOf, type Figure, formOf, Path, recordPaths, transformed } from "./path.ts";
import { dropLeftOvers, noteFill, recolor } from "./refills.ts";
import { type AnyCanvas, OPAQUE, Surface } from "./surface.ts";
import { type Transform, transformOf, watchTransforms } from "./transforms.ts";

type Context = CanvasRenderingContext2D;
type Look = Pick<DrawCall, "form" | "color"> & Partial<DrawCall>;

/** Paint that is thinner than this can't be seen. */
const FAINTEST = 0.05;
const MAX_POINTS = 2000;
const SHADOW_PX = 4;
/** A canvas that is drawn over this share of another is a layer of the picture. A smaller one is a sprite. */
const LAYER_SHARE = 0.25;

const isCanvas = (source: unknown): source is AnyCanvas =>
  source instanceof HTMLCanvasElement || source instanceof OffscreenCanvas;
const isUpright = ({ b, c }: Transform): boolean => Math.abs(b) + Math.abs(c) < 1e-6;

/** Records what is drawn on every 2D canvas. */
export class Canvases {
  /** Something was drawn since this was last set to false. */
  hasChanged = false;
  private readonly surfaces = new WeakMap<AnyCanvas, Surface>();
  private readonly paths = new WeakMap<object, Path>();
  private readonly drawnInFrame = new Set<Surface>();

  constructor(
    private readonly sites: CallSites,
    private readonly paintsPixels: boolean,
  ) {}

  findSurface(canvas: AnyCanvas): Surface | undefined {
    return this.surfaces.get(canvas);
  }

  beginFrame(): void {
    this.drawnInFrame.clear();
  }

  install(): void {
    watchTransforms();
    watchGradients();
    for (const side of ["width", "height"]) {
      afterSetting(HTMLCanvasElement.prototype, side, (canvas) => {
        const surface = this.drawingOn(canvas);
        surface.clear(surface.whole);
      });
    }
    recordPaths(
      Path2D.prototype,
      (path) => this.pathOf(path),
      (_, points) => points,
    );
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      this.installOn(prototype as Context);
    }
  }

  private installOn(prototype: Context): void {
    const { paintsPixels, paths, surfaces } = this;
    recordPaths(
      prototype,
      (context) => this.pathOf(context),
      (context, points) => transformed(points, transformOf(context)),
    );
    wrapMethod(
      prototype,
      "beginPath",
      (real) =>
        function () {
          real.call(this);
          dropLeftOvers(paths.get(this)?.figures ?? [], surfaces.get(this.canvas));
          paths.delete(this);
        },
    );
    const boxed = (context: Context, [x, y, width, height]: number[]): Figure[] => {
      const points = transformed(cornersOf(Number(x), Number(y), Number(width), Number(height)), transformOf(context));
      return [{ points, lines: 0, curves: 0, corners: 0, form: "rectangle" }];
    };
    const recorders: Record<string, (context: Context, parts: never[]) => void> = {
      clearRect: (context, parts) =>
        this.drawingOn(context.canvas).clear(areaAround(boxed(context, parts)[0]?.points ?? [])),
      fillRect: (context, parts) => this.fill(context, boxed(context, parts)),
      strokeRect: (context, parts) => this.stroke(context, boxed(context, parts)),
      fill: (context, [path]) => this.fill(context, this.figuresOf(context, path)),
      stroke: (context, [path]) => this.stroke(context, this.figuresOf(context, path)),
      fillText: (context, parts) => this.write(context, context.fillStyle, parts),
      strokeText: (context, parts) => this.write(context, context.strokeStyle, parts),
      drawImage: (context, [source, ...numbers]) => this.drawImage(context, source as never, numbers.map(Number)),
    };
    for (const [name, record] of Object.entries(recorders)) {
      wrapMethod(
        prototype,
        name,
        (real) =>
          function (...parts) {
            // A canvas outside the page may be a sprite, whose colour is read from its pixels. A wrong call must still throw.
            const isWrong = parts.length < real.length || (name === "drawImage" && !parts[0]?.width);
            if (paintsPixels || !this.canvas.isConnected || isWrong) real.apply(this, parts);
            record(this, parts as never[]);
          },
      );
    }
  }

  private pathOf(owner: object): Path {
    if (!this.paths.has(owner)) this.paths.set(owner, new Path());
    return this.paths.get(owner) as Path;
  }

  private figuresOf(context: Context, given: unknown): Figure[] {
    if (!(given instanceof Path2D)) return this.pathOf(context).figures;
    const matrix = transformOf(context);
    return this.pathOf(given).figures.map((figure) => ({ ...figure, points: transformed(figure.points, matrix) }));
  }

  private drawingOn(canvas: AnyCanvas): Surface {
    const surface = this.surfaces.get(canvas) ?? new Surface(canvas);
    if (!this.drawnInFrame.has(surface)) {
      this.surfaces.set(canvas, surface);
      this.drawnInFrame.add(surface);
      this.sites.noteStartOfFrame();
      surface.nextFrame();
    }
    this.hasChanged = true;
    return surface;
  }

  private add(surface: Surface, area: Area, look: Look): void {
    // A canvas ignores a call with a place that is no number.
    if (!Number.isFinite(sizeOf(area))) return;
    const site = surface.findRepeatedSite(area, look.color) ?? this.sites.current();
    const { latest } = surface;
    const sameCall = latest && latest.form !== "text" && this.sites.areOfOneCall(latest.site, site);
    surface.add({ ...area, outline: "", lineWidth: 0, ...look, site, sameCall });
  }

  private fill(context: Context, figures: Figure[]): void {
    const surface = this.drawingOn(context.canvas);
    const { color, opacity } = paintOf(context.fillStyle);
    if (opacity * context.globalAlpha < FAINTEST) return;
    for (const figure of figures) {
      const area = areaAround(figure.points);
      if (!(sizeOf(area) > 0)) continue;
      if (recolor(figure, surface, area, color)) continue;
      const form = this.formOf(context, figure);
      if (form === "rectangle" && surface.fill(area, color, opacity * context.globalAlpha)) continue;
      this.add(
        surface,
        area,
        form ? { form, color } : { form: "polygon", color, points: figure.points.slice(0, MAX_POINTS) },
      );
      noteFill(figure, surface);
      if (form === "oval" && opacity * context.globalAlpha > OPAQUE) surface.hideUnderLatest();
    }
  }

  private stroke(context: Context, figures: Figure[]): void {
    const surface = this.drawingOn(context.canvas);
    const { color, opacity } = paintOf(context.strokeStyle);
    if (opacity * context.globalAlpha < FAINTEST) return;
    const { a, b } = transformOf(context);
    const lineWidth = context.lineWidth * Math.hypot(a, b);
    for (const figure of figures.filter(({ points }) => points.length > 2)) {
      const area = areaAround(figure.points);
      const form = this.formOf(context, figure);
      const { latest } = surface;
      const points = figure.points.slice(0, MAX_POINTS);
      if (latest && latest.form !== "line" && covers(latest, area, 0.01) && covers(area, latest, 0.01)) {
        Object.assign(latest, { outline: color, lineWidth });
      } else if (form) this.add(surface, area, { form, color: "", outline: color, lineWidth });
      else if (figure.isClosed)
        this.add(surface, area, { form: "polygon", color: "", outline: color, lineWidth, points });
      else this.add(surface, area, { form: "line", color, lineWidth, points });
    }
  }

  private formOf(context: Context, figure: Figure): Figure["form"] {
    const form = formOf(figure);
    return form === "rectangle" && !isUpright(transformOf(context)) ? undefined : form;
  }

  private write(context: Context, style: unknown, [given, x, y]: unknown[]): void {
    const surface = this.drawingOn(context.canvas);
    const words = String(given);
    const { color, opacity } = paintOf(style);
    if (!words.trim() || opacity * context.globalAlpha < FAINTEST) return;
    const { actualBoundingBoxLeft, actualBoundingBoxRight, actualBoundingBoxAscent, actualBoundingBoxDescent } =
      context.measureText(words);
    const [left, top] = [Number(x) - actualBoundingBoxLeft, Number(y) - actualBoundingBoxAscent];
    const corners = cornersOf(
      left,
      top,
      actualBoundingBoxLeft + actualBoundingBoxRight,
      actualBoundingBoxAscent + actualBoundingBoxDescent,
    );
    const area = areaAround(transformed(corners, transformOf(context)));
    const { latest } = surface;
    // Words and their outline or shadow are one text. Of their two colours it has one that shows on the background.
    if (latest?.words === words && covers(latest, area, SHADOW_PX)) {
      if (!surface.isBackground(color)) latest.color = color;
      return;
    }
    const [, style700 = "", size = "10", family = ""] = /^(.*?)([\d.]+)px (.*)/.exec(context.font) ?? [];
    const font = { family: family.slice(0, 200), sizePx: Number(size), bold: /bold|[6-9]00/.test(style700) };
    this.add(surface, area, { form: "text", color, words, font });
  }

  private drawImage(context: Context, source: HTMLImageElement | AnyCanvas, numbers: number[]): void {
    const surface = this.drawingOn(context.canvas);
    const [width, height] =
      "naturalWidth" in source ? [source.naturalWidth, source.naturalHeight] : [source.width, source.height];
    if (!width || !height || context.globalAlpha < FAINTEST) return;
    const cut = numbers.length >= 8 ? numbers.splice(0, 4) : [0, 0, width, height];
    const from = areaAround(cornersOf(...(cut as [number, number, number, number])));
    const [x = 0, y = 0, shownWidth = width, shownHeight = height] = numbers;
    const to = areaAround(transformed(cornersOf(x, y, shownWidth, shownHeight), transformOf(context)));
    const drawn = isCanvas(source) ? this.surfaces.get(source) : undefined;
    const [only] = drawn?.drawCalls.length === 1 ? drawn.drawCalls : [];
    // p5 keeps each picture that it loads on a canvas of its own.
    const name = only?.form === "image" ? only.words : undefined;
    const isLayer = name === undefined && sizeOf(to) >= LAYER_SHARE * sizeOf(surface.whole);
    // A game library may write each label on a canvas of its own.
    const isLabel = only?.form === "text" && !drawn?.background;
    if (drawn && (isLayer || isLabel)) {
      if (drawn.background) surface.fill(to, drawn.background, 1);
      for (const drawCall of drawn.drawCalls) if (overlap(drawCall, from)) surface.add(placed(drawCall, from, to));
      return;
    }
    const size: [number, number] = [shownWidth, shownHeight];
    const { opacity, look } =
      "src" in source
        ? lookOfImage(context, source, from, size)
        : lookOfCanvas(context, { canvas: source, drawn, name }, from, size);
    if (opacity > OPAQUE) surface.wipe(to);
    if (sizeOf(to) > 0) this.add(surface, to, look);
  }
}
