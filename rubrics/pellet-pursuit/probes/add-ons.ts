import { check, fail, type JavaDrawing, JavaError, pass, submission } from "playmark/probe";
import { isFloor, named, plus, stepsFrom, type Tile, tilesOf } from "./maze.ts";
import { ROOM } from "./movement.ts";
import { attempt, Bench, FRAME_SECONDS, subclassesOf } from "./project.ts";

/** From inside the cup, the way that looks nearest is a dead end. */
const CUP = [
  "#########",
  "#.......#",
  "#.#####.#",
  "#.#...#.#",
  "#.#.#.#.#",
  "#...#...#",
  "#.#.#.#.#",
  "#.......#",
  "#########",
];
const PLAYER: Tile = [4, 1];

check("other-pathfinding", () =>
  Bench.open("The ghosts find their way", async (bench) => {
    const { java, project } = bench;
    const layout = bench.layout(CUP);
    const map = java.new("GameMap", layout);
    const player = java.new("Player", map).set(bench.pixels(PLAYER));
    const starts = tilesOf(layout, isFloor);
    const places = starts.map((tile) => bench.pixels(tile));
    const distances = new Map<string, ReturnType<typeof stepsFrom>>();
    for (const { name } of subclassesOf(project.classes, "Ghost")) {
      const { values, error } = await java.sweep<[Tile | null, Tile | null, number, number]>(
        places.map(Object.values),
        (x, y) => {
          const ghost = java.new(name, map).set({ x, y, dx: 0, dy: 0 });
          // Asked twice, since a ghost that picks its targets at random would seem to find its way otherwise.
          const targets = [ghost.call("chooseTarget", player, map), ghost.call("chooseTarget", player, map)];
          ghost.call("update", FRAME_SECONDS, map, player);
          return [...targets, ghost.get("dx"), ghost.get("dy")];
        },
      );
      if (error?.failure.kind === "missing") return error.result;
      if (values.some(([target, again]) => String(target) !== String(again))) continue;
      const steps = values.flatMap(([target, , dx, dy], at) => {
        const from = starts[at] as Tile;
        if (target?.length !== 2 || (dx === 0 && dy === 0)) return [];
        const known = distances.get(String(target)) ?? stepsFrom(layout, target);
        distances.set(String(target), known);
        const [before, after] = [from, plus(from, [dx, dy])].map(([col, row]) => known[row]?.[col]);
        return before ? [{ from, target, legal: after !== undefined, shortest: after === before - 1 }] : [];
      });
      const detour = steps.find(({ shortest }) => !shortest);
      if (detour && steps.every(({ legal }) => legal)) {
        return pass(
          `On its way from ${named(detour.from)} to ${named(detour.target)}, ${name} leaves the shortest path, and it never steps into a wall.`,
        );
      }
    }
    return fail("No ghost finds its way unlike the given breadth-first search.");
  }),
);

check("sprite-images", async () => {
  const images = submission.files.flatMap(
    (path) => /(?:^|\/)game\/images\/(?:.*\/)?([^/]+\.png)$/i.exec(path)?.slice(1) ?? [],
  );
  if (images.length === 0) return fail("There is no PNG file in resources/game/images.");
  return Bench.open("Sprite images", async (bench) => {
    const { java, project } = bench;
    const map = java.new("GameMap", bench.layout(ROOM));
    await java.run();
    for (const { name, extends: bases } of subclassesOf(project.classes, "Sprite")) {
      const seen = await attempt(() => {
        const sprite = bases.includes("BonusItem") ? java.new(name, 0, 0) : java.new(name, map);
        const canvas = java.canvas(1000, 1000);
        sprite.call("draw", canvas);
        return canvas.read<JavaDrawing>();
      });
      const drawn =
        seen instanceof JavaError ? [] : seen.items.flatMap((item) => (item.kind === "shape" && item.name) || []);
      const image = drawn.find((file) => images.includes(file));
      if (image) return pass(`${name} is drawn with ${image}.`);
    }
    return fail("No player, ghost or bonus item is drawn with a PNG from resources/game/images.");
  });
});
