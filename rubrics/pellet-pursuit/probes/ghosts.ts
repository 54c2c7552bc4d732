import {
  type CheckResult,
  check,
  type Evidence,
  fail,
  JavaError,
  type JavaValue,
  type Mark,
  partly,
  pass,
  unsure,
} from "playmark/probe";
import { type Choice, GHOSTS, type GhostName, type Mode, type Situation } from "./ghost-rules.ts";
import {
  colsOf,
  court,
  DIRECTIONS,
  isFloor,
  kindAt,
  type Layout,
  named,
  SMALLEST_COURT,
  same,
  type Tile,
  tilesOf,
} from "./maze.ts";
import { ROOM } from "./movement.ts";
import { boxAt, picture, pointAt } from "./picture.ts";
import { attempt, Bench, ownLayouts, subclassesOf } from "./project.ts";

/** Not square, and with room for distances past any chase radius. */
const COURT_SIZE: Tile = [23, 17];
const NO_TILE: Tile = [Number.NaN, Number.NaN];

interface Fault {
  choice: Choice;
  mode: Mode;
  /** What follows the description of the situation. */
  what: string;
  expected?: Tile;
  error?: JavaError;
  arguable?: boolean;
}

/** A ghost's class, by its name or else by the tile that it starts on. */
export async function findGhostClass(bench: Bench, name: GhostName): Promise<string | undefined> {
  const names = subclassesOf(bench.project.classes, "Ghost").map((type) => type.name);
  if (names.includes(name)) return name;
  const layout = bench.layout(ROOM);
  const map = bench.java.new("GameMap", layout);
  for (const other of names.filter((one) => !(one in GHOSTS))) {
    const ghost = bench.java.new(other, map);
    const tile = await attempt(() => bench.java.read<Tile>([ghost.call("col", map), ghost.call("row", map)]));
    if (!(tile instanceof JavaError) && kindAt(layout, tile) === GHOSTS[name].spawn) return other;
  }
  return undefined;
}

/** One ghost, tried in one maze. */
class Trial {
  choices: Choice[] = [];
  readonly faults: Fault[] = [];
  modes: Mode[] = [];
  private readonly layout: Layout;
  private readonly court;
  private readonly tiles: Tile[];
  /** The player's x and y on each of `tiles`. */
  private rows: number[][] = [];
  private readonly map: JavaValue;
  private readonly player: JavaValue;
  private sizes = { ghost: 0, player: 0 };

  constructor(
    private readonly bench: Bench,
    private readonly type: string,
    [cols, rows]: Tile,
  ) {
    const { rows: cells, ...places } = court(cols, rows);
    this.court = { cols, rows, ...places };
    this.layout = bench.layout(cells);
    this.tiles = tilesOf(this.layout, isFloor);
    this.map = bench.java.new("GameMap", this.layout);
    this.player = bench.java.new("Player", this.map);
  }

  async run(name: GhostName): Promise<Trial> {
    const { java } = this.bench;
    const { constant, modes } = GHOSTS[name];
    const sample = java.new(this.type, this.map);
    const [ghost, player] = await java.read<[number, number]>([sample.get("size"), this.player.get("size")]);
    this.sizes = { ghost, player };
    this.rows = this.tiles.map((tile) => Object.values(this.bench.pixels(tile, player)));
    const tuned = constant && (await attempt(() => sample.get(constant).read()));
    this.modes = modes(this.court, typeof tuned === "number" ? tuned : undefined);
    for (const mode of this.modes) await this.sweep(mode);
    return this;
  }

  /** The maze, the player, the ghost and the tile that it chose. */
  picture({ choice, mode, expected }: Omit<Fault, "what">): Promise<Evidence> {
    const { bench } = this;
    const { tileSize } = bench.project;
    const ghost = this.newGhost(mode).set(bench.pixels(choice.ghost, this.sizes.ghost));
    bench.head(this.player.set(bench.pixels(choice.player, this.sizes.player)), ...choice.heading);
    const ring = (tile: Tile, label: string): Mark => ({
      form: "circle",
      at: pointAt(tile, tileSize),
      radius: tileSize * 0.75,
      role: "note",
      label,
    });
    const marks = [ring(choice.player, "Player"), ring(choice.ghost, this.type)];
    const [from, to] = [pointAt(choice.ghost, tileSize), pointAt(choice.target, tileSize)];
    const target = { role: "seen", label: `Its target ${named(choice.target)}` } as const;
    // A target outside the maze is outside the picture too, so an arrow points the way.
    if (kindAt(this.layout, choice.target)) marks.push({ ...target, form: "circle", at: to, radius: tileSize / 3 });
    else if (choice.target !== NO_TILE) marks.push({ ...target, form: "arrow", from, to });
    if (expected)
      marks.push({
        form: "box",
        box: boxAt(expected, tileSize),
        role: "expected",
        label: `Expected ${named(expected)}`,
      });
    return picture(bench, this.layout, [this.player, ghost], marks);
  }

  private newGhost({ frightened }: Mode): JavaValue {
    const ghost = this.bench.java.new(this.type, this.map);
    if (frightened) ghost.call("frighten", 60);
    return ghost;
  }

