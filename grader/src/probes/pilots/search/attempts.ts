import type { Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { isMover, wentOut } from "../../events/motion.ts";
import { findHalt, findPlayEnd, STANDSTILL_SECONDS } from "../../events/play-end.ts";
import type { Recording, Role } from "../../events/recording.ts";
import { type Controller, type Pressable, record, type Script, type Setup } from "./controller.ts";
import { Crew } from "./crew.ts";
import { type Advance, Hastener } from "./hasten.ts";
import type { Measured } from "./measure.ts";
import type { Tactic } from "./pilot.ts";
import { type Shortcut, takeShortcut } from "./shortcut.ts";

// An attempt is one playthrough by one tactic. It depends on nothing but its order and the attempts of that tactic
// before it, so rules that need the same play share it, and none changes what another sees.

/** An earlier attempt, to play again up to the moment at which something had happened, and to go on from there. */
export interface Prelude {
  attempt: Attempt;
  at: number;
}

export interface Order {
  tactic: Tactic;
  /** Which player is steered. */
  player: number;
  /** The things that matter in play. The player keeps clear of those that it isn't after. */
  roles: Role[];
  seconds: number;
  /** Tells attempts apart that are otherwise alike, and gives each its own seed. */
  number: number;
  /** Records only one scene in this many, which makes a long wait cheaper. */
  stride?: number;
  /** An earlier attempt that ended in a death, to play again up to a little before that. */
  backUp?: { attempt: Attempt; seconds: number };
  prelude?: Prelude;
  shortcut?: Shortcut;
  advance?: Advance;
  /** Ends the attempt `thenSeconds` after a test holds. Attempts with the same `key` must have the same test. */
  until?: { key: string; holds(recording: Recording): boolean; thenSeconds: number };
}

export interface Attempt {
  /** Its place among the attempts at a game. Titles are shared, so a back-up goes by this. */
  id: number;
  title: string;
  recording: Recording;
  script: Script;
  setup: Setup;
  /** The moment at which the game ended, if it did. */
  endAt?: number;
  /** The attempt was stopped early because the game had used most of its CPU limit. A first try never is. */
  ranShort: boolean;
}

/** A pause this long may be a wait for a serve. */
const PAUSE_SECONDS = 1.2;
const AFTERMATH_SECONDS = 3.2;
/** A game that never clears what it draws gets slower as it goes. An attempt ends once so many items have piled up. */
const MOST_PILED_UP = 1200;

const countItems = ({ actors, texts, shapes }: Scene): number => actors.length + texts.length + shapes.length;

function titleOf({ tactic, number, shortcut, advance }: Order): string {
  if (advance) return `Waiting for a thing to come to the ${advance.side}`;
  if (shortcut) return `Putting a thing near the ${shortcut.side}`;
  const purposes = {
    meet: "Running into things",
    seek: "Finding a way to things",
    coil: "Growing, and turning in a circle",
    shoot: "Shooting",
    click: "Clicking on things",
    push: `Going to the ${"side" in tactic ? tactic.side : ""}`,
    avoid: "Keeping out of the way",
    fire: "Firing",
    explore: "Looking around",
    random: "Playing at random",
    wait: "Waiting",
  };
  return number === 0 ? purposes[tactic.do] : `${purposes[tactic.do]}, try ${number + 1}`;
}

/** Plays an earlier script again up to a moment, and lets go of what was held then. */
async function replay(controller: Controller, script: Script, until: number): Promise<void> {
  const held = new Map<string, Script[number]>();
  let at = 0;
  for (const entry of script) {
    if ("scenes" in entry) {
      if (at + entry.scenes > until) {
        if (until > at) controller.append({ scenes: until - at });
        break;
      }
      at += entry.scenes;
    } else if (entry.step.do === "key" || entry.step.do === "button") {
      const name = entry.step.do === "key" ? entry.step.key : "button";
      if (entry.step.down) held.set(name, { step: { ...entry.step, down: false }, ends: entry.input?.name });
      else held.delete(name);
    }
    controller.append(entry);
  }
  for (const release of held.values()) controller.append(release);
  await controller.run(0);
  controller.recording.freshFrom = controller.now;
}

/** Tries what might get a halted game going, and then the player's own keys, which show whether it still answers. */
async function nudge(controller: Controller, { setup, spare, players }: Measured): Promise<void> {
  const openers = setup.entry.gestures.slice(-1).flatMap((gesture) => ("waitMs" in gesture ? [] : gesture));
  const moving = players[0]?.controls.slice(0, 2).map(({ button }) => button) ?? [];
  for (const button of [...(setup.serve ? [setup.serve] : []), ...openers, ...spare.slice(0, 3), ...moving]) {
    controller.press(button, 2);
    controller.wait(1);
  }
  const { x, y } = controller.recording.shown[controller.now]?.find(({ player }) => player === 0)?.latest ?? {
    x: 0,
    y: 0,
  };
  if (players[0]?.follows.x || players[0]?.follows.y)
    controller.point({ x: x + (x > 0 ? -30 : 30), y: y + (y > 0 ? -30 : 30) });
  await controller.run(controller.scenesIn(0.4));
}

/**
 * Plays until the time is up or the game is over, looking for its end twice a second. Says whether `until` cut it
 * short.
 */
async function fly(
  controller: Controller,
  measured: Measured,
  order: Order,
  pilot: Crew,
  mustStop: () => Promise<boolean>,
): Promise<boolean> {
  const { recording } = controller;
  const { roles, until } = order;
  const isOwnShot = (kind: string) =>
    measured.idle.things.every((thing) => thing.kind !== kind) && measured.weapons.length > 0 && !measured.setup.serve;
  const isLively = measured.idle.things.some(
    (thing) => isMover(thing) && roles.some((role) => role.includes(thing, measured.idle)),
  );
  // Where only the player moves, its halt on the way to a target may be a wall's doing or the game's end.
  const isOnItsWay = order.tactic.do === "meet" || order.tactic.do === "seek";
  let lastScene = controller.now + controller.scenesIn(order.seconds);
  let [looked, tested, nudgedAt] = [0, controller.now, -1];
  let isDone = false;
  let haltedAt: number | undefined;
  const hastener = order.advance && new Hastener(controller, order.advance);
  // A halt, or the loss of the player, is watched for long enough to tell a pause from an end.
  const isInDoubt = () =>
    haltedAt !== undefined && recording.seconds(haltedAt, controller.now) < STANDSTILL_SECONDS + 0.6;
  while (controller.canPlay && (controller.now < lastScene || isInDoubt())) {
    if (order.shortcut && !isDone) takeShortcut(controller, order.shortcut);
    if (!isDone) hastener?.step();
    await pilot.step();
    if (hastener?.isInVain) break;
    const { now } = controller;
    if (now - looked < controller.scenesIn(0.5)) continue;
    const piledUp = countItems(recording.scene(now)) - countItems(recording.scene(0));
    if (piledUp > MOST_PILED_UP || findPlayEnd(recording, roles, looked - 3) || (await mustStop())) break;
    looked = now;
    const things = recording.things.filter(
      (thing) =>
        thing.last >= now - controller.scenesIn(10) &&
        roles.some((role) => role.includes(thing, recording)) &&
        !isOwnShot(thing.kind),
    );
    const free = things.filter(({ player }) => player === undefined);
    const halt = isLively || isOnItsWay ? findHalt(recording, free.some(isMover) ? free : things, now) : undefined;
    const player = things.findLast((thing) => thing.player === order.player);
    const stillSeconds = halt === undefined ? 0 : recording.seconds(halt, now);
    // The standstill may be a pause or the end, so it is worth pressing some keys to see whether the game answers.
    const isCaught =
      halt !== undefined &&
      (things.some((thing) => thing.last === now && thing.player === undefined && isMover(thing)) ||
        !player ||
        player.last < now ||
        measured.setup.serve ||
        measured.players[order.player]?.drifts === false ||
        recording.seconds(player.places.at(-1)?.at ?? 0, now) > 1);
    if (isCaught && stillSeconds > PAUSE_SECONDS && nudgedAt < halt) {
      pilot.release();
      await nudge(controller, measured);
      nudgedAt = now;
      if (now < lastScene) haltedAt = halt;
    }
    const isRemoved = player !== undefined && player.last < now && !wentOut(recording, player);
    if (isRemoved && now < lastScene) haltedAt = player.last;
    if (stillSeconds > STANDSTILL_SECONDS * 2 || (player && recording.seconds(player.last, now) > STANDSTILL_SECONDS))
      break;
    if (until && !isDone && now - tested > Math.max(controller.scenesIn(1), now / 10)) {
      tested = now;
      isDone = until.holds(recording);
      if (isDone) lastScene = now + controller.scenesIn(until.thenSeconds);
    }
  }
  pilot.release();
  await controller.run(controller.scenesIn(0.3));
  return isDone;
}

const attemptsOf = new WeakMap<Measured, Map<string, Attempt>>();

function keyOf(order: Order): string {
  const { tactic, player, roles, seconds, number, stride, backUp, prelude, until, shortcut, advance } = order;
  const target = "target" in tactic ? tactic.target.key : "side" in tactic ? tactic.side : "";
  const cast = roles.map(({ key }) => key).sort();
  const stop = [until?.key, until?.thenSeconds];
  const variations = [
    number,
    stride,
    backUp?.attempt.id,
    backUp?.seconds,
    prelude && [prelude.attempt.id, prelude.at],
    stop,
    shortcut?.role.key,
    shortcut?.side,
    advance && [advance.role.key, advance.side],
  ];
  return JSON.stringify([tactic.do, target, player, cast, seconds, ...variations]);
}

/** Makes an attempt, or finds that it has been made. */
export async function attempt(context: CheckContext, measured: Measured, order: Order): Promise<Attempt> {
  const made = attemptsOf.get(measured) ?? new Map<string, Attempt>();
  attemptsOf.set(measured, made);
  const key = keyOf(order);
  // An attempt that ran its full course is the same whatever it was watching for.
  const fullKey = keyOf({ ...order, until: undefined });
  const known = made.get(key) ?? made.get(fullKey);
  if (known) return known;

  const { backUp, prelude, stride = 1 } = order;
  const { tempo } = measured.setup;
  const setup: Setup = {
    ...measured.setup,
    tempo: { ...tempo, framesPerScene: tempo.framesPerScene * stride, sceneMs: tempo.sceneMs * stride },
  };
  const title = (backUp ?? prelude)?.attempt.title ?? titleOf(order);
  let [wasCutShort, ranShort] = [false, false];
  const mustStop = async () => {
    ranShort = order.number > 0 && (await context.isShortOfCpu());
    return ranShort;
  };
  const { recording, script } = await record(context, setup, title, async (controller) => {
    const pilot = new Crew(controller, measured, order);
    if (backUp) {
      const { recording: earlier, endAt = earlier.last } = backUp.attempt;
      await replay(controller, backUp.attempt.script, earlier.later(endAt, -backUp.seconds));
      pilot.leader.recklessUntil = endAt + controller.scenesIn(0.3);
    } else if (prelude) await replay(controller, prelude.attempt.script, prelude.at + 1);
    // The seed is the same as before, so skip some random numbers to make this attempt differ from the last.
    if (backUp || prelude) for (let count = 0; count < order.number * 7; count++) controller.random();
    if (order.number > 0)
      pilot.leader.pushFrom = pilot.leader.recklessUntil + controller.scenesIn(0.3 + controller.random() * 3);
    wasCutShort = await fly(controller, measured, order, pilot, mustStop);
  });
  const endAt = findPlayEnd(recording, order.roles)?.at;
  const result = { id: made.size, title, recording, script, setup, ranShort, endAt };
  made.set(wasCutShort ? key : fullKey, result);
  return result;
}

/** Plays an attempt again up to a little after a moment, and then presses a button once. */
export async function pressAfter(
  context: CheckContext,
  made: Attempt,
  at: number,
  button: Pressable,
): Promise<Recording> {
  const { recording } = await record(context, made.setup, made.title, async (controller) => {
    await replay(controller, made.script, at + 1);
    await controller.run(controller.scenesIn(made.endAt === undefined || at < made.endAt ? 0.1 : 1));
    controller.press(button, controller.scenesIn(0.1, 2));
    await controller.run(controller.scenesIn(AFTERMATH_SECONDS));
  });
  return recording;
}

/** The recordings of all the attempts that have been made, oldest first. */
export function attemptsSoFar(measured: Measured): Recording[] {
  return [...(attemptsOf.get(measured)?.values() ?? [])].map(({ recording }) => recording);
}
