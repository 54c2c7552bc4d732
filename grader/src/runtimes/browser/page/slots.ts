import { WINDOW_ID } from "../../../scene/display.ts";
import type { Box, Item, Picture, Point, SceneChange } from "../../../scene/index.ts";
import type { Area, Mark } from "./marks.ts";

interface Slot {
  id: number;
  layer: number;
  mark: Mark;
  followsObject: boolean;
  lastStep?: Point;
}

/** Room between the layers of two call sites, so that one can draw more marks without lifting all those above it. */
const LAYER_SPACING = 1024;
const MAX_ITEMS = 20_000;

const asJson = new WeakMap<Picture[], string>();

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Marks have y down from the top of the field. The scene has y up from its bottom. */
export function boxOf({ left, right, top, bottom }: Area, height: number): Box {
  return { left: rounded(left), right: rounded(right), top: rounded(height - top), bottom: rounded(height - bottom) };
}

function pointsOf(mark: Mark, height: number): number[] {
  if (mark.points) return mark.points.map((value, at) => rounded(at % 2 === 0 ? value : height - value));
  // The size is rounded by itself, so that it is the same wherever the box lies.
  const [left, top] = [rounded(mark.left), rounded(height - mark.top)];
  return [left, top, rounded(left + rounded(mark.right - mark.left)), rounded(top - rounded(mark.bottom - mark.top))];
}

function itemOf({ id, layer, mark, followsObject }: Slot, height: number): Item {
  const { form, color, outline, words = "", font, site } = mark;
  if (form === "text" && font) {
    return {
      kind: "text",
      id,
      layer,
      text: words.slice(0, 4000),
      box: boxOf(mark, height),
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
    points: pointsOf(mark, height),
    color,
    outline,
    lineWidthPx: rounded(mark.lineWidth),
    name: mark.words?.slice(0, 200),
    source: site.source,
    site: site.id,
    followsObject: followsObject || undefined,
  };
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.001;

/** In all but their place. */
function lookAlike(a: Mark, b: Mark): boolean {
  if (a.form !== b.form || a.color !== b.color || a.outline !== b.outline || a.words !== b.words) return false;
  if (!isNear(a.right - a.left, b.right - b.left) || !isNear(a.bottom - a.top, b.bottom - b.top)) return false;
  const shift = [b.left - a.left, b.top - a.top];
  const hasSamePoints = (points: number[]) =>
    points.every((value, at) => isNear(value + (shift[at % 2] as number), b.points?.[at] as number));
  return a.points?.length === b.points?.length && hasSamePoints(a.points ?? []);
}

/**
 * Tells the host how the marks differ from the last frame's. Each mark takes a slot: the first, second or third that its
 * call site drew. A slot keeps its id, so an unchanged mark costs nothing. Which is which thing is for the tracker to say.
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

  show(marks: Mark[], height: number, change: SceneChange): void {
    const old = this.slots;
    const counts = new Map<number, number>();
    const set: Item[] = [];
    const move: number[] = [];
    let below: Slot | undefined;
    this.slots = new Map();
    for (const mark of marks.slice(0, MAX_ITEMS)) {
      const place = (counts.get(mark.site.id) ?? 0) + 1;
      counts.set(mark.site.id, place);
      const key = `${mark.site.id} ${place} ${mark.form === "text"}`;
      const slot: Slot = old.get(key) ?? { id: this.nextId++, layer: 0, mark, followsObject: false };
      const before = { ...slot };
      old.delete(key);
      this.slots.set(key, slot);
      const hasMoved = !isNear(mark.left, before.mark.left) || !isNear(mark.top, before.mark.top);
      if (hasMoved) slot.lastStep = { x: mark.left - before.mark.left, y: mark.top - before.mark.top };
      if (hasMoved) slot.followsObject = mark.element !== undefined && mark.element === before.mark.element;
      if (slot.layer <= (below?.layer ?? 0))
        slot.layer = (below?.layer ?? 0) + (below?.mark.site.id === mark.site.id ? 1 : LAYER_SPACING);
      slot.mark = mark;
      below = slot;
      const isAsSent =
        slot.layer === before.layer && slot.followsObject === before.followsObject && lookAlike(before.mark, mark);
      if (!isAsSent || (hasMoved && mark.form === "text")) set.push(itemOf(slot, height));
      else if (hasMoved) move.push(slot.id, ...pointsOf(mark, height).slice(0, 2));
    }
    const remove = [...this.leftOver.splice(0), ...Array.from(old.values(), ({ id }) => id)];
    if (set.length > 0) change.set = set;
    if (move.length > 0) change.move = move;
    if (remove.length > 0) change.remove = remove;
  }

  /** After `show`, tells which picture files the marks and the field's background show, where that has changed. */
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
    for (const { id, mark } of this.slots.values()) show(id, mark.pictures);
  }

  /** Has every mark sent anew, as when the field's height has changed. */
  forget(): void {
    this.leftOver = this.shownIds;
    this.slots.clear();
  }
}
