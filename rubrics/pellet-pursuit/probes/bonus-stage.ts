import { JavaError, type JavaValue } from "playmark/probe";
import { tilesOf } from "./maze.ts";
import { ROOM } from "./movement.ts";
import { attempt, type Bench, FRAME_SECONDS, openApplication } from "./project.ts";

const FAR_AWAY = { x: -5000, y: -5000 };

/** The game in the middle of a level, with no ghosts, moved on by calls alone. */
export class BonusStage {
  private constructor(
    readonly bench: Bench,
    readonly app: JavaValue,
  ) {}

  static async open(bench: Bench): Promise<BonusStage> {
    const stage = new BonusStage(bench, await openApplication(bench.java, bench.project.classes));
    await stage.startLevel(1);
    return stage;
  }

  get items(): JavaValue {
    return this.app.get("bonusItems");
  }

  /** Leaves only these items on the board, with the player on the first of them or far from all. */
  place(items: JavaValue[], touching: boolean): void {
    this.items.call("clear");
    for (const item of items) this.items.call("add", item);
    const [first] = items;
    this.app.get("player").set(touching && first ? { x: first.get("x"), y: first.get("y") } : FAR_AWAY);
    this.app.set({ score: 0 });
  }

  /** Runs updateBonusItems, and gives the score and the number of items left. */
  tick(seconds: number, times = 1): Promise<[score: number, items: number]> {
    for (let count = 0; count < times; count++) this.app.call("updateBonusItems", seconds);
    return this.bench.java.read([this.app.get("score"), this.items.call("size")]);
  }

  /** Eats its way through a level, all but the last dot, and gives one item of each class that the game put out. */
  async spawned(level: number): Promise<Map<string, JavaValue>> {
    const { java, project } = this.bench;
    await this.startLevel(level);
    const dots = tilesOf(project.levels[level - 1]?.layout ?? [], (kind) => kind === "D" || kind === "P").slice(1);
    const seen = java.new("java.util.ArrayList");
    const [items, player] = [this.items, this.app.get("player")];
    const rows = dots.map((tile) => Object.values(this.bench.pixels(tile)));
    await java.sweep(rows, (x, y) => {
      seen.call("addAll", items);
      items.call("clear");
      player.set({ x, y });
      // Lets a thread that plays the last dot's sound come to its end.
      java.passTime(200);
      return this.app.call("update", FRAME_SECONDS);
    });
    seen.call("addAll", items);
    const classes = (await seen.read<({ class: string } | null)[]>()).map((item) => item?.class ?? "");
    return new Map([...new Set(classes)].map((name) => [name, seen.call("get", classes.indexOf(name))]));
  }

  private async startLevel(level: number): Promise<void> {
    const { app, bench } = this;
    const started = await attempt(() => app.set({ level }).call("startLevel").read());
    if (started instanceof JavaError) {
      const map = bench.java.new("GameMap", bench.layout(ROOM));
      app.set({ map, player: bench.java.new("Player", map) });
    }
    await attempt(() => app.set({ ghosts: [], state: "PLAYING" }).read());
  }
}
