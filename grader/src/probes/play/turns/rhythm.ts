import type { Actor, Scene } from "../../../scene/index.ts";
import { distance } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { isStirring, saysGameOver } from "../../events/game-end.ts";
import type { Game } from "../../game.ts";
import { findActor, movedActors } from "../../sight/moved.ts";
import { trackThrough, untilJump } from "../../sight/track.ts";
import { sum } from "../../statistics.ts";
import type { Entry } from "../entry.ts";
import { enter } from "../entry.ts";
import { boundKeys, isQuitKey, MOVING_KEYS, usualFirst } from "../opening.ts";
import type { Watch } from "../watch.ts";

/** How a game marks the end of a turn. */
export type Rhythm =
  /** It waits for the next key or line. */
  | { kind: "waits" }
  /** It runs a loop of its own, in which nothing moves between turns. A turn is over within `frames`. */
  | { kind: "loops"; frames: number }
  /** Something moves with no key pressed. A turn lasts until the next such move. */
  | { kind: "free" };

/** How to play a game one turn at a time. */
export interface TurnSetup {
  entry: Entry;
  rhythm: Rhythm;
}

/** How long the set-up may go on once keys are bound, for each rhythm. */
const REST_MS = { waits: 40_000, loops: 3000, free: 1000 };
const SPARE_FRAMES = 10;
const TURN_MS = 1500;
/** An actor that goes this far after one press, step by step, has been set going. */
const LONGEST_TURN_PX = 150;

export function turnSetup(entry: Entry, rhythm: Rhythm): TurnSetup {
  return { entry: { ...entry, leadFrames: 0, restMs: REST_MS[rhythm.kind] }, rhythm };
}

/** Whether only a few things move, and one of them sometimes turns on the spot, as a wandering actor does. */
function showsWanderer({ game, ready, tracks }: Watch): boolean {
  if (tracks.filter(({ strides }) => strides.length > 0).length > 2) return false;
  return game.scenes.slice(ready.index + 1).some((scene) =>
    scene.actors.some((actor) => {
      const was = findActor(game.scenes[scene.index - 1], actor.id);
      return actor.visible && was && distance(was, actor) === 0 && was.heading !== actor.heading;
    }),
  );
}

/** Whether a running game could be turn-based, judging by what it did with no key pressed. */
function mayTakeTurns(watch: Watch): boolean {
  const { game, ready, lively } = watch;
  const lately = game.scenes.filter(({ timeMs }) => timeMs > game.scene.timeMs - TURN_MS);
  return !lively || (!isStirring(lately) && !saysGameOver(ready, game.scene)) || showsWanderer(watch);
}

function hasSetGoing(game: Game, before: Scene): boolean {
  const scenes = game.scenes.slice(before.index);
  const wayPx = (actor: Actor): number =>
    sum(untilJump(trackThrough(actor, before, scenes).strides).map(({ px }) => px));
  const lately = scenes.filter(({ timeMs }) => timeMs > game.scene.timeMs - TURN_MS / 3);
  return isStirring(lately) || before.actors.some((actor) => actor.visible && wayPx(actor) > LONGEST_TURN_PX);
}

/** Presses a few keys. A game that runs a loop takes turns only if each press moves several actors, which then rest. */
async function pressForRhythm(game: Game): Promise<{ rhythm: Rhythm; takesTurns: boolean }> {
  const ready = game.scene;
  if (ready.program.state !== "running") return { rhythm: { kind: "waits" }, takesTurns: true };
  await game.wait(2500);
  if (isStirring(game.scenes.slice(ready.index))) return { rhythm: { kind: "free" }, takesTurns: true };
  const movers = new Set<number>();
  let [frames, setsGoing] = [0, false];
  for (const key of usualFirst(boundKeys(ready), MOVING_KEYS)
    .filter((each) => !isQuitKey(each))
    .slice(0, 4)) {
    const before = game.scene;
    await game.press(key);
    await game.wait(TURN_MS);
    // Later presses may lead over an edge, from where an animated actor is flown a long way.
    setsGoing ||= movers.size === 0 && hasSetGoing(game, before);
    for (const scene of game.scenes.slice(before.index + 1)) {
      const moved = movedActors(game.scenes[scene.index - 1] as Scene, scene);
      if (moved.length > 0) frames = Math.max(frames, scene.frame - before.frame);
      for (const id of moved) movers.add(id);
    }
  }
  const takesTurns = !setsGoing && movers.size >= 2;
  return { rhythm: { kind: "loops", frames: frames + SPARE_FRAMES }, takesTurns };
}

/** The rhythm that fits a game best, and whether the game really takes turns in it. */
export function measureRhythm(context: CheckContext, entry: Entry): Promise<{ rhythm: Rhythm; takesTurns: boolean }> {
  return context.play({ title: "A first look" }, async (game) => {
    await enter(game, { ...entry, leadFrames: 0, restMs: REST_MS.loops });
    return pressForRhythm(game);
  });
}

/** Nothing for a game that doesn't take turns. */
export async function findTurnSetup(context: CheckContext, watch: Watch): Promise<TurnSetup | undefined> {
  const { entry, game, ready, lively } = watch;
  if (game.scene.program.state !== "running")
    return lively && saysGameOver(ready, game.scene) ? undefined : turnSetup(entry, { kind: "waits" });
  if (!mayTakeTurns(watch)) return undefined;
  const { rhythm, takesTurns } = await context.memoize(measureRhythm, entry);
  return takesTurns ? turnSetup(entry, rhythm) : undefined;
}
