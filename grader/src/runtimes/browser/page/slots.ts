import { WINDOW_ID } from "../../../scene/display.ts";
import type { Box, Item, Picture, Point, SceneChange } from "../../../scene/index.ts";
import type { Area, DrawCall } from "./draw-calls.ts";

interface Slot {
  id: number;
  layer: number;
  drawCall: DrawCall;
  followsObject: boolean;
  lastStep?: Point;
}

/** Room between the layers of two call sites, so that one can draw more without lifting all those above it. */
const LAYER_SPACING = 1024;
const MAX_ITEMS = 20_000;

const asJson = new WeakMap<Picture[], string>();

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Draw calls have y down from the top of the field. The scene has y up from its bottom. */
export function boxOf({ left, right, top, bottom }: Area, height: number): Box {
  return { left: rounded(left), right: rounded(right), top: rounded(height - top), bottom: rounded(height - bottom) };
}

function pointsOf(drawCall: DrawCall, height: number): number[] {
  if (drawCall.points) return drawCall.points.map((value, at) => rounded(at % 2 === 0 ? value : height - value));
  // The size is rounded by itself, so that it is the same wherever the box lies.
  const [left, top] = [rounded(drawCall.left), rounded(height - drawCall.top)];
  return [
    left,
    top,
    rounded(left + rounded(drawCall.right - drawCall.left)),
    rounded(top - rounded(drawCall.bottom - drawCall.top)),
  ];
}

function itemOf({ id, layer, drawCall, followsObject }: Slot, height: number): Item {
  const { form, color, outline, words = "", font, site } = drawCall;
  if (form === "text" && font) {
    return {
      kind: "text",
      id,
      layer,
      text: words.slice(0, 4000),
      box: boxOf(drawCall, height),
      color,
      font,
      source: site.source,
    };
  }
  return {
    kind: "shape",
    id,
    layer,
    form: form === "text" ? "rectangle" : form,
    points: pointsOf(drawCall, height),
    color,
    outline,
    lineWidthPx: rounded(drawCall.lineWidth),
    name: drawCall.words?.slice(0, 200),
    source: site.source,
    site: site.id,
    followsObject: followsObject || undefined,
    sameCall: drawCall.sameCall || undefined,
  };
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.001;

/** In all but their place. */
function lookAlike(a: DrawCall, b: DrawCall): boolean {
  if (a.form !== b.form || a.color !== b.color || a.outline !== b.outline || a.words !== b.words) return false;
  if (!a.sameCall !== !b.sameCall) return false;
  if (!isNear(a.right - a.left, b.right - b.left) || !isNear(a.bottom - a.top, b.bottom - b.top)) return false;
  const shift = [b.left - a.left, b.top - a.top];
  const hasSamePoints = (points: number[]) =>
    points.every((value, at) => isNear(value + (shift[at % 2] as number), b.points?.[at] as number));
  return a.points?.length === b.points?.length && hasSamePoints(a.points ?? []);
}

/**
 * Tells the host how the draw calls differ from the last frame's. Each takes a slot: the first, second or third that its
 * call site drew. A slot keeps its id, so an unchanged one costs nothing. Which is which thing is for the tracker to say.
 */
export class Slots {
  private slots = new Map<string, Slot>();
  /** The pictures that the host has for each id, as JSON. An earlier page may have given the window some. */
  private sentPictures = new Map([[WINDOW_ID, "unknown"]]);

  constructor(
    public nextId: number,
    private leftOver: number[],
  ) {}

  get shownIds(): number[] {
    return [...this.leftOver, ...Array.from(this.slots.values(), ({ id }) => id)];
  }

  find(id: number): Slot | undefined {
    return [...this.slots.values()].find((slot) => slot.id === id);
  }

  show(drawCalls: DrawCall[], height: number, change: SceneChange): void {
    const old = this.slots;
    const counts = new Map<number, number>();
    const set: Item[] = [];
    const move: number[] = [];
    let below: Slot | undefined;
    this.slots = new Map();
    for (const drawCall of drawCalls.slice(0, MAX_ITEMS)) {
      const place = (counts.get(drawCall.site.id) ?? 0) + 1;
      counts.set(drawCall.site.id, place);
      const key = `${drawCall.site.id} ${place} ${drawCall.form === "text"}`;
      const slot: Slot = old.get(key) ?? { id: this.nextId++, layer: 0, drawCall, followsObject: false };
      const before = { ...slot };
      old.delete(key);
      this.slots.set(key, slot);
      const hasMoved = !isNear(drawCall.left, before.drawCall.left) || !isNear(drawCall.top, before.drawCall.top);
      if (hasMoved) slot.lastStep = { x: drawCall.left - before.drawCall.left, y: drawCall.top - before.drawCall.top };
      if (hasMoved) slot.followsObject = drawCall.element !== undefined && drawCall.element === before.drawCall.element;
      if (slot.layer <= (below?.layer ?? 0))
        slot.layer = (below?.layer ?? 0) + (below?.drawCall.site.id === drawCall.site.id ? 1 : LAYER_SPACING);
      slot.drawCall = drawCall;
      below = slot;
      const isAsSent =
        slot.layer === before.layer &&
        slot.followsObject === before.followsObject &&
        lookAlike(before.drawCall, drawCall);
      if (!isAsSent || (hasMoved && drawCall.form === "text")) set.push(itemOf(slot, height));
      else if (hasMoved) move.push(slot.id, ...pointsOf(drawCall, height).slice(0, 2));
    }
    const remove = [...this.leftOver.splice(0), ...Array.from(old.values(), ({ id }) => id)];
    if (set.length > 0) change.set = set;
    if (move.length > 0) change.move = move;
    if (remove.length > 0) change.remove = remove;
  }

  /** After `show`, tells which picture files the draw calls and the field's background show, where that has changed. */
  showPictures(backdrop: Picture[], change: SceneChange): void {
    const old = this.sentPictures;
    this.sentPictures = new Map();
    const show = (id: number, shows: Picture[] = []): void => {
      if (shows.length === 0 && !old.has(id)) return;
      const json = asJson.get(shows) ?? JSON.stringify(shows);
      asJson.set(shows, json);
      this.sentPictures.set(id, json);
      if (json === old.get(id)) return;
      change.pictures ??= [];
      change.pictures.push({ id, shows });
    };
    show(WINDOW_ID, backdrop);
    for (const { id, drawCall } of this.slots.values()) show(id, drawCall.pictures);
  }

  /** Has every draw call sent anew, as when the field's height has changed. */
  forget(): void {
    this.leftOver = this.shownIds;
    this.slots.clear();
  }
}
