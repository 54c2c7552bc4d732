import { distance, middleOf, type Point, type Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { isMover } from "../../events/motion.ts";
import { findHalt } from "../../events/play-end.ts";
import { placeAt, type Recording } from "../../events/recording.ts";
import { boundKeys, usualFirst } from "../../play/opening.ts";
import { shorterSideOf } from "../../sight/space.ts";
import { titled } from "../../titled.ts";
import { type Controller, type Pressable, record, type Setup } from "./controller.ts";

// A trial gives one input a few times and nothing else. All trials have the seed of the idle recording, so whatever
// differs from that one is the input's doing.

const USUAL_KEYS = ["Left", "Right", "Up", "Down", "space", "a", "d", "w", "s", "Return"];
/** These tend to leave, pause or restart a game. They are pressed only where a rule names them. */
const DISRUPTIVE_KEYS = /^(Escape|Pause|q|p|r|m|n|F\d+)$/i;
const MOST_KEYS = 12;
export const IDLE_SECONDS = 8;
/** How long the pointer rests at its first place, and at each of the next two. */
const POINTING_SECONDS = { first: 0.6, next: 0.3 };
/** A short press, a long one, and a short one. */
const HOLD_SECONDS = [0, 0.25, 0];
const SHORTEST_HOLD_SCENES = 2;
/** When a rule asks for a number of presses, the effect of the last one is watched for this long. */
const LAST_PRESS_SECONDS = 3;
const RELOAD_SECONDS = 3;
const REST = { leastSeconds: 0.3, throwSeconds: 1.3, mostSeconds: 5 };

const titleOf = ({ entry }: Setup): string => titled("Trying the controls", entry.attempt);

export function keysToTry(scenes: readonly Scene[]): string[] {
  const bound = [...new Set(scenes.flatMap(boundKeys))];
  return usualFirst(bound, USUAL_KEYS)
    .filter((key) => !DISRUPTIVE_KEYS.test(key))
    .slice(0, MOST_KEYS);
}

/** A spot with no thing on it, as near to the middle of the window as there is one. */
export function findEmptySpot(recording: Recording): Point {
  const { view } = recording.scene(0).window;
  const middle = middleOf(view);
  const spots = [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95].flatMap((down, _, shares) =>
    shares.map((across) => ({
      x: view.left + (view.right - view.left) * across,
      y: view.top - (view.top - view.bottom) * down,
    })),
  );
  const isEmpty = ({ x, y }: Point) =>
    recording.things.every(({ places }) =>
      places.every(
        ({ at, box }) => at > 150 || x < box.left - 10 || x > box.right + 10 || y < box.bottom - 10 || y > box.top + 10,
      ),
    );
  return spots.sort((a, b) => distance(a, middle) - distance(b, middle)).find(isEmpty) ?? middle;
}

export async function recordIdle(context: CheckContext, setup: Setup, seconds = IDLE_SECONDS): Promise<Recording> {
  const { recording } = await record(context, setup, titleOf(setup), (controller) => controller.runUntil(0, seconds));
  return recording;
}

/**
 * Whether the last press is still at work: something that it made is in flight, or something that it threw has not yet
 * come down. A game may rightly ignore a press until then.
 */
function isUnderWay(recording: Recording, idle: Recording, pressAt: number): boolean {
  const { last } = recording;
  const soon = recording.later(pressAt, 0.4);
  const countOf = (source: Recording, kind: string) =>
    source.things.filter((thing) => thing.kind === kind && thing.first > pressAt && thing.first <= soon).length;
  return (recording.shown[last] ?? []).some((thing) => {
    const [now, then] = [placeAt(thing, last), placeAt(thing, pressAt)];
    const isInFlight = last - now.at <= 3 && isMover(thing);
    if (thing.first > pressAt) {
      return isInFlight && thing.first <= soon && countOf(recording, thing.kind) > countOf(idle, thing.kind);
    }
    const twin = idle.shown[pressAt]?.find(({ actor }) => actor.id === thing.actor.id);
    const isAloft = now.y > then.y && Math.abs(now.x - then.x) <= 4 && (!twin || placeAt(twin, last).y < now.y);
    return (
      isAloft && (recording.seconds(pressAt, last) < REST.throwSeconds || (isInFlight && twin?.places.length === 1))
    );
  });
}

async function rest(controller: Controller, idle: Recording, pressAt: number): Promise<void> {
  const { recording } = controller;
  await controller.run(controller.scenesIn(REST.leastSeconds, 3));
  let madeSomething = false;
  while (controller.canPlay && recording.seconds(pressAt, controller.now) < REST.mostSeconds) {
    if (!isUnderWay(recording, idle, pressAt)) break;
    madeSomething ||= recording.shown[controller.now]?.some(({ first }) => first > pressAt) ?? false;
    await controller.run(controller.scenesIn(madeSomething ? 0.2 : 0.05));
  }
  // A weapon may need time to reload.
  const madeAny = recording.things.some(
    (thing) =>
      thing.first > pressAt &&
      thing.first <= pressAt + 6 &&
      !idle.things.some(({ first, kind }) => first === thing.first && kind === thing.kind),
  );
  if (madeAny) await controller.run(Math.max(1, pressAt + controller.scenesIn(1.2) - controller.now));
}

/** Presses a button a few times, after one press of `first` if that is given. */
export async function recordPresses(
  context: CheckContext,
  setup: Setup,
  button: Pressable,
  first?: Pressable,
  count?: number,
): Promise<Recording> {
  const idle = await context.memoize(recordIdle, setup);
  const { recording } = await record(context, setup, titleOf(setup), async (controller) => {
    await controller.run(setup.firstPressAt ?? 2);
    if (first) {
      controller.press(first, controller.scenesIn(0.3, SHORTEST_HOLD_SCENES));
      await controller.run(2);
    }
    for (let press = 0; press < (count ?? HOLD_SECONDS.length); press++) {
      const seconds = HOLD_SECONDS[press] ?? 0;
      const pressAt = controller.now;
      controller.press(button, controller.scenesIn(seconds, SHORTEST_HOLD_SCENES));
      await rest(controller, idle, pressAt);
    }
    await controller.run(controller.scenesIn(count === undefined ? 0.5 : LAST_PRESS_SECONDS));
  });
  return recording;
}

/** Presses a button a few times, with a long wait before each press, as a weapon that is slow to load needs. */
export async function recordSlowPresses(context: CheckContext, setup: Setup, button: Pressable): Promise<Recording> {
  const { recording } = await record(context, setup, titleOf(setup), async (controller) => {
    for (const seconds of HOLD_SECONDS) {
      await controller.run(controller.scenesIn(RELOAD_SECONDS));
      controller.press(button, controller.scenesIn(seconds, SHORTEST_HOLD_SCENES));
    }
    await controller.run(controller.scenesIn(1));
  });
  return recording;
}

/** Puts the pointer in the middle of the window, or a share of it further back, and then moves it one way, twice. */
export async function recordPointing(context: CheckContext, setup: Setup, way: Point, back = 0): Promise<Recording> {
  // Where play comes to a halt soon, the player may halt with it, so the pointer has to be done by then.
  const idle = await context.memoize(recordIdle, { ...setup, players: [] });
  const haltAt = findHalt(idle, idle.things, idle.last) ?? idle.last;
  const pace = Math.min(1, idle.seconds(0, haltAt) / (POINTING_SECONDS.first + POINTING_SECONDS.next * 2));
  const { recording } = await record(context, setup, titleOf(setup), async (controller) => {
    const { view } = controller.recording.scene(0).window;
    const { x, y } = middleOf(view);
    for (const share of [0, 0.08, 0.16]) {
      // In a wide window, a share of its width would make the player seem to jump.
      const px = (share - back) * shorterSideOf(view);
      controller.point({ x: x + way.x * px, y: y + way.y * px });
      await controller.run(controller.scenesIn(POINTING_SECONDS[share === 0 ? "first" : "next"] * pace, 3));
    }
  });
  // The first input only put the pointer at its starting place, so don't count it as a move.
  recording.inputs.shift();
  return recording;
}
