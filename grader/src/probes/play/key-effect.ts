import type { Evidence } from "../../report/report.ts";
import { type Actor, contains, distance, headingTowards, type Scene, turnBetween } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import { findActor } from "../sight/moved.ts";
import { depthOf, isSameWay, longerSideOf, nearestSide, opposite, roomAhead } from "../sight/space.ts";
import { lettersOf } from "../sight/texts.ts";
import { findMotion, isJump, type Spot, type Stride, trackThrough, untilJump } from "../sight/track.ts";
import { isDoubleStep } from "../sight/trail.ts";
import { median } from "../statistics.ts";
import type { Entry } from "./entry.ts";
import type { KeyTrial, Prelude } from "./key-trial.ts";
import { firstToDiffer, isOnlyAhead, runTrial, withoutBystanders } from "./key-trial.ts";

/** What one key does to one actor. */
export interface KeyEffect {
  key: string;
  /**
   * `steps`: one move for a press. `glides`: it moves while the key is held. `steers`: it takes a direction and keeps
   * going. `turns`: it turns by an angle from wherever it faces.
   */
  kind: "steps" | "glides" | "steers" | "turns";
  /** The way it went, and the way it faced before. */
  direction: number;
  facing: number;
  /** For a press, or for each step while it glides or keeps going. */
  px: number;
  /** Anticlockwise. */
  degrees: number;
  /** 0 for `steps`, and for a turn on the spot. */
  pxPerSecond: number;
  /** A second press did something else than the first, or the actor turned back by itself, as after a jump. */
  uneven: boolean;
  /** The game misses a press that is over within a frame. */
  polled: boolean;
  /** Steps that it still takes the old way. */
  lagSteps: number;
  framesPerStep: number;
  /** The frames from the press until the actor first moves, and from then until a single step is over. */
  lagFrames: number;
  busyFrames: number;
  /** The words on the screen change with it, as when a menu is left. */
  changesWords: boolean;
  /** The indexes of the other actors that had left their places after its first few steps, because of the key. */
  displaced?: number[];
  evidence: Evidence;
}

/** After the head has taken this many steps, even a body that started stacked under it has begun to move. */
const STEPS_TO_DRAW_A_BODY = 6;

const wordsOf = (scene: Scene | undefined): string => lettersOf(scene?.texts.map(({ text }) => text).join() ?? "");

type Reading = Pick<KeyEffect, "kind"> & Partial<KeyEffect>;

function isAtEdge({ actor, scene }: Spot, stepPx: number): boolean {
  const { view } = scene.window;
  return depthOf(actor, nearestSide(actor, view), view) < longerSideOf(actor.extent) + stepPx;
}

/** Reads a key's effect on a moving actor, from where its `strides` first turn away from its `course` with no key. */
function readSteering(strides: Stride[], course: Stride[]): Reading | undefined {
  const lagSteps = strides.findIndex(({ direction }, at) => {
    const usual = course[at] ?? course.at(-1);
    return usual && Math.abs(turnBetween(usual.direction, direction)) > 0.5;
  });
  const [first, second, third] = lagSteps < 0 ? [] : strides.slice(lagSteps);
  const usual = course[lagSteps] ?? course.at(-1);
  if (!first || !usual) return undefined;
  // The first stride is longer or slanted where the key also takes a step, or turns a picture that isn't square.
  const settles = second && isSameWay(second.direction, (third ?? first).direction);
  const turn = settles && Math.abs(turnBetween(first.direction, second.direction)) < 50 ? second : first;
  const degrees = turnBetween(usual.direction, turn.direction);
  // A key that is fatal at once may start the game anew, which puts the actor back by a few steps.
  const goesOnBack = second && isSameWay(second.direction, first.direction);
  if (Math.abs(degrees) > 179 && turn.px > usual.px * 1.5 && !goesOnBack) return undefined;
  const later = strides.slice(strides.indexOf(turn));
  const next = later.find(({ direction }) => Math.abs(turnBetween(turn.direction, direction)) > 0.5);
  const turnsAgain =
    next && Math.abs(degrees) < 179 && Math.abs(turnBetween(turn.direction, next.direction) - degrees) < 0.5;
  // Beside a wall the key may be fatal. A game that then starts again looks as if the actor had taken one step back.
  const startsAgain =
    Math.abs(degrees) >= 179 && next === later[1] && next && isSameWay(next.direction, usual.direction);
  if (startsAgain && isAtEdge(turn.from, usual.px)) return undefined;
  const { pxPerSecond, framesPerStep } = findMotion(course) ?? {};
  // A step that ends under something else, such as food, is seen only together with the next.
  const wasHidden = turn.to.actor.id !== turn.from.actor.id && isDoubleStep(turn, usual.px);
  const kind = turnsAgain ? "turns" : "steers";
  return {
    kind,
    direction: turn.direction,
    facing: usual.direction,
    px: wasHidden ? usual.px : turn.px,
    degrees,
    pxPerSecond,
    framesPerStep,
    lagSteps,
  };
}

