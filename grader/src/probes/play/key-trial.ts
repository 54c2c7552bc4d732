import type { Step } from "../../runtimes/protocol.ts";
import type { Actor, Scene } from "../../scene/index.ts";
import { distance, turnBetween } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import type { Game } from "../game.ts";
import { findActor } from "../sight/moved.ts";
import { gapBetween } from "../sight/space.ts";
import { type Stride, trackThrough } from "../sight/track.ts";
import type { Entry } from "./entry.ts";
import { enter, surveyTitle } from "./entry.ts";
import type { KeyEffect } from "./key-effect.ts";
import { keyDown, keyUp } from "./opening.ts";

// A key is tried in a playthrough of its own, and compared with one that has the same seed and no key. What differs is
// the key's doing, even where the player's actor also moves by itself.

/** Keys that are pressed before the trial, to get a steered actor round a corner or a paddle off a wall. */
export type Prelude = { key: string; heldFrames: number; frames: number }[];

/** How long a tap must last. A game that looks at the keys only when it takes a step misses a shorter one. */
export function framesOfTap({ kind, polled, framesPerStep = 1 }: Partial<KeyEffect>): number {
  // Steps need not be a whole number of frames apart.
  return polled && kind === "steers" && framesPerStep > 1 ? framesPerStep + 1 : 1;
}

/** A tap of a known key, and the rest of so many frames. */
export function tapWithin(effect: KeyEffect, frames: number): Prelude[number] {
  const heldFrames = Math.min(frames, framesOfTap(effect));
  return { key: effect.key, heldFrames, frames: frames - heldFrames };
}

export interface KeyTrial {
  game: Game;
  ready: Scene;
  /** Just before the key. */
  before: Scene;
  /** After each of two taps, or with the key held and then let go. */
  phases: [Scene[], Scene[]];
}

const run = (ms: number, frames: number): Step => ({ do: "run", ms, frames, eachFrame: true });
/** Four frames, and then half a second or four steps of a slow game. */
const phaseOf = ({ framesPerStep }: Entry): Step[] => [
  run(8000, 4),
  framesPerStep > 9 ? run(8000, framesPerStep * 4) : run(500, 36),
];
/** A key is held for eight frames, or for longer than a step of a slow game. */
function heldPhaseOf({ creeps, framesPerStep }: Entry): Step[] {
  const rest = framesPerStep > 4 ? run(8000, Math.max(4, framesPerStep - 3)) : run(100, 4);
  return [run(8000, 4), creeps ? run(700, 40) : rest];
}

export function runTrial(
  context: CheckContext,
  entry: Entry,
  prelude: Prelude,
  key: string | string[] | null,
  hold: boolean,
) {
  return context.play(surveyTitle(entry), async (game): Promise<KeyTrial> => {
    const ready = await enter(game, entry);
    for (const each of prelude) {
      const onward = each.frames > 0 ? [run(8000, each.frames)] : [];
      await game.perform([keyDown(each.key), run(8000, each.heldFrames), keyUp(each.key), ...onward]);
    }
    const before = game.scene;
    const keys = [key ?? []].flat();
    // Several keys go down a frame apart, so that two which cancel out still show.
    const down = keys.flatMap((each, at) => [...(at > 0 ? [run(8000, 1)] : []), keyDown(each)]);
    const up = keys.map(keyUp);
    const phase = phaseOf(entry);
    const tap = [...down, ...up, ...phase];
    const runs = await game.perform(hold ? [...down, ...heldPhaseOf(entry), ...up, ...phase] : [...tap, ...tap]);
    return { game, ready, before, phases: [runs.slice(0, 2).flat(), runs.slice(2).flat()] };
  });
}

/** Whether a thing leapt from its place as another came there, as food does that lay one step from the player. */
function wasRunInto(thing: Actor, others: Actor[], scene: Scene): boolean {
  const movedPx = (actor: Actor): number => distance(findActor(scene, actor.id) ?? actor, actor);
  return others.some(
    (other) =>
      gapBetween(other, thing) >= 0 &&
      gapBetween(findActor(scene, other.id) ?? other, thing) < 0 &&
      movedPx(thing) > movedPx(other) * 1.2,
  );
}

/** The actors that are the first to differ from a playthrough with no key. What differs later only follows from that. */
export function firstToDiffer(trial: KeyTrial, plain: KeyTrial): Actor[] {
  const others = plain.phases.flat();
  for (const [at, scene] of trial.phases.flat().entries()) {
    const differing = trial.before.actors.filter((actor) => {
      const [one, other] = [findActor(scene, actor.id), findActor(others[at], actor.id)];
      if (!one?.visible || !other) return false;
      return distance(one, other) > 1e-4 || Math.abs(turnBetween(one.heading, other.heading)) > 0.01;
    });
    if (differing.length > 0) return differing.filter((actor) => !wasRunInto(actor, differing, scene));
  }
  return [];
}

/**
 * If the key moved a resting actor, leaves out those that move by themselves. They may differ only because handling the
 * key took time.
 */
export function withoutBystanders(differing: Actor[], { before, phases }: KeyTrial): Actor[] {
  const resting = differing.filter((actor) => trackThrough(actor, before, phases.flat()).strides.length === 0);
  return resting.length > 0 ? resting : differing;
}

/**
 * Whether a moving actor only goes its usual way sooner. A key's handler may run one more pass of the game's loop, which
 * moves everything a step ahead.
 */
export function isOnlyAhead(strides: Stride[], course: Stride[]): boolean {
  let next = 0;
  for (const [count, { to }] of strides.entries()) {
    const at = course.findIndex((usual, index) => index >= next && distance(usual.to.actor, to.actor) < 0.01);
    if (at < 0) return next === course.length && next > count;
    next = at + 1;
  }
  return next > strides.length;
}