  private async sweep(mode: Mode): Promise<void> {
    const { bench, player, map, sizes, tiles } = this;
    const { situations } = mode;
    const ghosts = situations.map(({ ghost }) => this.newGhost(mode).set(bench.pixels(ghost, sizes.ghost)));
    const ask = (rows: number[][], chosen: Situation[]) =>
      bench.java.sweep<(Tile | null)[]>(rows, (x, y) => {
        player.set({ x, y });
        return chosen.map((situation) => {
          bench.head(player, ...situation.heading);
          return ghosts[situations.indexOf(situation)]?.call("chooseTarget", player, map) ?? null;
        });
      });
    const { values, error } = await ask(this.rows, situations);
    const choices: Choice[] = [];
    situations.forEach(({ ghost, heading }, at) => {
      values.forEach((targets, row) => {
        const target = targets[at];
        choices.push({ ghost, heading, player: tiles[row] as Tile, target: target?.length === 2 ? target : NO_TILE });
      });
    });
    this.choices = this.choices.concat(choices);
    if (!error) return this.judge(mode, choices);
    // The row that failed holds several situations. An endless loop is too dear to look for the one.
    let [failed] = situations as [Situation];
    for (const situation of error.failure.kind === "threw" ? situations : []) {
      failed = situation;
      if ((await ask(this.rows.slice(values.length, values.length + 1), [situation])).error) break;
    }
    const choice = { ...failed, player: tiles[values.length] ?? failed.ghost, target: NO_TILE };
    this.faults.push({ mode, choice, what: `chose no target. ${error.result.message}`, error });
  }

  private judge(mode: Mode, choices: Choice[]): void {
    const rule = mode.judge(choices);
    const isOffGrid = ({ target }: Choice) => kindAt(this.layout, target) === undefined;
    const wrong = choices.filter((choice) => !same(choice.ghost, choice.player) && (isOffGrid(choice) || rule(choice)));
    // One from the middle of the sweep is less often a corner case than the first.
    const choice = wrong[wrong.length >> 1];
    if (!choice) return;
    const right = rule(choice);
    const chose = choice.target !== NO_TILE ? `aimed at ${named(choice.target)}` : "returned no {column, row}";
    const outside = isOffGrid(choice) && choice.target !== NO_TILE ? ", which is outside the maze" : "";
    const should = right ? ` It should ${right.rule}: ${named(right.tile)}.` : "";
    const what = `${chose}${outside}.${should} It was wrong in ${wrong.length} of ${choices.length} such cases.`;
    this.faults.push({
      mode,
      choice,
      what,
      expected: right?.tile,
      arguable: !wrong.some(isOffGrid) && mode.isArguable?.(choices),
    });
  }
}

function describe(type: string, { mode, choice, what }: Fault): string {
  const going = DIRECTIONS.find(({ step }) => same(step, choice.heading))?.name;
  return `${mode.state} at ${named(choice.ghost)}, with the player at ${named(choice.player)}${going ? ` going ${going}` : ""}, ${type} ${what}`;
}

/** Whether it is right in mazes of the student's own sizes, as a ghost with fixed numbers for its corners is. */
async function isRightAtHome(bench: Bench, type: string, name: GhostName, layouts: Layout[]): Promise<boolean> {
  const sizes = new Map(
    layouts.map((layout): [string, Tile] => [`${colsOf(layout)} ${layout.length}`, [colsOf(layout), layout.length]]),
  );
  for (const size of sizes.values()) {
    if (Math.min(...size) < SMALLEST_COURT || (await new Trial(bench, type, size).run(name)).faults.length > 0)
      return false;
  }
  return sizes.size > 0;
}

async function judgeGhost(bench: Bench, name: GhostName, layouts: Layout[]): Promise<CheckResult> {
  const type = await findGhostClass(bench, name);
  if (!type) return unsure(fail(`There is no ${name} ghost.`));
  const trial = await new Trial(bench, type, COURT_SIZE).run(name);
  const { faults, choices, modes } = trial;
  const [fault] = faults;
  if (!fault) {
    const choice = choices.find(({ player, target }) => !same(player, target)) as Choice;
    const evidence = await trial.picture({ choice, mode: modes[0] as Mode });
    const lists = bench.project.levels.flatMap(({ ghosts }) => (ghosts ? [ghosts] : []));
    const isLeftOut = lists.length > 0 && !lists.some((ghosts) => ghosts.includes(type));
    if (isLeftOut)
      return partly(
        `${type} chooses the right targets, but never plays: add it to the list of ghosts in startLevel().`,
        evidence,
      );
    return pass(`In all ${choices.length} cases, ${type} ${GHOSTS[name].does}.`, evidence);
  }
  const seen = {
    ...(fault.expected && { expected: named(fault.expected) }),
    ...(!fault.error && { seen: named(fault.choice.target) }),
  };
  const evidence = { ...fault.error?.result.evidence, ...seen, ...(await trial.picture(fault)) };
  const message = `${type} was tried in a test maze. ${faults.map((one) => describe(type, one)).join(" ")}`;
  const hasError = faults.some(({ error }) => error);
  const alwaysChases = choices.every(({ player, target }) => same(player, target));
  if (alwaysChases)
    return hasError
      ? unsure(fail(message, evidence))
      : fail(`${type} always chases the player, as the placeholder does. ${describe(type, fault)}`, evidence);
  if (!hasError && (await isRightAtHome(bench, type, name, layouts))) {
    return unsure(
      pass(
        `${type} is right in a maze of your size, but not in one of ${COURT_SIZE.join(" by ")} tiles. ${message}`,
        evidence,
      ),
    );
  }
  const cantSteer = name === "Ambush" && !bench.playerHas("dx");
  return cantSteer || faults.every(({ arguable }) => arguable)
    ? unsure(partly(message, evidence))
    : partly(message, evidence);
}

check<{ ghost: GhostName }>("ghost", async ({ settings: { ghost } }) => {
  const layouts = await ownLayouts();
  return Bench.open(`${ghost} chooses its target`, (bench) => judgeGhost(bench, ghost, layouts));
});
