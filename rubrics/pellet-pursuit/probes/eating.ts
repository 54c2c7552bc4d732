import { type CheckResult, check, fail, partly, pass, unsure } from "playmark/probe";
import { isFloor, kindAt, type Layout, named, tilesOf, tunnelsOf } from "./maze.ts";
import { ROOM, walk } from "./movement.ts";
import { Bench, ownLayouts } from "./project.ts";

const POINTS: Record<string, number> = { D: 10, P: 50 };
const THING: Record<string, string> = { D: "a dot", P: "a power pellet", W: "a wall" };

async function tryEating(bench: Bench, layout: Layout): Promise<CheckResult | undefined> {
  const map = bench.java.new("GameMap", layout);
  let left = await map.call("getDotsRemaining").read<number>();
  const tiles = tilesOf(layout, (kind) => kind === "W" || isFloor(kind));
  const { values, error } = await bench.java.sweep<[number, string, number]>(tiles, (col, row) => [
    map.call("eatDot", col, row),
    map.call("getTile", col, row),
    map.call("getDotsRemaining"),
  ]);
  const didSomething = values.some((value) => value[0] > 0 || value[2] !== left);
  if (!didSomething) return error?.result ?? fail("eatDot never pays points and never removes a dot.");
  let otherPoints: string | undefined;
  for (let at = 0; at < values.length; at++) {
    const { 0: points, 1: after, 2: remaining } = values[at] as [number, string, number];
    const tile = tiles[at] ?? [0, 0];
    const kind = kindAt(layout, tile) ?? "W";
    const due = POINTS[kind] ?? 0;
    if (due > 0) left -= 1;
    const expected = kind === "W" ? "W" : "E";
    if (points === due && after === expected && remaining === left) continue;
    const call = `eatDot${named(tile)} on ${THING[kind] ?? "an empty tile"}`;
    if (after !== expected) return partly(`After ${call}, the tile is ${after}. It should be ${expected}.`);
    if (remaining !== left)
      return partly(
        `After ${call}, dotsRemaining is ${remaining}. It should be ${left}, or the level can't end at the right time.`,
      );
    const message = `${call} returned ${points}. It should return ${due}.`;
    if (!(due > 0 && points > 0 && points !== POINTS[kind === "D" ? "P" : "D"])) return partly(message);
    otherPoints ??= message;
  }
  if (error) return { ...error.result, credit: 0.5 };
  // The student may have chosen other points on purpose.
  return otherPoints === undefined ? undefined : unsure(partly(otherPoints));
}

/** In a tunnel the game asks for tiles outside the grid. */
async function tryTunnels(bench: Bench, layout: Layout): Promise<CheckResult | undefined> {
  for (const { mouth, direction } of tunnelsOf(layout)) {
    const map = bench.java.new("GameMap", layout);
    const { error } = await walk(bench, map, mouth, direction, (col, row) => map.call("eatDot", col, row));
    if (error?.failure.member === "eatDot") {
      return partly(
        `The player went into the tunnel at ${named(mouth)}. ${error.result.message}`,
        error.result.evidence,
      );
    }
  }
  return undefined;
}

check("eat-dot", async () => {
  const own = await ownLayouts();
  return Bench.open("Every dot is eaten", async (bench) => {
    for (const layout of own.length > 0 ? own : [bench.layout(ROOM)]) {
      const fault = (await tryEating(bench, layout)) ?? (await tryTunnels(bench, layout));
      if (fault) return fault;
    }
    return pass(
      "A dot pays 10 and a power pellet 50, each is removed, and the count goes down to the end of the level.",
    );
  });
});
