import { areaOf, distance } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { RIDING_PX } from "../../events/launches.ts";
import { type Displacement, dot, gapOf, isMover, movesOf, norm, STILL, UNIT, velocityAt } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import { minus } from "../../sight/space.ts";
import type { Pressable, Setup } from "./controller.ts";
import { type Control, type ControlTrial, pressesOf, readEffect, TREMBLE_PX } from "./controls.ts";
import { recordPointing, recordPresses } from "./trials.ts";
import { findDiverted, findLevelTwin, twinOf } from "./twins.ts";

// Finds out from the trials which things the player steers, and with which inputs.

/** A thing that answers input. */
export interface Player {
  controls: Control[];
  /** The axes on which it follows the pointer. */
  follows: { x: boolean; y: boolean };
  /** It moves with no input. */
  drifts: boolean;
}

const MOST_PLAYERS = 4;
/** Of its first moves with no input, a chaser makes this share within about 25 degrees of the way to its quarry. */
const CHASE = { moves: 30, leastMoves: 5, share: 0.8, cosine: 0.9 };
/** A thing that an input steers shows that within this time. */
const ANSWER_SECONDS = 0.5;

interface Candidate extends Player {
  /** As it shows in the idle recording. */
  thing: Thing;
  /** The inputs that it responded to: buttons, and the string "pointer". */
  answered: Set<unknown>;
}

/** Whether the player keeps moving when no button is held. */
export function goesByItself({ drifts, controls }: Player): boolean {
  return drifts || controls.some(({ does }) => does === "throw" || does === "steer");
}

/** Whether inputs take it one way and the opposite way. */
function isSteerable({ controls, follows }: Player): boolean {
  const ways = controls.flatMap((control) => ("by" in control ? control.by : []));
  return follows.x || follows.y || ways.some((way) => ways.some((other) => dot(way, other) < 0));
}

/** If some other thing can be steered, one that an input only launches or resets is a served ball, not a player. */
function isServed(candidate: Candidate, all: Candidate[]): boolean {
  return goesByItself(candidate) && !isSteerable(candidate) && all.some(isSteerable);
}

/** Whether a thing lies on another and is steered just as that is, as a shot may be until a key of its own sends it off. */
function ridesOn(rider: Candidate, carrier: Candidate): boolean {
  const steering = carrier.controls.filter((control) => "by" in control);
  const isShared = ({ button, by }: (typeof steering)[number]) =>
    rider.controls.some((own) => own.button === button && "by" in own && dot(own.by, by) > 0);
  const sharesPointer = carrier.follows.x === rider.follows.x && carrier.follows.y === rider.follows.y;
  const isOn = gapOf(placeAt(rider.thing, 0).box, placeAt(carrier.thing, 0).box) <= RIDING_PX;
  return isOn && !rider.drifts && isSteerable(carrier) && sharesPointer && steering.every(isShared);
}

/**
 * A thing isn't a player if an input only launches it, or if it moves with a larger one, as a ball on a paddle does.
 */
function isPlayer(candidate: Candidate, all: Candidate[]): boolean {
  const { controls, follows, drifts, answered, thing } = candidate;
  const moving = (each: Candidate) =>
    new Set([
      ...each.controls.filter(({ does }) => does !== "steer").map(({ button }) => button),
      ...(each.follows.x || each.follows.y ? ["pointer"] : []),
    ]);
  const isLaunched =
    !drifts &&
    moving(candidate).size === 0 &&
    new Set(controls.map((control) => ("by" in control ? `${Math.sign(control.by.x)} ${Math.sign(control.by.y)}` : "")))
      .size < 2;
  const ownInputs = [...(moving(candidate).size > 0 ? moving(candidate) : answered)];
  const carriers = all.filter(
    (other) =>
      other !== candidate &&
      (ownInputs.every((input) => other.answered.has(input)) || ridesOn(candidate, other)) &&
      rank(other, all) > rank(candidate, all),
  );
  const answers = controls.length > 0 || follows.x || follows.y;
  return answers && !isLaunched && !isServed(candidate, all) && carriers.length === 0 && thing.last > 2;
}

/** Of things that respond to the same inputs, the player is the largest or, in a tie, the first one found. */
function rank(candidate: Candidate, all: Candidate[]): number {
  const area = areaOf(candidate.thing.actor.extent);
  return (candidate.answered.size > 0 ? area : 0) - all.indexOf(candidate) / 1000;
}

/** A thing that heads for another with no input answers that one's inputs too, but nobody steers it. */
function chases({ thing, answered }: Candidate, quarry: Candidate): boolean {
  const moves = movesOf(thing).slice(0, CHASE.moves);
  const headsForIt = (move: Displacement) => {
    const way = minus(placeAt(quarry.thing, move.at), placeAt(thing, move.at - 1));
    return dot(move, way) > norm(move) * norm(way) * CHASE.cosine;
  };
  const sharesInputs = quarry.thing !== thing && [...answered].every((input) => quarry.answered.has(input));
  return (
    sharesInputs && moves.length >= CHASE.leastMoves && moves.filter(headsForIt).length >= moves.length * CHASE.share
  );
}