/**
 * Reads a key that makes a drifting actor hop back against its course, by the same distance each time. A restart
 * differs in that it always puts the actor in the same place.
 */
function readHops(strides: Stride[], [usual]: Stride[]): Reading | undefined {
  const hops = strides.filter((stride) => usual && isJump(stride, usual.px));
  const [first, second] = hops;
  if (!usual || !first || !second || hops.length > 2 || strides.indexOf(first) > 1) return undefined;
  const goBack = hops.every(({ direction }) => isSameWay(direction, opposite(usual.direction)));
  const areAlike =
    Math.abs(first.px - second.px) <= usual.px * 2 && distance(first.to.actor, second.to.actor) > usual.px * 2;
  return goBack && areAlike ? { kind: "steers", direction: first.direction, px: first.px, uneven: true } : undefined;
}

/** Reads a key's effect on an actor at rest: it turns on the spot, keeps going, glides while held, or takes a step. */
function readFromRest(
  actor: Actor,
  { before, phases }: KeyTrial,
  strides: Stride[],
  hold: boolean,
): Reading | undefined {
  const [middle, end] = phases.map((scenes) => scenes.at(-1) as Scene) as [Scene, Scene];
  const [first, last] = [strides[0], strides.at(-1)];
  if (!first || !last) {
    // What has jumped elsewhere, as food does when a key starts the game anew, has not turned on the spot.
    if (distance(findActor(end, actor.id) ?? actor, actor) > 0.5) return undefined;
    const headings = [before, ...phases.flat()].map((scene) => findActor(scene, actor.id)?.heading ?? actor.heading);
    const turns = headings
      .slice(1)
      .map((to, at) => turnBetween(headings[at] as number, to))
      .filter((turn) => Math.abs(turn) > 0.01);
    const [degrees] = turns;
    if (degrees === undefined) return undefined;
    return { kind: "turns", degrees, uneven: !hold && Math.abs((turns[1] ?? 0) - degrees) > 0.5 };
  }
  const motion = findMotion(strides);
  const early = strides.filter(({ to }) => to.scene.index <= middle.index);
  const lastsTo = (scene: Scene, { to }: Stride) => scene.frame - to.scene.frame <= (motion?.framesPerStep ?? 0);
  // An actor that goes cell by cell, and then answers no second tap, has run into something.
  const hasCrashed = early.length >= 3 && strides.length === early.length && last.px >= longerSideOf(actor.extent);
  const lastEarly = early.at(-1) as Stride;
  const keepsGoing = hold
    ? strides.length > early.length + 2
    : early.length >= 2 && (lastsTo(middle, lastEarly) || isAtEdge(lastEarly.to, last.px) || hasCrashed);
  // Two steps that end at a wall are too few to classify the key. It is tried again from farther away.
  const isAtWall = roomAhead(last.to.actor, last.direction, before.window.view) < longerSideOf(actor.extent) + last.px;
  if (early.length === 2 && strides.length === 2 && isAtWall) return undefined;
  // One step out of the window that ends the game is also too little to classify the key.
  if (strides.length === 1 && !canPlayOn(middle) && !contains(before.window.view, last.to.actor)) return undefined;
  const { direction } = first;
  // It may have run into a wall inside the window, and given way to an end screen.
  const isGone = !findActor(end, actor.id)?.visible;
  if (motion && keepsGoing && (!hold || lastsTo(end, last) || isAtEdge(last.to, last.px) || isGone)) {
    const uneven = strides.some((stride) => isSameWay(stride.direction, opposite(direction)));
    return { kind: "steers", ...motion, px: motion.stepPx, direction, uneven };
  }
  if (motion && hold) return { kind: "glides", ...motion, px: median(early.map(({ px }) => px)), direction };
  const landing = (hold ? last : (early.at(-1) ?? last)).to.actor;
  const px = distance(actor, landing);
  const uneven = !hold && Math.abs(distance(landing, last.to.actor) - px) > 0.5 && !isAtEdge(last.to, last.px);
  const busyFrames = (early.at(-1) ?? first).to.scene.frame - first.to.scene.frame;
  return { kind: "steps", px, direction: px > 0 ? headingTowards(actor, landing) : direction, uneven, busyFrames };
}

function findDisplaced(trial: KeyTrial, plain: KeyTrial, scene: Scene | undefined): number[] {
  const undisturbed = scene && plain.game.scenes[scene.index];
  if (!scene || !undisturbed) return [];
  const [now, otherwise] = [scene, undisturbed].map(({ actors }) => new Map(actors.map((actor) => [actor.id, actor])));
  return trial.ready.actors.flatMap(({ id }, index) => {
    const [one, other] = [now?.get(id), otherwise?.get(id)];
    return other && (!one || distance(one, other) > 0.5) ? [index] : [];
  });
}

