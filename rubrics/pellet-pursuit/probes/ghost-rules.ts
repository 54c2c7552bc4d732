import { apart, DIRECTIONS, plus, same, type Tile } from "./maze.ts";

export interface Court {
  cols: number;
  rows: number;
  middle: Tile;
  deadEnds: Tile[];
}

export interface Situation {
  ghost: Tile;
  /** The way that the player is going. */
  heading: Tile;
}

/** What a ghost did in one situation, with the player on one tile. */
export interface Choice extends Situation {
  player: Tile;
  target: Tile;
}

/** One state of a ghost. It is tried in each of its situations, with the player on every open tile. */
export interface Mode {
  /** How a finding begins: "Frightened". */
  state: string;
  frightened?: boolean;
  situations: Situation[];
  /** The right tile and the rule in words, if the choice is wrong. `all` is every choice in this mode. */
  judge(all: Choice[]): (choice: Choice) => { tile: Tile; rule: string } | undefined;
  /** Whether choices that break the rule may still be a fair reading of the assignment, for a person to decide. */
  isArguable?(all: Choice[]): boolean;
}

const STILL: Tile = [0, 0];
/** The guide suggests a chase radius of 5 to 12 tiles, and a look-ahead of 2 to 8. */
const [NEAR, FAR] = [4, 13];
const LOOK_AHEADS = [4, 2, 3, 5, 6, 7, 8];
/** A corner may be the wall tile, the first open one, or one further in. */
const CORNER_REACH = 2;

const at = (...ghosts: Tile[]) => ghosts.map((ghost) => ({ ghost, heading: STILL }));
const clamp = (value: number, length: number, margin = 1) => Math.max(margin, Math.min(length - 1 - margin, value));
const inside = (tile: Tile, { cols, rows }: Court, margin = 1): Tile => [
  clamp(tile[0], cols, margin),
  clamp(tile[1], rows, margin),
];

/** -1 at the low end of an axis, 1 at the high end, and 0 between. */
const endOf = (value: number, length: number) =>
  value <= CORNER_REACH ? -1 : Number(value >= length - 1 - CORNER_REACH);
const isCorner = (tile: Tile, { cols, rows }: Court) => endOf(tile[0], cols) !== 0 && endOf(tile[1], rows) !== 0;

function farCorner(tile: Tile, { cols, rows }: Court): Tile {
  return [tile[0] < (cols - 1) / 2 ? cols - 2 : 1, tile[1] < (rows - 1) / 2 ? rows - 2 : 1];
}

/** Within a tile of the midline, either side will do. */
const isAcross = (from: number, to: number, length: number) => (from - (length - 1) / 2) * endOf(to, length) <= 1;

function isFarCorner({ player, target }: Choice, court: Court): boolean {
  return (
    isCorner(target, court) && isAcross(player[0], target[0], court.cols) && isAcross(player[1], target[1], court.rows)
  );
}

const chase = (rule: string) => () => (choice: Choice) =>
  same(choice.target, choice.player) ? undefined : { tile: choice.player, rule };

function patrol(court: Court, radius = 8): Mode[] {
  const { cols, rows, middle } = court;
  const [near, far] = [Math.min(NEAR, Math.max(1, radius - 1)), Math.max(FAR, Math.min(radius + 1, 18))];
  const home: Tile = [cols - 2, 1];
  return [
    {
      state: "Not frightened",
      situations: at(middle, [2, rows - 2], [cols - 2, rows - 4], [middle[0], 1]),
      judge: () => (choice) => {
        const gap = apart(choice.ghost, choice.player);
        const chases = same(choice.target, choice.player);
        if (gap <= near) return chases ? undefined : { tile: choice.player, rule: "chase a player who is this close" };
        if (isCorner(choice.target, court) && !chases) return undefined;
        if (chases && (gap <= far || isCorner(choice.player, court))) return undefined;
        return {
          tile: home,
          rule:
            gap > far ? "head for its corner while the player is this far away" : "aim at the player or at its corner",
        };
      },
    },
    {
      state: "Frightened",
      frightened: true,
      situations: at(middle, [3, rows - 2], [cols - 2, 4]),
      judge: () => (choice) => {
        const { ghost, player, target } = choice;
        const x = (target[0] - ghost[0]) * (ghost[0] - player[0]);
        const y = (target[1] - ghost[1]) * (ghost[1] - player[1]);
        if ((x >= 0 && y >= 0 && x + y > 0) || isFarCorner(choice, court)) return undefined;
        const mirrored = inside(plus(ghost, plus(ghost, player, -1)), court);
        return same(mirrored, target) ? undefined : { tile: mirrored, rule: "move away from the player" };
      },
      isArguable: (all) =>
        all.filter(({ ghost, player, target }) => apart(target, player) > apart(ghost, player)).length >
        0.7 * all.length,
    },
  ];
}

