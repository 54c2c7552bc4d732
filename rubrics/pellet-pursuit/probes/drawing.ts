import { type Box, type CheckResult, check, fail, type JavaDrawing, partly, pass, unsure } from "playmark/probe";
import { colsOf, DIRECTIONS, isFloor, kindAt, type Layout, named, plus, same, type Tile, tilesOf } from "./maze.ts";
import { ROOM } from "./movement.ts";
import { boxAt } from "./picture.ts";
import { Bench, ownLayouts } from "./project.ts";

/** Paint of at least this share of a tile is its ground; anything smaller is a mark on that. */
const GROUND = 0.85;

/** In tiles, with rows counted downwards. */
function tileBoxOf(item: JavaDrawing["items"][number], tileSize: number): Box {
  const points = item.kind === "shape" ? item.points : [item.box.left, item.box.top, item.box.right, item.box.bottom];
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let at = 0; at < points.length; at += 2) {
    const col = (points[at] as number) / tileSize;
    const row = -(points[at + 1] as number) / tileSize;
    box.left = Math.min(box.left, col);
    box.right = Math.max(box.right, col);
    box.top = Math.min(box.top, row);
    box.bottom = Math.max(box.bottom, row);
  }
  return box;
}

/** What each tile looks like, as `[row][col]`: equal strings look the same. Colours and forms are the student's choice. */
function looksOf({ items }: JavaDrawing, layout: Layout, tileSize: number): string[][] {
  const grounds = layout.map((row) => row.map(() => "#000000"));
  const marks = layout.map((row) => row.map(() => ""));
  for (const item of items) {
    const { left, right, top, bottom } = tileBoxOf(item, tileSize);
    const paint = item.kind === "shape" ? (item.name ?? (item.color || item.outline)) : item.text;
    if (
      item.kind === "shape" &&
      item.form === "rectangle" &&
      item.color &&
      Math.min(right - left, bottom - top) >= GROUND
    ) {
      for (let row = Math.max(0, Math.round(top)); row < Math.min(layout.length, Math.round(bottom)); row++) {
        grounds[row]?.fill(paint, Math.max(0, Math.round(left)), Math.max(0, Math.round(right)));
        marks[row]?.fill("", Math.max(0, Math.round(left)), Math.max(0, Math.round(right)));
      }
      continue;
    }
    const col = Math.floor((left + right) / 2);
    const row = Math.floor((top + bottom) / 2);
    const rowMarks = marks[row];
    if (rowMarks?.[col] === undefined || paint === grounds[row]?.[col]) continue;
    rowMarks[col] += ` ${paint} ${Math.round((right - left) * tileSize)}`;
  }
  return grounds.map((row, at) => row.map((ground, col) => ground + marks[at]?.[col]));
}

interface Fault {
  tile: Tile;
  what: string;
  /** It may be a matter of style: walls drawn as lines, or a pellet that blinks. */
  doubtful?: boolean;
}

function findFault(layout: Layout, looks: string[][], eaten: Tile[], drawing: JavaDrawing): Fault | undefined {
  const lookAt = (tile: Tile) => kindAt(looks, tile);
  const floor = new Set(tilesOf(layout, (kind) => kind === "E" || kind.startsWith("SPAWN")).map(lookAt));
  const isBare = (tile: Tile) => floor.has(lookAt(tile));
  const uneaten = (kind: string) =>
    tilesOf(layout, (other) => other === kind).filter((tile) => !eaten.some((gone) => same(gone, tile)));
  const [walls, dots, pellets] = [tilesOf(layout, (kind) => kind === "W"), uneaten("D"), uneaten("P")];
  const [wallLooks, dotLooks] = [new Set(walls.map(lookAt)), new Set(dots.map(lookAt))];
  const bordersFloor = (tile: Tile) => DIRECTIONS.some(({ step }) => isFloor(kindAt(layout, plus(tile, step))));
  const hasLines = drawing.items.some(
    (item) => item.kind === "shape" && item.form !== "rectangle" && item.form !== "oval",
  );
  const rules: [Tile | undefined, string, boolean?][] = [
    [walls.find((tile) => isBare(tile) && bordersFloor(tile)), "The wall at TILE looks like empty floor.", hasLines],
    [dots.find(isBare), "The dot at TILE looks like empty floor."],
    [dots.find((tile) => wallLooks.has(lookAt(tile))), "The dot at TILE looks like a wall."],
    [pellets.find(isBare), "The power pellet at TILE looks like empty floor.", pellets.every(isBare) && hasLines],
    [pellets.find((tile) => dotLooks.has(lookAt(tile))), "The power pellet at TILE looks like a dot."],
    [
      eaten.find((tile) => dotLooks.has(lookAt(tile))),
      "The dot at TILE is still drawn after it was eaten. Draw from state, not from layout.",
    ],
  ];
  const [tile, what = "", doubtful] = rules.find(([found]) => found) ?? [];
  return tile && { tile, what: what.replace("TILE", named(tile)), doubtful };
}

async function tryDrawing(bench: Bench, layout: Layout): Promise<CheckResult | undefined> {
  const { java, project } = bench;
  const eaten = tilesOf(layout, (kind) => kind === "D").slice(1, 2);
  const map = java.new("GameMap", layout);
  // Eaten by hand, so that a fault in eatDot doesn't count twice.
  const arrays = java.class("java.lang.reflect.Array");
  for (const [col, row] of eaten)
    arrays.call("set", arrays.call("get", map.get("state"), row), col, java.class("GameMap.Tile").get("E"));
  const canvas = java.canvas(colsOf(layout) * project.tileSize, layout.length * project.tileSize);
  map.call("draw", canvas);
  const drawing = await canvas.read<JavaDrawing>();
  const looks = looksOf(drawing, layout, project.tileSize);
  const fault = findFault(layout, looks, eaten, drawing);
  if (!fault) return undefined;
  await java.show(canvas);
  const evidence = java.game.moment(undefined, [
    { form: "box", box: boxAt(fault.tile, project.tileSize), role: "seen", label: named(fault.tile) },
  ]);
  if (drawing.items.length <= 1) return fail("draw paints no walls, dots or power pellets.", evidence);
  return fault.doubtful ? unsure(partly(fault.what, evidence)) : partly(fault.what, evidence);
}

check("draw", async () => {
  const own = await ownLayouts();
  // Rows and columns that were mixed up show only in a maze that isn't square.
  const chosen = own.find((layout) => layout.length !== colsOf(layout)) ?? own[0];
  return Bench.open("The maze is drawn", async (bench) => {
    const fault = await tryDrawing(bench, chosen ?? bench.layout(ROOM));
    return fault ?? pass("Walls, dots and power pellets are drawn, and an eaten dot is not.");
  });
});
