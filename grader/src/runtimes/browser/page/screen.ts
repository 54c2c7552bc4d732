import type { Box, GameWindow, Picture, Point, SceneChange } from "../../../scene/index.ts";
import { innerArea } from "./boxes.ts";
import { Buttons } from "./buttons.ts";
import type { Canvases } from "./canvases.ts";
import { findCells } from "./cells.ts";
import { paintOf } from "./colors.ts";
import { type Area, covers, type DrawCall, placed, within } from "./draw-calls.ts";
import type { Layer } from "./elements.ts";
import { findField, viewport, withoutOrnaments } from "./field.ts";
import { type Leaf, readLayout } from "./layout.ts";
import { picturesWithin } from "./pictures.ts";
import { boxOf, type Slots } from "./slots.ts";
import { shiftStyle, shiftVariables } from "./staging.ts";
import { StaleElements } from "./stale-elements.ts";
import type { Scope } from "./variables.ts";

const MAX_FIELDS = 4;
const MAX_BUTTONS = 12;
/** The margins of a body that is as tall as the viewport make the page this much taller. */
const SCROLL_SLACK_PX = 16;

function readPageBottom(): number {
  const { documentElement, body } = document;
  const isClipped = (element: Element | null) => !element || /hidden|clip/.test(getComputedStyle(element).overflowY);
  const height = document.scrollingElement?.scrollHeight ?? 0;
  return height <= viewport.bottom || isClipped(documentElement) || isClipped(body) ? viewport.bottom : height;
}

/** What the page shows: its elements, and the draw calls on its canvases. Places are counted from the corner of the field. */
export class Screen {
  readonly stale = new StaleElements();
  readonly buttons = new Buttons();
  private layers: Layer[] = [];
  private drawCalls: DrawCall[] = [];
  /** A draw call was put elsewhere, and shows there until the game draws again. */
  private isStaged = false;
  private cells: Leaf[] = [];
  private field: Area = viewport;
  /** How far down a player can scroll. */
  private pageBottom = viewport.bottom;
  private background = "#ffffff";
  private backdrop: Picture[] = [];

  constructor(
    private readonly canvases: Canvases,
    private readonly slots: Slots,
  ) {}

  /** A place of the scene, in the viewport. */
  toViewport({ x, y }: Point): Point {
    return { x: this.field.left + x - scrollX, y: this.field.bottom - y - scrollY };
  }

  /** The middle of each text field that is shown and empty, as places of the scene. */
  emptyFields(): Point[] {
    const isEmpty = (input: HTMLInputElement): boolean =>
      input.type === "text" &&
      !input.value &&
      input.matches(":read-write") &&
      input.checkVisibility({ visibilityProperty: true });
    return Array.from(document.querySelectorAll("input"))
      .filter(isEmpty)
      .slice(0, MAX_FIELDS)
      .map(innerArea)
      .map(({ left, right, top, bottom }) => ({
        x: (left + right) / 2 - this.field.left,
        y: this.field.bottom - (top + bottom) / 2,
      }));
  }

  /** The boxes of the cells, as places of the scene. */
  cellBoxes(): Box[] {
    return this.cells.map((cell) => this.inScene(cell));
  }

  buttonBoxes(): Box[] {
    const buttons = this.buttons.list(this.cells.map(({ element }) => element));
    return buttons.slice(0, MAX_BUTTONS).map((button) => this.inScene(button));
  }

  describe(change: SceneChange): void {
    const hasChanged = !this.stale.isEmpty || this.canvases.hasChanged;
    if (this.isStaged && !hasChanged) this.slots.show(this.drawCalls, this.own.bottom, change);
    this.isStaged = false;
    if (!hasChanged) return;
    const heightBefore = this.own.bottom;
    if (!this.stale.isEmpty) {
      const { layers, leaves } = readLayout(this.stale);
      this.cells = findCells(leaves, this.cells);
      this.layers = withoutOrnaments(layers, this.cells);
      this.field = findField(this.layers, this.cells);
      this.pageBottom = readPageBottom();
    }
    this.stale.clear();
    this.canvases.hasChanged = false;
    if (this.own.bottom !== heightBefore) this.slots.forget();
    this.drawCalls = this.readDrawCalls();
    this.slots.show(this.drawCalls, this.own.bottom, change);
    this.slots.showPictures(this.backdrop, change);
  }

