import { type CheckResult, check, fail, type JavaValue, partly, pass, shared, unsure } from "playmark/probe";
import {
  colsOf,
  court,
  DIRECTIONS,
  type Direction,
  isFloor,
  kindAt,
  type Layout,
  named,
  plus,
  same,
  type Tile,
  type Tunnel,
  tilesOf,
  tunnelsOf,
} from "./maze.ts";
import { Bench, FRAME_SECONDS, ownLayouts } from "./project.ts";

export const ROOM = ["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######"];
const MIDDLE: Tile = [3, 3];
/** The distance to walk, in tiles: past a wall, or through the longest tunnel that a student has made. */
const WALK_TILES = 6;
const MOST_FRAMES = 600;

check("keys", () =>
  Bench.open("The keys", async (bench) => {
    const { java } = bench;
    const map = java.new("GameMap", bench.layout(ROOM));
    const start = bench.pixels(MIDDLE);
    const cases = DIRECTIONS.flatMap((direction) => direction.keys.map((key) => ({ key, direction })));
    // Each key follows one for the other axis, which it must cancel, and is followed by one that means nothing.
    const rows = cases.map(({ key, direction }) => [direction.step[0] === 0 ? "LEFT" : "UP", key]);
    const { values, error } = await java.sweep<number[]>(rows, (before, key) => {
      const player = java.new("Player", map).set(start);
      for (const pressed of [before, key, "F9"]) player.call("handleKey", pressed);
      if (bench.playerHas("nextDx")) return [player.get("nextDx"), player.get("nextDy")];
      for (let frame = 0; frame < 5; frame++) player.call("update", FRAME_SECONDS, map);
      return [player.get("x"), player.get("y")];
    });
    const origin = bench.playerHas("nextDx") ? { x: 0, y: 0 } : start;
    const stepOf = ([x = 0, y = 0]: number[]): Tile => [Math.sign(x - origin.x), Math.sign(y - origin.y)];
    const wrong = cases.filter(({ direction }, at) => !same(stepOf(values[at] ?? []), direction.step));
    if (error) return error.result;
    const [first] = wrong;
    if (!first) return pass("The four arrow keys and W, A, S and D steer the player.");
    const seen = stepOf(values[cases.indexOf(first)] ?? []);
    const evidence = { expected: `${first.key}: ${named(first.direction.step)}`, seen: `${first.key}: ${named(seen)}` };
    const advice = "A key must set both nextDx and nextDy, and any other key must change neither.";
    if (wrong.length === cases.length)
      return fail(`No arrow key, and none of W, A, S and D, steers the player. ${advice}`, evidence);
    return partly(
      `These keys don't steer the player the right way: ${wrong.map(({ key }) => key).join(", ")}. ${advice}`,
      evidence,
    );
  }),
);

async function findWallFault({ java }: Bench, layout: Layout): Promise<CheckResult | undefined> {
  const map = java.new("GameMap", layout);
  const tiles = tilesOf(layout, (kind) => kind === "W" || isFloor(kind));
  const { values, error } = await java.sweep(tiles, (col, row) => map.call("isWall", col, row));
  if (error) return error.result;
  const wrong = tiles.filter((tile, at) => values[at] !== (kindAt(layout, tile) === "W"));
  const [first] = wrong;
  if (!first) return undefined;
  const kind = kindAt(layout, first);
  const message = `isWall${named(first)} is ${kind !== "W"}, but the tile at column ${first[0]}, row ${first[1]} is ${kind}. It is wrong for ${wrong.length} of ${tiles.length} tiles.`;
  return new Set(values).size > 1 ? partly(message) : fail(message);
}

check("is-wall", async () => {
  const own = await ownLayouts();
  return Bench.open("The walls", async (bench) => {
    for (const layout of own) {
      const fault = await findWallFault(bench, layout);
      if (fault) return fault;
    }
    const elsewhere = await findWallFault(bench, bench.layout(court(13, 11).rows));
    if (!elsewhere) return pass("isWall is true for every wall, and for nothing else.");
    return own.length > 0
      ? unsure(pass(`isWall is right in your maze, but not in one of another shape. ${elsewhere.message}`))
      : elsewhere;
  });
});

