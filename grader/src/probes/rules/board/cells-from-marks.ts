import type { Box } from "../../../scene/index.ts";
import { placeAt, type Recording } from "../../events/recording.ts";
import { longerSideOf, shorterSideOf } from "../../sight/space.ts";
import { mean, median } from "../../statistics.ts";
import type { Size } from "./lines.ts";

/** The middles of `count` evenly spaced rows or columns, from the places of marks along one axis. */
function findRanks(places: number[], count: number, slackPx: number): { first: number; pitch: number } | undefined {
  const clusters: number[][] = [];
  for (const place of places.toSorted((a, b) => a - b)) {
    const last = clusters.at(-1);
    if (last && place - (last.at(-1) as number) <= slackPx) last.push(place);
    else clusters.push([place]);
  }
  if (clusters.length !== count || count < 2) return undefined;
  const [first, last] = [mean(clusters[0] as number[]), mean(clusters.at(-1) as number[])];
  return { first, pitch: (last - first) / (count - 1) };
}

/** The cells of a board whose lines can't be seen, from where the marks showed. */
export function findCellsFromMarks(recordings: Recording[], { columns, rows }: Size): Box[] | undefined {
  const marks = recordings.flatMap((recording) => {
    const cellPx = shorterSideOf(recording.field) / Math.max(columns, rows);
    const firstClick = recording.inputs[0]?.at ?? 0;
    return recording.things
      .filter(
        ({ first, actor }) =>
          first > firstClick && shorterSideOf(actor.extent) > cellPx / 4 && longerSideOf(actor.extent) < cellPx * 1.1,
      )
      .map((thing) => placeAt(thing, thing.first));
  });
  const slackPx = median(marks.map(({ box }) => shorterSideOf(box))) / 3;
  const across = findRanks(
    marks.map(({ x }) => x),
    columns,
    slackPx,
  );
  const down = findRanks(
    marks.map(({ y }) => -y),
    rows,
    slackPx,
  );
  if (!across || !down) return undefined;
  return Array.from({ length: columns * rows }, (_, cell) => {
    const left = across.first + ((cell % columns) - 0.5) * across.pitch;
    const top = -down.first - (Math.floor(cell / columns) - 0.5) * down.pitch;
    return { left, right: left + across.pitch, bottom: top - down.pitch, top };
  });
}