/** Whether a thing still moves by itself after `at`. A player that drops into the game and lands by then doesn't. */
function driftsAfter(thing: Thing, at: number): boolean {
  return thing.places.some((place) => place.at > at && distance(place, placeAt(thing, at)) > TREMBLE_PX);
}

export async function findPlayers(
  context: CheckContext,
  setup: Setup,
  idle: Recording,
  trials: ControlTrial[],
): Promise<Candidate[]> {
  const candidates = new Map<number, Candidate>();
  const candidateFor = (thing: Thing, at: number): Candidate => {
    const twin = idle.shown[at]?.find(({ actor }) => actor.id === thing.actor.id) ?? thing;
    const known = candidates.get(twin.actor.id) ?? {
      thing: twin,
      controls: [],
      follows: { x: false, y: false },
      drifts: isMover(twin) && driftsAfter(twin, setup.firstPressAt ?? 0),
      answered: new Set(),
    };
    candidates.set(twin.actor.id, known);
    return known;
  };
  const scene = idle.scene(idle.last);
  for (const axis of scene.controls.pointer ? (["x", "y"] as const) : []) {
    const recording = await context.memoize(recordPointing, setup, axis === "x" ? UNIT.right : UNIT.up);
    const [first] = recording.inputs;
    // Compare from the first real move too. The initial move to the middle has no effect on a thing that is already
    // there, or that follows only the pointer's relative motion.
    // What is already apart from its twin by then may only have been disturbed by the player.
    const divertedAt = (at: number) =>
      findDiverted(recording, idle, at, recording.last).filter((thing) => at === 0 || findLevelTwin(thing, idle, at));
    const diverted = first ? [0, first.at].flatMap(divertedAt) : [];
    for (const thing of new Set(diverted)) {
      const gain = placeAt(thing, recording.last)[axis] - placeAt(thing, first?.at ?? 0)[axis];
      // Don't compare a thing that rests at the pointer with its idle twin, which may be chasing the unmoved pointer.
      const isLed = velocityAt(thing, first?.at ?? 0) === STILL && !findLevelTwin(thing, idle, first?.at ?? 0);
      const twin = isLed ? undefined : twinOf(thing, idle, 0);
      const anyway = twin ? placeAt(twin, recording.last)[axis] - placeAt(twin, first?.at ?? 0)[axis] : 0;
      if (gain <= 5 || Math.abs(gain - anyway) <= 5) continue;
      candidateFor(thing, 0).follows[axis] = true;
      candidateFor(thing, 0).answered.add("pointer");
    }
  }
  for (const trial of trials) {
    const [first, second] = pressesOf(trial);
    if (!first) continue;
    const soon = Math.max(first.until + 3, trial.recording.later(first.at, ANSWER_SECONDS));
    const diverted = findDiverted(trial.recording, idle, first.at, Math.min(soon, second?.at ?? soon));
    // An input that sets everything going, or stops it, steers nothing.
    for (const thing of diverted.length > 12 ? [] : diverted) {
      const candidate = candidateFor(thing, first.at);
      const isPointed = "click" in trial.button && (candidate.follows.x || candidate.follows.y);
      const effect = isPointed ? undefined : readEffect(trial, thing, idle);
      if (!effect) continue;
      candidate.controls.push({ ...effect, button: trial.button });
      candidate.answered.add(trial.button);
    }
  }
  const answering = [...candidates.values()];
  const all = answering.filter((candidate) => !answering.some((other) => chases(candidate, other)));
  return all
    .filter((candidate) => isPlayer(candidate, all))
    .sort((a, b) => b.answered.size - a.answered.size)
    .slice(0, MOST_PLAYERS);
}

/**
 * A moving player ignores the key for its current direction, and often the opposite key. So the keys that did nothing
 * are tried again after a turn.
 */
export async function retryAfterTurn(
  context: CheckContext,
  setup: Setup,
  player: Candidate,
  buttons: Pressable[],
): Promise<void> {
  const turn = player.controls.find(({ does }) => does === "steer");
  if (!turn || !player.drifts) return;
  for (const button of buttons.filter((each) => !player.answered.has(each))) {
    const recording = await context.memoize(recordPresses, setup, button, turn.button, undefined);
    const [press, next] = pressesOf({ button, recording });
    const thing = twinOf(player.thing, recording, 0);
    if (!press || !thing || !("by" in turn)) continue;
    const by = velocityAt(thing, next?.at ?? recording.last);
    if (by === STILL || Math.abs(dot(by, turn.by)) > norm(by) * norm(turn.by) * 0.5) continue;
    player.controls.push({ does: "steer", by, button });
    player.answered.add(button);
  }
}
