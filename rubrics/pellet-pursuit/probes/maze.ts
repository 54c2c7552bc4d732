/** Tile kinds by name, as `[row][col]`. */
export type Layout = string[][];
/** A column and a row, or a step along them. Up is -1. */
export type Tile = readonly [number, number];

export const DIRECTIONS = [
  { name: "up", step: [0, -1], keys: ["UP", "W"] },
  { name: "left", step: [-1, 0], keys: ["LEFT", "A"] },
  { name: "right", step: [1, 0], keys: ["RIGHT", "D"] },
  { name: "down", step: [0, 1], keys: ["DOWN", "S"] },
] as const;

export type Direction = (typeof DIRECTIONS)[number];

export const colsOf = (layout: Layout) => layout[0]?.length ?? 0;
// What runs for every case of a sweep indexes its tiles: unpacking an array is many times slower in QuickJS.
export const kindAt = (layout: Layout, tile: Tile) => layout[tile[1]]?.[tile[0]];
export const plus = (tile: Tile, step: Tile, times = 1): Tile => [tile[0] + step[0] * times, tile[1] + step[1] * times];
export const same = (a: Tile, b: Tile) => a[0] === b[0] && a[1] === b[1];
export const apart = (a: Tile, b: Tile) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const named = ([col, row]: Tile) => `(${col}, ${row})`;
export const wallsOf = (layout: Layout) => layout.map((row) => row.map((kind) => (kind === "W" ? "#" : ".")).join(""));

/** A kind that a student added may be a door or a trap, so it counts as neither wall nor floor. */
export const isFloor = (kind = "W") => kind === "D" || kind === "P" || kind === "E" || kind.startsWith("SPAWN");

export function tilesOf(layout: Layout, wanted: (kind: string) => boolean = () => true): Tile[] {
  const tiles: Tile[] = [];
  for (const [row, kinds] of layout.entries()) {
    for (let col = 0; col < kinds.length; col++) if (wanted(kinds[col] as string)) tiles.push([col, row]);
  }
  return tiles;
}

/** The number of steps from `start` to each tile, as `[row][col]`. Unreachable ones have none. */
export function stepsFrom(layout: Layout, start: Tile): (number | undefined)[][] {
  const steps = layout.map((): number[] => []);
  const queue: { tile: Tile; count: number }[] = [{ tile: start, count: 0 }];
  for (const { tile, count } of queue) {
    const row = steps[tile[1]];
    if (!row || row[tile[0]] !== undefined || !isFloor(kindAt(layout, tile))) continue;
    row[tile[0]] = count;
    for (const { step } of DIRECTIONS) queue.push({ tile: plus(tile, step), count: count + 1 });
  }
  return steps;
}

export interface Tunnel {
  /** The open tile on the maze's edge. */
  mouth: Tile;
  direction: Direction;
}

/** For each side of the maze, one tunnel that the player can walk to. */
export function tunnelsOf(layout: Layout): Tunnel[] {
  const [lastCol, lastRow] = [colsOf(layout) - 1, layout.length - 1];
  const sides = [
    (layout[0] ?? []).map((_, col): Tile => [col, 0]),
    layout.map((_, row): Tile => [0, row]),
    layout.map((_, row): Tile => [lastCol, row]),
    (layout[0] ?? []).map((_, col): Tile => [col, lastRow]),
  ].map((side) => side.filter((tile) => isFloor(kindAt(layout, tile))));
  if (sides.every((side) => side.length === 0)) return [];
  const steps = stepsFrom(layout, tilesOf(layout, (kind) => kind === "SPAWN_PLAYER")[0] ?? [0, 0]);
  return DIRECTIONS.flatMap((direction, side) => {
    const mouth = sides[side]?.find(([col, row]) => steps[row]?.[col] !== undefined);
    return mouth ? [{ mouth, direction }] : [];
  });
}

/** A maze from rows of `#` and `.`. The spawn tiles go on its first open tiles. */
export function layoutOf(rows: string[], spawns: string[]): Layout {
  const waiting = [...spawns];
  return rows.map((row) => [...row].map((cell) => (cell === "#" ? "W" : (waiting.shift() ?? "D"))));
}

export const SMALLEST_COURT = 11;

/** A ring and a cross of corridors, with a dead end that points each way. */
export function court(cols: number, rows: number): { rows: string[]; middle: Tile; deadEnds: Tile[] } {
  const [midCol, midRow] = [cols >> 1, rows >> 1];
  const deadEnds: Tile[] = [
    [3, midRow - 1],
    [cols - 4, midRow + 1],
    [midCol + 1, 3],
    [midCol - 1, rows - 4],
  ];
  const isOpen = (col: number, row: number) =>
    col > 0 &&
    col < cols - 1 &&
    row > 0 &&
    row < rows - 1 &&
    (col === 1 || col === midCol || col === cols - 2 || row === 1 || row === midRow || row === rows - 2);
  const cells = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => isOpen(col, row)));
  for (const [col, row] of deadEnds) (cells[row] as boolean[])[col] = true;
  return {
    rows: cells.map((row) => row.map((open) => (open ? "." : "#")).join("")),
    middle: [midCol, midRow],
    deadEnds,
  };
}
