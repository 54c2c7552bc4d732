import {
  conclude,
  fail,
  Java,
  type JavaArgument,
  type JavaClass,
  JavaError,
  type JavaValue,
  play,
  shared,
  submission,
  unsure,
} from "playmark/probe";
import { type Layout, layoutOf, type Tile } from "./maze.ts";

export const FRAME_SECONDS = 1 / 60;
const LEVELS = 3;
const MOST_LEVELS = 10;
/** With this many classes it may be the game under other names. */
const CLASSES_OF_A_GAME = 8;

export interface Level {
  layout: Layout;
  /** The classes of the ghosts that play, if the level could be started. */
  ghosts?: string[];
  /** Why GameMap refuses the layout. */
  refusal?: string;
}

/** What every check needs to know of this student's version of the game. */
export interface Project {
  classes: JavaClass[];
  tileSize: number;
  spawnKinds: string[];
  levels: Level[];
}

/** Runs calls that may fail, and gives the error in place of their result. */
export async function attempt<T>(calls: () => Promise<T>): Promise<T | JavaError> {
  try {
    return await calls();
  } catch (thrown) {
    if (thrown instanceof JavaError) return thrown;
    throw thrown;
  }
}

/** The game's sources without their comments, for what can't be seen by running it. */
export function sourceCode(): string {
  const code = submission.sources.map((path) => submission.read(path)).join("\n");
  return code.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "");
}

export function subclassesOf(classes: JavaClass[], base: string): JavaClass[] {
  return classes.filter((type) => !type.abstract && type.extends.includes(base));
}

/** The Application, as far as it gets, with no frame run: a fault in drawing or in a ghost doesn't reach it. */
export async function openApplication(java: Java, classes: JavaClass[]): Promise<JavaValue> {
  const type = subclassesOf(classes, "Application").find(({ file }) => file === submission.entry);
  const app = java.new(type?.name ?? "GameApp");
  await java.run();
  await attempt(() => app.call("start", java.new("javafx.stage.Stage")).read());
  return app;
}

const isLayout = (value: unknown): value is Layout =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((row) => Array.isArray(row) && row.every((kind) => typeof kind === "string"));

async function readLevel(java: Java, app: JavaValue, level: number): Promise<Level[]> {
  const started = await attempt(() => {
    app.set({ level }).call("startLevel");
    return java.read<[unknown, { class: string }[] | null]>([app.get("map").get("layout"), app.get("ghosts")]);
  });
  if (!(started instanceof JavaError) && isLayout(started[0])) {
    return [
      { layout: started[0], ghosts: Array.isArray(started[1]) ? started[1].map((ghost) => ghost?.class) : undefined },
    ];
  }
  const layout = await attempt(() => app.call("getLayout", level).read());
  if (!isLayout(layout)) return [];
  const map = await attempt(() => java.new("GameMap", layout).read());
  return [{ layout, refusal: map instanceof JavaError ? map.failure.message : undefined }];
}

async function readLevels(java: Java, classes: JavaClass[]): Promise<Level[]> {
  const levels: Level[] = [];
  await attempt(async () => {
    const app = await openApplication(java, classes);
    const last = await attempt(() => app.get("MAX_LEVEL").read());
    const count = typeof last === "number" ? Math.min(Math.max(last, LEVELS), MOST_LEVELS) : LEVELS;
    for (let level = 1; level <= count; level++) levels.push(...(await readLevel(java, app, level)));
  });
  if (levels.length > 0) return levels;
  const layout = await attempt(() => java.new("GameMap").get("layout").read());
  return isLayout(layout) ? [{ layout }] : [];
}

export const readProject = shared(() =>
  play({ title: "The levels", launch: false }, async (game): Promise<Project> => {
    const java = new Java(game);
    const classes = await java.classes();
    const absent = ["GameMap", "Player"].find((name) => !classes.some((type) => type.name === name));
    if (absent) {
      const result = fail(`There is no class ${absent}. Is this the Pellet Pursuit project?`);
      conclude(classes.length >= CLASSES_OF_A_GAME ? unsure(result) : result);
    }
    const [tileSize, kinds] = await java.read<[number, string[]]>([
      java.class("GameMap").get("TILE"),
      java.class("GameMap.Tile").call("values"),
    ]);
    const spawnKinds = kinds.filter((kind) => kind.startsWith("SPAWN"));
    return { classes, tileSize, spawnKinds, levels: await readLevels(java, classes) };
  }),
);

/** The different mazes that the game plays in. A fault that can't show in any of them costs nothing. */
export const ownLayouts = shared(async (): Promise<Layout[]> => {
  const usable = (await readProject()).levels.filter(({ refusal }) => !refusal);
  return [...new Map(usable.map(({ layout }) => [layout.join(";"), layout])).values()];
});

/** A fresh program without a window, in which a check builds its own maze, player and ghosts. */
export class Bench {
  constructor(
    readonly java: Java,
    readonly project: Project,
  ) {}

  static async open<T>(title: string, use: (bench: Bench) => Promise<T>, keepFiles = false): Promise<T> {
    const project = await readProject();
    return play({ title, launch: false, keepFiles }, (game) => use(new Bench(new Java(game), project)));
  }

  layout(rows: string[]): Layout {
    return layoutOf(rows, this.project.spawnKinds);
  }

  /** The x and y that put a sprite of this size in the middle of a tile. */
  pixels(tile: Tile, size = this.project.tileSize): { x: number; y: number } {
    const { tileSize } = this.project;
    return { x: tile[0] * tileSize + (tileSize - size) / 2, y: tile[1] * tileSize + (tileSize - size) / 2 };
  }

  playerHas(field: string): boolean {
    return this.project.classes.some(({ name, fields }) => name === "Player" && fields.includes(field));
  }

  /** Sets the queued turn too: some students' ghosts read that one. */
  head(player: JavaValue, dx: JavaArgument, dy: JavaArgument): void {
    if (this.playerHas("dx")) player.set({ dx, dy });
    if (this.playerHas("nextDx")) player.set({ nextDx: dx, nextDy: dy });
  }
}
