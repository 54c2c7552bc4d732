import {
  type Actor,
  type Box,
  boxOf,
  contains,
  distance,
  heightOf,
  middleOf,
  overlaps,
  type Scene,
  type Shape,
  type Text,
  widthOf,
} from "../../scene/index.ts";
import { isInWindow, standingTexts } from "../../scene/legible-texts.ts";
import { minBy } from "../statistics.ts";

/** A part of the window, as shares of its width from the left and of its height from the top. */
export interface Region {
  across: [number, number];
  down: [number, number];
}

export function boxOfRegion({ across, down }: Region, view: Box): Box {
  const x = (share: number) => view.left + share * (view.right - view.left);
  const y = (share: number) => view.top - share * (view.top - view.bottom);
  return { left: x(across[0]), right: x(across[1]), top: y(down[0]), bottom: y(down[1]) };
}

/** Where the middle of a box lies, in a region's terms. */
export function sharesOf(box: Box, view: Box): { across: number; down: number } {
  const { x, y } = middleOf(box);
  return { across: (x - view.left) / (view.right - view.left), down: (view.top - y) / (view.top - view.bottom) };
}

/** By what share of the window the middle of a box misses a region; 0 when it lies inside. */
export function missOf(box: Box, region: Region, view: Box): number {
  const { across, down } = sharesOf(box, view);
  return Math.max(
    0,
    region.across[0] - across,
    across - region.across[1],
    region.down[0] - down,
    down - region.down[1],
  );
}

const MAX_TEXTS = 200;
const PICTURE_SIGNS = 20;
const cache = new WeakMap<readonly Text[], { shapes: readonly Shape[]; background: string; legible: Text[] }>();

/** A shadow or an outline is made by writing the same words first, in another colour and a little to one side. */
function isShadow({ text, color, layer, box }: Text, texts: Text[]): boolean {
  const isOver = (other: Text): boolean => other.text === text && other.layer > layer && other.color !== color;
  return texts.some((other) => isOver(other) && distance(middleOf(other.box), middleOf(box)) < heightOf(box) / 4);
}

/** The texts that a player could read, oldest first. */
export function legibleTexts(scene: Scene): Text[] {
  const { texts, shapes, window } = scene;
  const known = cache.get(texts);
  if (known?.shapes === shapes && known.background === window.background) return known.legible;
  const distinct = new Map(texts.map((text) => [`${text.box.left} ${text.box.top} ${text.text}`, text]));
  const latest = [...distinct.values()].sort((a, b) => a.layer - b.layer).slice(-MAX_TEXTS);
  // Text in the background's colour shows on an actor that serves as a backdrop or as a panel.
  const liesOn = ({ box, layer }: Text, actor: Actor): boolean => {
    const isBackdrop = widthOf(actor.extent) > widthOf(window.view) / 4;
    return (
      actor.visible &&
      (isBackdrop ? overlaps(boxOf(actor), box) : actor.layer < layer && contains(boxOf(actor), middleOf(box)))
    );
  };
  const backed = latest.some(
    (text) => text.color === window.background && scene.actors.some((actor) => liesOn(text, actor)),
  );
  const standing = standingTexts({ ...scene, texts: latest, window: backed ? { ...window, background: "" } : window });
  const legible = standing.filter((text) => isInWindow(text, scene) && !isShadow(text, standing));
  cache.set(texts, { shapes, background: window.background, legible });
  return legible;
}

/** What can be read in `scene` and couldn't, in that place, in `before`. */
export function newTexts(before: Scene, scene: Scene): Text[] {
  const old = legibleTexts(before);
  return legibleTexts(scene).filter(({ text, box }) => !old.some((was) => was.text === text && overlaps(was.box, box)));
}

/** The new texts that say something new: more than a number that changed. A picture made of signs counts. */
export function newWords(before: Scene, scene: Scene): Text[] {
  const old = new Set(legibleTexts(before).map(({ text }) => lettersOf(text)));
  return newTexts(before, scene).filter(({ text }) =>
    lettersOf(text) === "" ? text.replace(/[\s\d]/g, "").length > PICTURE_SIGNS : !old.has(lettersOf(text)),
  );
}

/** Only the letters, in lower case and without accents, so that wording is free in case, spacing and punctuation. */
export function lettersOf(text: string): string {
  return text.normalize("NFKD").toLowerCase().replace(/\P{L}/gu, "");
}

/** The letters of a caption that was written apart from its number, just to the left of it. */
export function captionBeside(number: Box, texts: Text[]): string {
  const gap = ({ box }: Text) =>
    distance({ x: box.right, y: middleOf(box).y }, { x: number.left, y: middleOf(number).y });
  const words = texts.filter((text) => !/\d/.test(text.text) && gap(text) < heightOf(number) * 4);
  return lettersOf(minBy(words, gap)?.text ?? "");
}

/** Where some texts say `words`: in one piece, or word by word or letter by letter in texts that follow each other. */
export function findWords(texts: Text[], words: string): Text[] {
  const wanted = lettersOf(words);
  const whole = texts.filter(({ text }) => lettersOf(text).includes(wanted));
  if (whole.length > 0) return whole;
  for (const [at, first] of texts.entries()) {
    let joined = first;
    for (const next of texts.slice(at + 1)) {
      if (!wanted.startsWith(lettersOf(joined.text)) || lettersOf(joined.text) === "") break;
      const [a, b] = [joined.box, next.box];
      const box = {
        left: Math.min(a.left, b.left),
        right: Math.max(a.right, b.right),
        bottom: Math.min(a.bottom, b.bottom),
        top: Math.max(a.top, b.top),
      };
      joined = { ...joined, text: `${joined.text} ${next.text}`, box };
      if (lettersOf(joined.text).startsWith(wanted)) return [joined];
    }
  }
  return [];
}

/** A text as a finding quotes it. */
export function quote({ text }: Text): string {
  const line = text.trim().replace(/\s+/g, " ");
  return `"${line.length > 60 ? `${line.slice(0, 57)}...` : line}"`;
}
