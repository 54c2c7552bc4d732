import { type CheckResult, check, fail, pass, shared } from "playmark/probe";
import { DIRECTIONS, plus, type Tile } from "./maze.ts";
import { ROOM } from "./movement.ts";
import { Bench, subclassesOf } from "./project.ts";

/** `gap` is between the centres and `shift` moves both off the middle of a tile, in sprite sizes. */
const CASES = {
  contact: [
    { gap: 0, shift: 0, touching: true },
    { gap: 0.1, shift: 0, touching: true },
    { gap: 2.5, shift: 0, touching: false },
  ],
  reach: [
    { gap: 0.25, shift: 0, touching: true },
    { gap: 0.25, shift: 0.4, touching: true },
    { gap: 1.5, shift: 0, touching: false },
  ],
};

const PASSED = {
  contact: "A ghost collides with a player that it overlaps, and not with one far away.",
  reach: "Collisions go by the distance between the centres, in every direction.",
};

async function judge(bench: Bench, name: keyof typeof CASES): Promise<CheckResult> {
  const { java, project } = bench;
  const ghosts = subclassesOf(project.classes, "Ghost").map((type) => type.name);
  const map = java.new("GameMap", bench.layout(ROOM));
  const [ghost, player] = [
    java.new(ghosts.includes("Shadow") ? "Shadow" : (ghosts[0] ?? "Shadow"), map),
    java.new("Player", map),
  ];
  const [ghostSize, playerSize] = await java.read<[number, number]>([ghost.get("size"), player.get("size")]);
  const scale = (ghostSize + playerSize) / 2 / project.tileSize;
  const cases = CASES[name].flatMap((one) => DIRECTIONS.map((direction) => ({ ...one, direction })));
  const rows = cases.map(({ gap, shift, direction: { step } }) => {
    const at: Tile = plus([3, 3], step, shift);
    return [bench.pixels(at, ghostSize), bench.pixels(plus(at, step, gap * scale), playerSize)].flatMap(({ x, y }) => [
      x,
      y,
    ]);
  });
  const { values, error } = await java.sweep(rows, (ghostX, ghostY, x, y) =>
    ghost.set({ x: ghostX, y: ghostY }).call("collidesWith", player.set({ x, y })),
  );
  if (error) return error.result;
  const wrong = cases.find(({ touching }, at) => values[at] !== touching);
  if (!wrong) return pass(PASSED[name]);
  const { gap, shift, touching, direction } = wrong;
  const where =
    gap === 0
      ? "exactly on the ghost"
      : `${Math.round(gap * scale * project.tileSize)} px ${direction.name} from the ghost's centre`;
  const border = shift > 0 ? ", just over the edge of its tile" : "";
  return fail(
    `With the player ${where}${border}, collidesWith is ${!touching}. A ghost is ${ghostSize} px wide, so it should be ${touching}.`,
  );
}

const tryCollisions = shared(() =>
  Bench.open("Collisions", async (bench) => ({
    contact: await judge(bench, "contact"),
    reach: await judge(bench, "reach"),
  })),
);

check("contact", async () => (await tryCollisions()).contact);
check("reach", async () => (await tryCollisions()).reach);
