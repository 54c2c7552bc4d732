import { check, fail, partly, pass, submission, unsure } from "playmark/probe";
import { colsOf, type Layout, wallsOf } from "./maze.ts";
import { type Level, ownLayouts, readProject, sourceCode } from "./project.ts";

interface Settings {
  /** The starter's walls: for each row a hexadecimal number, whose highest bit is column 0. */
  walls: string;
  /** The share of tiles that must have changed between wall and floor. */
  minShare: number;
}

/** For a game that doesn't compile: arrays of rows of tile names. */
function layoutsInSource(): Layout[] {
  const grids =
    sourceCode()
      .replace(/\s+/g, "")
      .match(/(?:\{(?:[\w.]+,){4,}[\w.]+,?\},?){5,}/g) ?? [];
  const rowsOf = (grid: string): Layout =>
    (grid.match(/\{[^}]*\}/g) ?? []).map((row) => row.match(/\w+(?=[,}])/g) ?? []);
  return grids.map(rowsOf).filter((layout) => layout.some((row) => row.includes("W")));
}

/** 1 for a maze of another size. */
function changedShare(layout: Layout, walls: string): number {
  const given = walls.split(" ").map((row) => Number.parseInt(row, 16).toString(2));
  if (layout.length !== given.length || colsOf(layout) !== given[0]?.length) return 1;
  const changed = layout.flatMap((kinds, row) =>
    kinds.filter((kind, col) => (kind === "W") !== (given[row]?.[col] === "1")),
  );
  return changed.length / (layout.length * colsOf(layout));
}

check<Settings>("maze-differs", async ({ settings: { walls, minShare } }) => {
  const compiles = submission.loadErrors.length === 0;
  const levels: Level[] = compiles ? (await readProject()).levels : layoutsInSource().map((layout) => ({ layout }));
  const [best] = levels
    .map((level) => ({ ...level, share: changedShare(level.layout, walls) }))
    .sort(
      (a, b) =>
        Number(b.share >= minShare && !b.refusal) - Number(a.share >= minShare && !a.refusal) || b.share - a.share,
    );
  if (!best) return unsure(fail("The grader could not find your maze."));
  if (best.share === 0) return fail("Every level has the walls of the default maze.");
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  if (best.share < minShare) {
    return unsure(
      fail(
        `Your maze differs from the default in ${percent(best.share)} of its tiles. A new maze has another size, or differs in ${percent(minShare)}.`,
      ),
    );
  }
  if (best.refusal) return unsure(partly(`Your maze is new, but the game can't start with it: ${best.refusal}`));
  const how =
    best.share === 1
      ? `is ${colsOf(best.layout)} by ${best.layout.length} tiles, unlike the default`
      : `differs from the default in ${percent(best.share)} of its tiles`;
  return compiles ? pass(`Your maze ${how}.`) : unsure(pass(`As the code reads, your maze ${how}.`));
});

check("level-layouts", async () => {
  const count = new Set((await ownLayouts()).map((layout) => wallsOf(layout).join())).size;
  return count > 1 ? pass(`The levels have ${count} different mazes.`) : fail("Every level has the same maze.");
});
