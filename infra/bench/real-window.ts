// One script of keys, played in a real window under Xvfb and in our runtime. Both times include all start-up.
import { packageFile } from "@playmark/grader/package";
import {
  hasRealWindow,
  type Moment,
  momentsAtOnce,
  momentsOnDriver,
  momentsOnRealTk,
} from "@playmark/grader/runtimes/testing";
import type { Scene } from "@playmark/grader/scene";

const TARGET_RATIO = 100;
/** Half a minute of play, which is a crossing or two. */
const FRAMES = 300;
const SEEDS = 50;
const ROUNDS = 5;
const GAME = packageFile("fixtures/turtle-crossing/solutions/classes");

if (!hasRealWindow) {
  console.log("Skipped: this needs Xvfb and xdotool.");
  process.exit(0);
}

/** Steps forward unless a car is coming along the next lane. */
function cautiousKey({ actors }: Scene): string {
  const player = actors.find(({ shape, visible }) => visible && shape === "turtle");
  if (!player) return "";
  const isComing = ({ x, y }: { x: number; y: number }) => x > -40 && x < 90 && y - player.y > 15 && y - player.y < 45;
  return actors.some(isComing) ? "" : "Up";
}

/** A seed and keys with which the player lives to the end, so that the game is in play all the time. */
async function findScript() {
  for (let seed = 1; seed <= SEEDS; seed += 1) {
    const keys: string[] = [];
    let isPlaying = true;
    await momentsOnDriver(GAME, { seed, keys: Array(FRAMES).fill("") }, (scene) => {
      isPlaying &&= scene.program.state === "running";
      keys.push(scene.frame % 2 ? cautiousKey(scene) : "");
      return keys.at(-1) ?? "";
    });
    if (isPlaying) return { seed, keys: keys.slice(0, FRAMES) };
  }
  throw new Error(`The player was hit with each of ${SEEDS} seeds.`);
}

async function timed(play: () => Promise<Moment[]>) {
  const startedMs = performance.now();
  const moments = await play();
  const ms = performance.now() - startedMs;
  const last = moments.at(-1);
  return { ms, ending: JSON.stringify([last?.texts, last?.actors.map(({ x, y }) => [Math.round(x), Math.round(y)])]) };
}

const script = await findScript();
const real = await timed(() => momentsOnRealTk(GAME, script));
const timesMs: number[] = [];
for (let round = 0; round < ROUNDS; round += 1) {
  const ours = await timed(() => momentsAtOnce(GAME, script));
  if (ours.ending !== real.ending) throw new Error(`The two ended apart:\n${real.ending}\n${ours.ending}`);
  timesMs.push(ours.ms);
}
const oursMs = timesMs.toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? 0;

console.log(`${FRAMES} frames and ${script.keys.filter(Boolean).length} keys, with the same last picture`);
console.log(`real window: ${real.ms.toFixed(0)} ms; runtime: ${oursMs.toFixed(0)} ms (median of ${ROUNDS})`);
console.log(`${(real.ms / oursMs).toFixed(0)} times faster (target: ${TARGET_RATIO})`);
if (real.ms / oursMs < TARGET_RATIO) process.exitCode = 1;