function shy(court: Court): Mode[] {
  const { middle, deadEnds, rows } = court;
  return [
    {
      state: "With more than one way out",
      // A crossing, both kinds of corridor, and a bend.
      situations: at(middle, [3, 1], [1, 3], [1, rows - 2]),
      judge: () => (choice) =>
        isFarCorner(choice, court)
          ? undefined
          : { tile: farCorner(choice.player, court), rule: "flee to the corner farthest from the player" },
    },
    { state: "Cornered in a dead end", situations: at(...deadEnds), judge: chase("attack the player's tile") },
    {
      state: "Frightened",
      frightened: true,
      situations: at(middle),
      judge: chase("chase the player, unlike the other ghosts"),
    },
  ];
}

function ambush(court: Court, lookAhead = 4): Mode[] {
  const headings = [...DIRECTIONS.map(({ step }) => step), STILL];
  const aimsAhead = ({ player, heading, target }: Choice, tiles: number) => {
    const ahead = plus(player, heading, tiles);
    return same(target, inside(ahead, court)) || same(target, inside(ahead, court, 0));
  };
  const aheadBy = ({ player, heading, target }: Choice) =>
    (target[0] - player[0]) * heading[0] + (target[1] - player[1]) * heading[1];
  return [
    {
      state: "Not frightened",
      situations: headings.map((heading) => ({ ghost: court.middle, heading })),
      judge: (all) => {
        const fromMiddle = all.filter(({ player }) => same(player, court.middle));
        const tiles =
          [...(lookAhead > 1 ? [lookAhead] : []), ...LOOK_AHEADS].find((one) =>
            fromMiddle.every((choice) => aimsAhead(choice, one)),
          ) ?? 4;
        const rule = `aim ${tiles} tiles ahead of the player, but inside the maze`;
        return (choice) =>
          aimsAhead(choice, tiles)
            ? undefined
            : { tile: inside(plus(choice.player, choice.heading, tiles), court), rule };
      },
      // As one that stops short of a wall does.
      isArguable: (all) =>
        all.every((choice) => aheadBy(choice) >= 0 && aheadBy(choice) === apart(choice.player, choice.target)) &&
        DIRECTIONS.every(({ step }) => all.some((choice) => same(choice.heading, step) && aheadBy(choice) > 0)),
    },
    {
      state: "Frightened",
      frightened: true,
      situations: [{ ghost: court.middle, heading: [1, 0] }],
      judge: () => (choice) =>
        isCorner(choice.target, court) ? undefined : { tile: farCorner(choice.player, court), rule: "aim at a corner" },
    },
  ];
}

/** `constant` names the number that students may tune, which `modes` is then given. */
export const GHOSTS = {
  Patrol: {
    spawn: "SPAWN_G1",
    constant: "CHASE_RADIUS",
    modes: patrol,
    does: "chases a player nearby, keeps to its corner otherwise, and flees when frightened",
  },
  Shy: {
    spawn: "SPAWN_G2",
    constant: undefined,
    modes: shy,
    does: "flees to the farthest corner, and attacks when cornered or frightened",
  },
  Ambush: {
    spawn: "SPAWN_G3",
    constant: "LOOK_AHEAD",
    modes: ambush,
    does: "aims ahead of the player, and at a corner when frightened",
  },
};

export type GhostName = keyof typeof GHOSTS;