  /** Puts the middle of an item at a place of the scene, if the game keeps its place where that can be changed. */
  stage(id: number, to: Partial<Point>, scopes: Scope[]): void {
    const { own } = this;
    const { drawCall, lastStep = { x: 0, y: 0 } } = this.slots.find(id) ?? {};
    if (!drawCall) return;
    const middle = { x: (drawCall.left + drawCall.right) / 2, y: own.bottom - (drawCall.top + drawCall.bottom) / 2 };
    const by = { x: (to.x ?? middle.x) - middle.x, y: middle.y - (to.y ?? middle.y) };
    // A style sheet may stretch a canvas.
    const shown = drawCall.element
      ? undefined
      : this.layers.find((layer) => "canvas" in layer && layer.area === this.field);
    const units = (shown && "canvas" in shown && this.canvases.findSurface(shown.canvas)?.whole) || own;
    const inUnits = ({ x, y }: Point): Point => ({
      x: (x * units.right) / own.right,
      y: (y * units.bottom) / own.bottom,
    });
    const whereabouts = { area: placed(drawCall, own, units), lastStep: inUnits(lastStep), fieldHeight: units.bottom };
    shiftStyle(drawCall.element, by);
    if (!shiftVariables(scopes, whereabouts, inUnits(by))) return;
    const shifted = { left: by.x, top: by.y, right: own.right + by.x, bottom: own.bottom + by.y };
    this.drawCalls = this.drawCalls.map((each) => (each === drawCall ? placed(drawCall, own, shifted) : each));
    this.isStaged = true;
  }

  window(state: GameWindow["state"]): GameWindow {
    const { field, own } = this;
    const surround = {
      left: Math.min(viewport.left - field.left, 0),
      top: Math.min(viewport.top - field.top, 0),
      right: Math.max(viewport.right - field.left, own.right),
      // What is below a tall field is a scroll away.
      bottom: Math.max(this.pageBottom - field.top, own.bottom + 200),
    };
    const showsAll = covers(field, viewport) && this.pageBottom <= viewport.bottom + SCROLL_SLACK_PX;
    return {
      state,
      title: document.title.slice(0, 400),
      widthPx: own.right,
      heightPx: own.bottom,
      sized: true,
      background: this.background,
      view: boxOf(own, own.bottom),
      surround: showsAll ? undefined : boxOf(surround, own.bottom),
    };
  }

  /** The field, counted from its own corner. */
  private get own(): Area {
    return { left: 0, top: 0, right: this.field.right - this.field.left, bottom: this.field.bottom - this.field.top };
  }

  private inScene(area: Area): Box {
    const { field, own } = this;
    return boxOf(placed({ ...area, lineWidth: 0 } as DrawCall, field, own), own.bottom);
  }

  private readDrawCalls(): DrawCall[] {
    const { field, own } = this;
    const pageColors = [document.documentElement, document.body].map(
      (element) => element && paintOf(getComputedStyle(element).backgroundColor).color,
    );
    this.background = pageColors.findLast(Boolean) || "#ffffff";
    this.backdrop = [];
    let drawCalls: DrawCall[] = [];
    const paintField = (color: string): void => {
      this.background = color;
      this.backdrop = [];
      drawCalls = drawCalls.filter((drawCall) => !covers(own, drawCall));
    };
    for (const layer of this.layers) {
      if ("form" in layer) {
        const isBackdrop = layer.form !== "text" && covers(layer, field);
        if (isBackdrop && !drawCalls.some((drawCall) => covers(own, drawCall))) {
          const isPlainColor = layer.form !== "image" && layer.color !== "";
          this.backdrop = isPlainColor ? [] : [...this.backdrop, ...picturesWithin(layer, field)];
        }
        if (!isBackdrop) drawCalls.push(placed(layer, field, own));
        // A box over what is already there, such as a dimming sheet behind a menu, mostly lets that show through.
        else if (layer.color && !drawCalls.some((drawCall) => covers(own, drawCall))) this.background = layer.color;
        continue;
      }
      const surface = this.canvases.findSurface(layer.canvas);
      if (!surface) continue;
      if (surface.background && covers(layer.area, field)) paintField(surface.background);
      const { whole } = surface;
      const area = placed({ ...layer.area, lineWidth: 0 } as DrawCall, field, own);
      const isAsDrawn = covers(area, whole, 0) && covers(whole, area, 0);
      for (const drawCall of within(surface.drawCalls, whole))
        drawCalls.push(isAsDrawn ? drawCall : placed(drawCall, whole, area));
    }
    return drawCalls;
  }
}
