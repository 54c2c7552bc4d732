import type { Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { readEnding, saysLost, showedEndScreen } from "../../events/game-end.ts";
import { gapTo } from "../../sight/bodies.ts";
import type { Pass } from "../../sight/swarm-tracker.ts";
import { legibleTexts } from "../../sight/texts.ts";
import { minBy } from "../../statistics.ts";
import { titled } from "../../titled.ts";
import { type Halt, leaveAlone, sitOutPause } from "./pause.ts";
import { type Mover, type NearestBody, type Walker, walk } from "./walker.ts";

interface Touch {
  approach: NearestBody;
  /** The two middles met, so any collision test should count it as a hit. */
  square: boolean;
}

export interface Hit extends Touch {
  /** Ordinary play, a little before. */
  before: Scene;
  /** What the game did: `ignored` it, `paused` or `sent-back` and went on, or `ended`. */
  answer: "ignored" | "paused" | "sent-back" | "ended";
  /** The scenes from the hit until play went on, or until it was plain that it wouldn't. */
  after: Scene[];
  pauseMs: number;
}

/** One playthrough of running into the swarm. */
export interface Collisions {
  walker: Walker;
  hits: Hit[];
  /** Play stopped for good with nothing near the player. */
  stoppedUnhit?: Scene;
  /** A good while after the hit that ended the game. */
  afterwards?: Scene;
}

const HIT_WITHIN_PX = 45;
const SQUARE_PX = 6;
/** Lanes beyond this share of the way are not used, since a hit there could be mistaken for reaching the far side. */
const LAST_LANE_SHARE = 0.8;
const PARTED_PX = 15;
const LATE_END_MS = 10_000;
const MAX_IDLE_BEATS = 400;
const ENOUGH_IGNORED = 5;
const MOST_LIVES = 12;
const MAX_BEATS = 2500;
const AFTERWARDS_MS = 30_000;

/** The steps to take so as to stand right in the way of a body, or nothing where no body can be met. */
function findAmbush({ movers, spot, stepPx, pending, axes }: Walker, offsetPx: number): number | undefined {
  const along = spot.along + pending.filter(Boolean).length * stepPx;
  const largest = Math.max(...movers.map(({ body }) => body.half.along * body.half.across));
  const plans = movers.flatMap(({ body, velocity }: Mover) => {
    const steps = Math.round((body.along - offsetPx - along) / stepPx);
    const beats = (spot.across - body.across) / velocity;
    if (steps < 0 || beats < steps + (steps > 0 ? pending.length + 1 : -1) || body.along > axes.depth * LAST_LANE_SHARE)
      return [];
    const miss = Math.abs(body.along - offsetPx - along - steps * stepPx);
    const slight = body.half.along * body.half.across < largest / 5;
    return [{ steps, cost: beats + steps * 3 + (miss > 4 ? miss * 40 : 0) + (slight ? 200 : 0) }];
  });
  return minBy(plans, ({ cost }) => cost)?.steps;
}

function hasLaneAhead({ tracker, spot, axes }: Walker): boolean {
  return tracker.passes.some(
    ({ body }) => body.along > spot.along - SQUARE_PX && body.along <= axes.depth * LAST_LANE_SHARE,
  );
}

function answerTo(pause: Halt, before: Scene, sentBack: boolean): Hit["answer"] {
  const after = pause.scenes.at(-1) ?? before;
  if (readEnding({ before, after, play: pause.resumed ? "goes on" : "frozen", pause })) return "ended";
  return sentBack ? "sent-back" : "paused";
}

const wording = (scene: Scene): string =>
  legibleTexts(scene)
    .map(({ text }) => text)
    .join("\n");

/** Whether there were enough hits for the game to have ended. More are needed if they seem to cost lives. */
function triedEnough(hits: Hit[]): boolean {
  const noticed = hits.filter(
    (hit) => hit.answer !== "ignored" || wording(hit.before) !== wording(hit.after.at(-1) ?? hit.before),
  );
  const squareHits = hits.filter(({ square }) => square).length;
  return noticed.length > 0 ? hits.length >= MOST_LIVES && squareHits >= 2 : squareHits >= ENOUGH_IGNORED;
}

/** The last scene in which nothing was near the player yet, before an approach and since `since`. */
function sceneBefore({ approaches }: Walker, approach: NearestBody, since: Scene): Scene {
  const earlier = approaches.filter(({ scene }) => scene.index < approach.scene.index && scene.index >= since.index);
  return earlier.findLast(({ gap }) => gap >= HIT_WITHIN_PX)?.scene ?? since;
}

/** Records in `touching` the bodies that touch the player, and returns the touches of those that have moved on. */
function followTouches({ movers, spot, player, scene }: Walker, touching: Map<Pass, Touch>, offsetPx: number): Touch[] {
  for (const { pass, body, velocity } of movers) {
    const gap = gapTo(body, spot);
    if (gap > Math.max(SQUARE_PX, offsetPx / 2) || !player) continue;
    const abreast = Math.abs(body.across - spot.across) <= Math.max(SQUARE_PX, Math.abs(velocity) / 2);
    const square = abreast && Math.abs(body.along - spot.along) <= SQUARE_PX;
    const known = touching.get(pass);
    if (known && (known.square || (!square && gap >= known.approach.gap))) continue;
    touching.set(pass, { approach: { scene, player, body, gap }, square });
  }
  const present = new Set(movers.map(({ pass }) => pass));
  const parted = [...touching].filter(([pass]) => !present.has(pass) || gapTo(pass.body, spot) >= PARTED_PX);
  for (const [pass] of parted) touching.delete(pass);
  return parted.map(([, touch]) => touch);
}

/** Stands in the swarm's way again and again, `offsetPx` short of a body's middle, until the game ends. */
export async function runInto(walker: Walker, offsetPx = 0): Promise<Collisions> {
  const { game, axes } = walker;
  const hits: Hit[] = [];
  const touching = new Map<Pass, Touch>();
  let since = walker.scene;
  let idleBeats = 0;
  // On each beat, move into a body's path. While play goes on, a touch counts as ignored. When play halts or the player
  // is sent back, blame the latest near body, and wait to see whether play resumes.
  while (walker.beats < MAX_BEATS && idleBeats < MAX_IDLE_BEATS && walker.spot.along < axes.depth + 100) {
    const { along } = walker.spot;
    const flowed = walker.flowing;
    const steps = findAmbush(walker, offsetPx);
    idleBeats = steps === undefined ? idleBeats + 1 : 0;
    // Beyond the last lane, the only way back to the swarm is over the far side.
    const beyond = along > axes.depth * 0.6 && (idleBeats > MAX_IDLE_BEATS / 2 || !hasLaneAhead(walker));
    await walker.beat(steps === undefined ? beyond : steps > 0);
    if (walker.gait.by === "itself" && walker.stuck && !walker.halted) break;
    const { scene } = walker;
    const sentBack = () => walker.spot.along < along - PARTED_PX;

    // A game may remove all traffic on a hit. No stopped traffic then shows that play has halted.
    const cleared = flowed && !walker.flowing && (walker.findApproach(2)?.gap ?? HIT_WITHIN_PX) < HIT_WITHIN_PX;
    if (!walker.halted && !sentBack() && !walker.stuck && !cleared) {
      for (const touch of followTouches(walker, touching, offsetPx)) {
        const [before, after] = [
          sceneBefore(walker, touch.approach, since),
          game.scenes.slice(touch.approach.scene.index),
        ];
        hits.push({ ...touch, before, answer: "ignored", after, pauseMs: 0 });
      }
    } else {
      const fresh = [walker.findApproach(4)].find((approach) => approach && approach.gap < HIT_WITHIN_PX);
      // The end may show well after the hit: a game may play on for a moment, or keep the traffic moving.
      const stale = [hits.at(-1)?.approach].find(
        (approach) => approach && scene.timeMs - approach.scene.timeMs < LATE_END_MS,
      );
      const pause = await sitOutPause(walker);
      const approach = fresh ?? (pause.resumed || scene.program.state === "crashed" ? undefined : stale);
      if (!approach && !pause.resumed) return { walker, hits, stoppedUnhit: scene };
      const crossed = pause.resumed && sentBack() && along > axes.depth * LAST_LANE_SHARE;
      if (approach && !crossed) {
        const before = sceneBefore(walker, approach, since);
        const answer = answerTo(pause, before, sentBack());
        const after = [...game.scenes.slice(approach.scene.index, scene.index), ...pause.scenes];
        hits.push({ approach, before, square: true, answer, after, pauseMs: pause.ms });
        if (answer === "ended") {
          return { walker, hits, afterwards: pause.resumed ? walker.scene : await leaveAlone(walker, AFTERWARDS_MS) };
        }
      }
      touching.clear();
      since = walker.scene;
    }
    if (triedEnough(hits)) break;
  }
  // The lives never ran out, so if the first hit showed a losing screen, each hit ended a game and began a new one.
  const [first] = hits;
  const saidLost = first && showedEndScreen(first.before, { scenes: first.after, ms: first.pauseMs }, saysLost);
  if (saidLost && triedEnough(hits)) {
    return { walker, hits: [{ ...first, answer: "ended" }], afterwards: first.after.at(-1) };
  }
  return { walker, hits };
}

export const endingHit = ({ hits }: Collisions): Hit | undefined => hits.find(({ answer }) => answer === "ended");

/** Every try at ending the game by a hit, up to the first that does. The course's `gait` must be known. */
export async function playCollisions(context: CheckContext): Promise<Collisions[]> {
  const tries: Collisions[] = [];
  // A player that moves forward by itself can't wait in a lane and is hit only by chance, so it gets more tries.
  const attempts = () => (tries[0]?.walker.gait.by === "itself" ? 12 : 4);
  for (let attempt = 0; attempt < attempts(); attempt++) {
    const collisions = await walk(context, titled("Getting hit", attempt), runInto);
    tries.push(collisions);
    if (endingHit(collisions) || triedEnough(tries.flatMap(({ hits }) => hits))) break;
  }
  return tries;
}
