import type { Box, Evidence, JavaValue, Mark, Point } from "playmark/probe";
import { colsOf, type Layout, type Tile, wallsOf } from "./maze.ts";
import { attempt, type Bench } from "./project.ts";

// A scene's y axis points up, so the maze lies below y = 0.

export function pointAt([col, row]: Tile, tileSize: number): Point {
  return { x: (col + 0.5) * tileSize, y: -(row + 0.5) * tileSize };
}

export function boxAt([col, row]: Tile, tileSize: number): Box {
  return { left: col * tileSize, right: (col + 1) * tileSize, top: -row * tileSize, bottom: -(row + 1) * tileSize };
}

/** A picture of a check's own maze with the student's sprites in it. The walls are ours, in case theirs aren't drawn yet. */
export async function picture(bench: Bench, layout: Layout, sprites: JavaValue[], marks: Mark[]): Promise<Evidence> {
  const { java } = bench;
  const { tileSize } = bench.project;
  const canvas = java.canvas(colsOf(layout) * tileSize, layout.length * tileSize);
  canvas.call("setFill", "#27346b");
  const runs = wallsOf(layout).flatMap((cells, row) =>
    [...cells.matchAll(/#+/g)].map((run) => [run.index, row, run[0].length, 1].map((tiles) => tiles * tileSize)),
  );
  await java.sweep(runs, (...box) => canvas.call("fillRect", ...box));
  await attempt(() => java.read(sprites.map((sprite) => sprite.call("draw", canvas))));
  await java.show(canvas);
  return java.game.moment(undefined, marks);
}
