import type { Evidence } from "../report/report.ts";
import type { SourcePlace } from "./syntax-tree.ts";

const most = { listed: 5, places: 30, itemLength: 80 };

/** `a, b and c`, or the first few `and 7 more`. */
export function listed(items: string[]): string {
  const distinct = [...new Set(items)].map((item) => item.slice(0, most.itemLength));
  const rest = distinct.length - most.listed;
  const shown = rest > 1 ? [...distinct.slice(0, most.listed), `${rest} more`] : distinct;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `Game.py, lines 3 and 9`. */
export function linesOf(things: { place: SourcePlace }[]): string {
  const places = things.map(({ place }) => place);
  const inFile = (file: string) => {
    const lines = new Set(places.filter((place) => place.file === file).map(({ line }) => line));
    return `${file}, ${lines.size === 1 ? "line" : "lines"} ${listed([...lines].sort((a, b) => a - b).map(String))}`;
  };
  return [...new Set(places.map(({ file }) => file))].slice(0, most.listed).map(inFile).join("; ");
}

export function pointingAt(things: { place: SourcePlace }[]): Evidence {
  const distinct = new Map(things.map(({ place }) => [`${place.file}:${place.line}`, place]));
  return { source: [...distinct.values()].slice(0, most.places) };
}
