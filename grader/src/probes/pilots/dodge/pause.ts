import type { Scene } from "../../../scene/index.ts";
import { canPlayOn, type Pause, pauseSince } from "../../events/game-end.ts";
import type { Walker } from "./walker.ts";

export interface Halt extends Pause {
  /** Play went on, or a new game began. */
  resumed: boolean;
}

const LONGEST_PAUSE_MS = 12_000;
/** A loop that makes a new actor each turn gets slower with every frame, and shows nothing new. */
const MAX_NEW_ITEMS = 120;

const countItems = ({ actors, texts }: Scene): number => actors.length + texts.length;

async function answersKeys(walker: Walker): Promise<boolean> {
  if (walker.gait.by === "itself") return true;
  const { along } = walker.spot;
  await walker.beat(true);
  for (let beat = 0; beat <= walker.pending.length + 1; beat++) await walker.beat(false);
  return walker.spot.along !== along;
}

/** Waits for play to go on: for the swarm to move and the player to answer its key. */
export async function sitOutPause(walker: Walker): Promise<Halt> {
  const from = walker.scene;
  const swollen = () => !walker.flowing && countItems(walker.scene) > countItems(from) + MAX_NEW_ITEMS;
  const result = (resumed: boolean, until: Scene): Halt => ({
    resumed,
    ...pauseSince(walker.game.scenes, from, until),
  });
  // Wait for the swarm to move, then test the player's key. Repeat until both work or the time is up.
  for (;;) {
    const leftMs = LONGEST_PAUSE_MS - (walker.scene.timeMs - from.timeMs);
    for (let beat = 0; beat < 2; beat++) await walker.beat(false);
    const moving = await walker.stand(leftMs, () => (walker.flowing && !walker.halted) || swollen());
    if (leftMs <= 0 || !moving || swollen()) return result(false, walker.scene);
    const moved = walker.scene;
    if ((await answersKeys(walker)) && !walker.halted) return result(true, moved);
    await walker.stand(500);
  }
}

/** Leaves a finished game alone for `ms`, and gives the scene by then. */
export async function leaveAlone({ game }: Walker, ms: number): Promise<Scene> {
  const from = game.scene;
  for (let { scene } = game; canPlayOn(scene); scene = game.scene) {
    const spent = scene.timeMs - from.timeMs >= ms || scene.frame - from.frame > 2000;
    if (spent || scene.program.state === "waiting" || countItems(scene) > countItems(from) + MAX_NEW_ITEMS / 4) break;
    await game.perform([{ do: "run", ms: 2000, frames: 30, untilWaiting: true }]);
  }
  return game.scene;
}
