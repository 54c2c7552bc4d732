import {
  type Actor,
  type Box,
  boxOf,
  contains,
  grow,
  heightOf,
  type Scene,
  unite,
  widthOf,
} from "../../scene/index.ts";
import { groupBy } from "../statistics.ts";
import type { Counter } from "./counters.ts";
import { lookOf, stemOf } from "./kinds.ts";
import { shownActors } from "./space.ts";
import { captionBeside, legibleTexts, lettersOf } from "./texts.ts";

/** Like icons side by side, such as a heart for each life. */
export interface IconRow {
  look: string;
  /** Where the middles of its icons may lie: on its line, with room to grow at both ends. */
  line: Box;
}

const MAX_ICONS = 10;
/** An icon is at most this many pixels across, or this share of the height of a large window. */
const LARGEST_ICON = { px: 70, share: 0.125 };
/** A counter stands within this share of the window's height from its top or bottom. */
const EDGE_SHARE = 0.15;

export function countIcons({ look, line }: IconRow, scene: Scene): number {
  const icons = shownActors(scene).filter((actor) => contains(line, actor) && lookOf(actor) === look);
  return new Set(icons.map(({ x }) => Math.round(x))).size;
}

/** Splits icons that lie on one line wherever there is room for more than another two between them. */
function splitAtGaps(icons: Actor[]): Actor[][] {
  const rows: Actor[][] = [];
  for (const icon of icons.toSorted((a, b) => a.x - b.x)) {
    const row = rows.at(-1);
    if (row && icon.x - (row.at(-1) as Actor).x <= widthOf(icon.extent) * 3) row.push(icon);
    else rows.push([icon]);
  }
  return rows;
}

function toCounter(row: Actor[], scene: Scene): Counter {
  const [first, second] = row as [Actor, Actor];
  const box = row.map(boxOf).reduce(unite);
  const room = (second.x - first.x) * 3;
  const line = grow({ left: box.left - room, right: box.right + room, bottom: first.y, top: first.y }, 1);
  const icons = { look: lookOf(first), line };
  const caption = captionBeside(box, legibleTexts(scene)) || (first.image ? lettersOf(stemOf(first.shape)) : "");
  const font = { family: "", sizePx: heightOf(box), bold: false };
  const text = {
    kind: "text",
    id: first.id,
    layer: first.layer,
    text: `${row.length} icons`,
    box,
    color: "",
    font,
  } as const;
  return { key: `${icons.look} at ${Math.round(first.y)}`, caption, value: row.length, box, text, scene, icons };
}

/** The rows of two or more like icons near the top or bottom of the window. Only play can show that one counts anything. */
export function findIconRows(scene: Scene): Counter[] {
  const { view } = scene.window;
  const isIcon = ({ y, extent }: Actor): boolean =>
    Math.max(widthOf(extent), heightOf(extent)) <= Math.max(LARGEST_ICON.px, heightOf(view) * LARGEST_ICON.share) &&
    Math.min(y - view.bottom, view.top - y) <= heightOf(view) * EDGE_SHARE;
  const lines = groupBy(shownActors(scene).filter(isIcon), (actor) => `${lookOf(actor)} ${Math.round(actor.y)}`);
  return [...lines.values()]
    .flatMap(splitAtGaps)
    .filter((row) => row.length >= 2 && row.length <= MAX_ICONS && row[0]?.x !== row[1]?.x)
    .map((row) => toCounter(row, scene));
}