/** Which actor of the first scene of play it is, also where it was hidden on the way and came back under a new id. */
function indexAtStart({ game, ready, before }: KeyTrial, { id }: Actor): number {
  const index = ready.actors.findIndex((actor) => actor.id === id);
  const scenes = game.scenes.slice(ready.index, before.index + 1);
  return index >= 0 ? index : ready.actors.findIndex((actor) => trackThrough(actor, ready, scenes).actor.id === id);
}

/** Whether a stride ends where `leader` began it, or on the way that it went meanwhile, as a body segment's does. */
function stepsAfter({ from, to }: Stride, leader: Actor): boolean {
  const later = findActor(to.scene, leader.id) ?? leader;
  const [behindPx, aheadPx] = [distance(leader, to.actor), distance(to.actor, later)];
  const isOnItsWay = aheadPx > 1 && behindPx + aheadPx < distance(leader, later) + 0.01;
  return distance(leader, from.actor) > 1 && (behindPx < 1 || isOnItsWay);
}

async function tryKey(context: CheckContext, entry: Entry, prelude: Prelude, key: string, hold: boolean) {
  const plain = await context.memoize(runTrial, entry, prelude, null, hold);
  const trial = await runTrial(context, entry, prelude, key, hold);
  const effects = new Map<number, KeyEffect>();
  const differing = withoutBystanders(firstToDiffer(trial, plain), plain);
  for (const actor of differing) {
    const stridesIn = ({ before, phases }: KeyTrial) => trackThrough(actor, before, phases.flat()).strides;
    const allStrides = stridesIn(trial);
    const [strides, course] = [untilJump(allStrides), untilJump(stridesIn(plain))];
    if (course.length >= 2 && isOnlyAhead(strides, course)) continue;
    if (strides[0] && differing.some((other) => stepsAfter(strides[0] as Stride, other))) continue;
    const reading =
      course.length >= 2
        ? (readHops(allStrides, course) ?? readSteering(strides, course))
        : readFromRest(actor, trial, strides, hold);
    const index = indexAtStart(trial, actor);
    if (!reading || index < 0) continue;
    const to = strides[reading.lagSteps ?? 0]?.to ?? { actor, scene: trial.phases[0].at(-1) as Scene };
    const [from, at] = [actor, to.actor].map(({ x, y }) => ({ x, y })) as [Actor, Actor];
    effects.set(index, {
      key,
      kind: reading.kind,
      direction: reading.direction ?? actor.heading,
      facing: reading.facing ?? actor.heading,
      px: reading.px ?? 0,
      degrees: reading.degrees ?? 0,
      pxPerSecond: reading.pxPerSecond ?? 0,
      uneven: reading.uneven ?? false,
      polled: hold,
      lagSteps: reading.lagSteps ?? 0,
      framesPerStep: reading.framesPerStep ?? 1,
      lagFrames: Math.max(1, to.scene.frame - trial.before.frame),
      busyFrames: reading.busyFrames ?? 0,
      changesWords: wordsOf(trial.phases[0].at(-1)) !== wordsOf(plain.phases[0].at(-1)),
      displaced: findDisplaced(trial, plain, strides.slice(0, STEPS_TO_DRAW_A_BODY).at(-1)?.to.scene),
      evidence: trial.game.moment(to.scene, [{ role: "seen", label: `"${key}"`, form: "arrow", from, to: at }]),
    });
  }
  const leastLag = Math.min(...[...effects.values()].map(({ lagSteps }) => lagSteps));
  const promptest = [...effects].filter(([, { lagSteps }]) => lagSteps === leastLag);
  return { effects: new Map(promptest), isIdle: differing.length === 0 };
}

/**
 * How to try a key. `tap`: only by tapping. `tap-first`: also by holding, if a tap does nothing. `hold-first`: also by
 * tapping, unless the actor glides or nothing changes. `both`: both ways.
 */
export type PressStyle = "tap" | "tap-first" | "hold-first" | "both";

/** What a key does, by the index of each actor that answers it. */
export async function findKeyEffects(
  context: CheckContext,
  entry: Entry,
  prelude: Prelude,
  key: string,
  style: PressStyle,
) {
  const tryHolding = () => context.memoize(tryKey, entry, prelude, key, true);
  if (style === "hold-first") {
    const { effects: held, isIdle } = await tryHolding();
    // What a held key didn't change at all, a tap won't change either.
    if (isIdle || (held.size > 0 && [...held.values()].every(({ kind }) => kind === "glides"))) return held;
  }
  const { effects: tapped } = await tryKey(context, entry, prelude, key, false);
  const keepsGoing = [...tapped.values()].some(({ kind, pxPerSecond }) => kind === "steers" || pxPerSecond > 0);
  if (keepsGoing || style === "tap" || (style === "tap-first" && tapped.size > 0)) return tapped;
  const glides = [...(await tryHolding()).effects].filter(([index, { kind, direction }]) => {
    const tap = tapped.get(index);
    return !tap || (kind === "glides" && isSameWay(tap.direction, direction));
  });
  return new Map([...tapped, ...glides]);
}
