import { type Box, grow, type Point } from "../../../scene/index.ts";

// Finds a way between walls, along the lines of a grid. It touches no game.

/** The lines that a route may run along, each in rising order. */
export interface Lanes {
  xs: number[];
  ys: number[];
}

/** With more wall edges than this, the field is taken for a maze, and lanes run only midway between edges. */
const MOST_EDGES_TO_SKIRT = 24;
const SKIRT_PX = 3;

const inOrder = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

/** For a player that moves by steps of one length. */
export function lanesOfSteps(from: Point, stepPx: number, field: Box): Lanes {
  const along = (start: number, low: number, high: number): number[] => {
    const first = start - Math.max(0, Math.floor((start - low) / stepPx)) * stepPx;
    return Array.from({ length: Math.max(1, Math.floor((high - first) / stepPx) + 1) }, (_, at) => first + at * stepPx);
  };
  return { xs: along(from.x, field.left, field.right), ys: along(from.y, field.bottom, field.top) };
}

/** For a player that can stop anywhere: through the given places, between the walls, and close around them. */
export function lanesBetween(walls: Box[], places: Point[], half: Point, field: Box): Lanes {
  const along = (axis: "x" | "y", low: "left" | "bottom", high: "right" | "top"): number[] => {
    const edges = inOrder([field, ...walls].flatMap((box) => [Math.round(box[low]), Math.round(box[high])]));
    const middles = edges.slice(1).map((edge, at) => (edge + (edges[at] as number)) / 2);
    const skirts = edges.flatMap((edge) => [edge - half[axis] - SKIRT_PX, edge + half[axis] + SKIRT_PX]);
    const lanes = [...middles, ...(edges.length <= MOST_EDGES_TO_SKIRT ? skirts : [])];
    return inOrder([...lanes.filter((at) => at > field[low] && at < field[high]), ...places.map((each) => each[axis])]);
  };
  return { xs: along("x", "left", "right"), ys: along("y", "bottom", "top") };
}

const indexesWhere = (values: number[], holds: (value: number, next: number) => boolean): number[] =>
  values.flatMap((value, at) => (holds(value, values[at + 1] ?? value) ? at : []));

/**
 * For each crossing of the lanes, whether a wall stands before the next one to the right, and before the next one up.
 */
function findClosed({ xs, ys }: Lanes, walls: Box[], half: Point): { right: Uint8Array; up: Uint8Array } {
  const closed = { right: new Uint8Array(xs.length * ys.length), up: new Uint8Array(xs.length * ys.length) };
  for (const wall of walls) {
    const [{ left, right }, { bottom, top }] = [grow(wall, half.x), grow(wall, half.y)];
    const close = (way: Uint8Array, columns: number[], rows: number[]): void => {
      for (const row of rows) for (const column of columns) way[row * xs.length + column] = 1;
    };
    const [columns, rows] = [
      indexesWhere(xs, (x) => x > left && x < right),
      indexesWhere(ys, (y) => y > bottom && y < top),
    ];
    close(
      closed.right,
      indexesWhere(xs, (x, next) => x < right && next > left),
      rows,
    );
    close(
      closed.up,
      columns,
      indexesWhere(ys, (y, next) => y < top && next > bottom),
    );
  }
  return closed;
}

/**
 * The corners of the route with the fewest turns from one place to any of the goals, ending with the goal. `half` is
 * half the size of what must pass between the walls.
 */
export function findRoute(lanes: Lanes, walls: Box[], half: Point, from: Point, goals: Point[]): Point[] | undefined {
  const { xs, ys } = lanes;
  const nearest = (values: number[], to: number): number =>
    values.reduce((best, value, at) => (Math.abs(value - to) < Math.abs((values[best] as number) - to) ? at : best), 0);
  const crossingAt = ({ x, y }: Point): number => nearest(ys, y) * xs.length + nearest(xs, x);
  const closed = findClosed(lanes, walls, half);
  const ways: ((at: number) => number | undefined)[] = [
    (at) => (at % xs.length < xs.length - 1 && !closed.right[at] ? at + 1 : undefined),
    (at) => (at % xs.length > 0 && !closed.right[at - 1] ? at - 1 : undefined),
    (at) => (at + xs.length < xs.length * ys.length && !closed.up[at] ? at + xs.length : undefined),
    (at) => (at >= xs.length && !closed.up[at - xs.length] ? at - xs.length : undefined),
  ];
  const [start, ends] = [crossingAt(from), new Set(goals.map(crossingAt))];
  // A breadth-first search in which one move is a straight run of any length. A map's iterator also visits what is
  // added.
  const cornerBefore = new Map([[start, start]]);
  for (const [corner] of cornerBefore) {
    if (ends.has(corner)) {
      const route: Point[] = [];
      for (let at = corner; at !== start; at = cornerBefore.get(at) as number)
        route.unshift({ x: xs[at % xs.length] as number, y: ys[Math.floor(at / xs.length)] as number });
      return route;
    }
    for (const next of ways) {
      for (let at = next(corner); at !== undefined; at = next(at))
        if (!cornerBefore.has(at)) cornerBefore.set(at, corner);
    }
  }
  return undefined;
}