/** Walks a new player from a tile, and gives the tile that it is on in each frame. `eachFrame` may queue more calls. */
export async function walk(
  bench: Bench,
  map: JavaValue,
  from: Tile,
  { step, keys }: Direction,
  eachFrame?: (col: JavaValue, row: JavaValue) => void,
) {
  const player = bench.java.new("Player", map);
  const [size, speed] = await bench.java.read<[number, number]>([player.get("size"), player.get("speed")]);
  player.set(bench.pixels(from, size));
  if (!bench.playerHas("nextDx")) player.call("handleKey", keys[0]);
  bench.head(player, step[0], step[1]);
  const frames =
    speed > 0 ? Math.min(MOST_FRAMES, Math.ceil((WALK_TILES * bench.project.tileSize) / speed)) : MOST_FRAMES;
  return bench.java.sweep<Tile>(new Array(frames).fill([]), () => {
    player.call("update", FRAME_SECONDS, map);
    const tile = [player.call("col", map), player.call("row", map)] as const;
    eachFrame?.(...tile);
    return tile;
  });
}

const tryWalls = shared(() =>
  Bench.open("Into the walls", async (bench): Promise<CheckResult> => {
    const layout = bench.layout(ROOM);
    const map = bench.java.new("GameMap", layout);
    const faults: string[] = [];
    for (const direction of DIRECTIONS) {
      const { values, error } = await walk(bench, map, MIDDLE, direction);
      const last = plus(MIDDLE, direction.step, 2);
      const going = `Going ${direction.name} from ${named(MIDDLE)}, the player`;
      if (values.some((tile) => !isFloor(kindAt(layout, tile))))
        faults.push(`${going} walked into the wall at ${named(plus(last, direction.step))}.`);
      else if (error) return error.result;
      else if (!same(values.at(-1) ?? MIDDLE, last))
        faults.push(`${going} got to ${named(values.at(-1) ?? MIDDLE)}, though the way is open up to ${named(last)}.`);
    }
    const [first] = faults;
    if (!first) return pass("The player walks up to a wall and stops there, in all four directions.");
    return faults.length < DIRECTIONS.length ? partly(first) : fail(first);
  }),
);

check("can-move", () => tryWalls());

export async function findTunnelFault(
  bench: Bench,
  layout: Layout,
  tunnels: Tunnel[],
): Promise<CheckResult | undefined> {
  const map = bench.java.new("GameMap", layout);
  for (const { mouth, direction } of tunnels) {
    const { values, error } = await walk(bench, map, mouth, direction);
    const length = direction.step[0] === 0 ? layout.length : colsOf(layout);
    const farSide = [1, 2].map((inside) => plus(mouth, direction.step, inside - length));
    if (values.some((tile) => farSide.some((far) => same(tile, far)))) continue;
    const message = `Going ${direction.name} into the tunnel at ${named(mouth)}, the player never came out on the other side. canMove must allow tiles outside the grid.`;
    return error?.result ?? fail(message);
  }
  return undefined;
}

check("tunnels", async () => {
  const mazes = (await ownLayouts()).map((layout) => ({ layout, tunnels: tunnelsOf(layout) }));
  if (mazes.every(({ tunnels }) => tunnels.length === 0)) return pass("Your maze has no tunnel to try.");
  return Bench.open("The tunnels", async (bench) => {
    for (const { layout, tunnels } of mazes) {
      const fault = await findTunnelFault(bench, layout, tunnels);
      if (fault) return fault;
    }
    return pass("The player passes through your maze's tunnels.");
  });
});

check("moves-and-wraps", async () => {
  const walls = await tryWalls();
  if (walls.credit < 1) return fail(walls.message);
  return Bench.open("Tunnels on every side", async (bench) => {
    const layout = bench.layout([
      "####.####",
      ...new Array(3).fill("#.......#"),
      ".........",
      ...new Array(3).fill("#.......#"),
      "####.####",
    ]);
    const fault = await findTunnelFault(bench, layout, tunnelsOf(layout));
    return fault ?? pass("The player moves in all four directions, and wraps through tunnels on every side.");
  });
});
