import type { Rubric } from "../../../rubric/rubric.ts";
import { contains, distance, grow, headingTowards, isAlive } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { possibleFields } from "../../sight/field.ts";
import { isSameKind } from "../../sight/kinds.ts";
import { movedActors } from "../../sight/moved.ts";
import { findPlayerPiece } from "../cast.ts";
import type { KeyEffect } from "../key-effect.ts";
import type { Piece } from "../pieces.ts";
import { groupByMotion, isOnTheSpot, isSameMotion, isStill, type Move, poseAfter, shiftBetween } from "./move.ts";
import type { TurnSetup } from "./rhythm.ts";
import type { ActorIndex, Turn, TurnSession } from "./turn-session.ts";
import { playTurns } from "./turn-session.ts";

/** A catch or an edge spoils about one playthrough in seven, so a right game gets a clean one among these. */
const ATTEMPTS = 8;
/** Playthroughs that ran into a limit, or in which nothing moved at all. */
const MAX_HOPELESS_ATTEMPTS = 3;
const ROUNDS = 4;
const EDGE_ZONE = 40;
const STEADY_SHARE = 0.85;
const SINGLE_STEP = {
  pxPerSecond: 0,
  uneven: false,
  polled: false,
  lagSteps: 0,
  framesPerStep: 1,
  lagFrames: 1,
  busyFrames: 0,
  changesWords: false,
};

/** Each key pressed several times, in real play. */
export interface Presses {
  keys: string[];
  /** The playthrough that got furthest. */
  session: TurnSession;
  /** Turns from the first in which anything moved to the last. */
  turns: Turn[];
  /** Whether `turns` are of one playthrough in which each key always did the same. */
  tidy: boolean;
  pieces: Piece[];
}

export const anyoneMoved = (turn: Turn): boolean => movedActors(turn.sceneBefore, turn.scene).length > 0;
export const ownMotion = (index: ActorIndex) => (turn: Turn) => turn.motion(index);
export const screenMotion = (index: ActorIndex) => (turn: Turn) => shiftBetween(turn.before(index), turn.after(index));

/** What a key does, if it does the same in at least `share` of its turns. */
export function steadyMotion(turns: Turn[], motionOf: (turn: Turn) => Move, share = STEADY_SHARE): Move | undefined {
  const [usual] = groupByMotion(turns, motionOf);
  return usual && usual.length >= turns.length * share ? motionOf(usual[0]) : undefined;
}

function steadyMotions(
  turns: Turn[],
  index: ActorIndex,
  share: number,
  frames = [ownMotion, screenMotion],
): Move[] | undefined {
  const byKey = [...new Set(turns.map(({ plan }) => plan.key))].map((key) =>
    turns.filter(({ plan }) => plan.key === key),
  );
  for (const motionOf of frames.map((frame) => frame(index))) {
    const motions = byKey.map((same) => steadyMotion(same, motionOf, share));
    if (motions.every((motion) => motion !== undefined)) return motions;
  }
  return undefined;
}

/** What each key does to an actor that answers them all in the same way each time. */
function keyEffectsOf(turns: Turn[], index: ActorIndex): KeyEffect[] {
  return [...new Set(turns.map(({ plan }) => plan.key))].flatMap((key) => {
    const presses = turns.filter(({ plan }) => plan.key === key);
    const motionOf = steadyMotion(presses, ownMotion(index)) ? ownMotion(index) : screenMotion(index);
    const [usual] = groupByMotion(presses, motionOf)[0] ?? [];
    if (!usual || isStill(motionOf(usual))) return [];
    const [motion, from, to] = [motionOf(usual), usual.before(index), usual.after(index)];
    return {
      ...SINGLE_STEP,
      key,
      kind: isOnTheSpot(motion) ? "turns" : "steps",
      direction: headingTowards(from, to),
      facing: from.heading,
      px: distance(from, to),
      degrees: motion.turn,
      evidence: usual.evidence(),
    };
  });
}

/** An actor is controlled if each key always does the same to it, and not every key the same. */
function piecesIn({ opening }: TurnSession, turns: Turn[], share: number): Piece[] {
  // Beside real turtles, paint is scenery or a turtle's stamp. A stamp has no heading and no middle to measure a turn by.
  const hasTurtles = opening.actors.some(({ paintedKind }) => paintedKind === undefined);
  const visible = opening.actors.filter((actor) => actor.visible && !(hasTurtles && actor.paintedKind !== undefined));
  return visible.map((actor) => {
    const index = opening.actors.indexOf(actor);
    const motions = steadyMotions(turns, index, share);
    const isControlled = motions?.some((motion) => !isSameMotion(motion, motions[0] as Move));
    return {
      index,
      actor,
      start: { ...actor, direction: actor.heading },
      role: !motions ? "free" : isControlled ? "controlled" : "still",
      keys: isControlled ? keyEffectsOf(turns, index) : [],
      count: visible.filter((other) => isSameKind(actor, other)).length,
    };
  });
}

/** Leaves out the turns in which an edge, as it seems, kept the player from the key's usual step. */
function withoutEdgeTurns(rubric: Rubric, session: TurnSession, turns: Turn[], index: ActorIndex): Turn[] {
  const fields = possibleFields(rubric, session.opening).map((field) => grow(field, -EDGE_ZONE));
  return turns.filter((turn) => {
    const moved = turns.filter((each) => each.plan.key === turn.plan.key && !isStill(screenMotion(index)(each)));
    const [usual] = groupByMotion(moved, screenMotion(index))[0] ?? [];
    if (!usual || isSameMotion(screenMotion(index)(turn), screenMotion(index)(usual))) return true;
    const goal = poseAfter({ ...turn.before(index), heading: 0 }, screenMotion(index)(usual));
    return fields.every((field) => contains(field, goal));
  });
}

export async function pressKeys(context: CheckContext, setup: TurnSetup, keys: string[]): Promise<Presses> {
  // One key comes twice in each round, so that the others are tried at several headings.
  const plans = Array.from({ length: ROUNDS }, (_, round) => [...keys, keys[round % keys.length] as string])
    .flat()
    .map((key) => ({ key }));
  const attempts: { session: TurnSession; turns: Turn[] }[] = [];
  // Replay until each key always does the same to the player in one playthrough. Failing that, pool the turns of all.
  while (attempts.length < ATTEMPTS) {
    const title = `Pressing ${keys.join(", ")}${attempts.length > 0 ? ` (try ${attempts.length + 1})` : ""}`;
    const { session, all } = await playTurns(context, setup, title, async (session) => ({
      session,
      all: await session.playAll(plans),
    }));
    const turns = all.slice(Math.max(0, all.findIndex(anyoneMoved)));
    attempts.push({ session, turns: turns.slice(0, turns.findLastIndex(anyoneMoved) + 1) });
    const player = findPlayerPiece(context.rubric, {
      ready: session.opening,
      pieces: piecesIn(session, turns, 1),
    })?.index;
    const steady = player === undefined ? undefined : steadyMotions(turns, player, 1);
    const clear = player === undefined || steady ? turns : withoutEdgeTurns(context.rubric, session, turns, player);
    const motions = steady ?? (player === undefined ? undefined : steadyMotions(clear, player, 1, [screenMotion]));
    if (isAlive(session.game.scene) && motions?.some((motion) => !isStill(motion))) {
      return { keys, session, turns: clear, tidy: true, pieces: piecesIn(session, clear, 1) };
    }
    const hopeless = attempts.filter(
      (each) => each.session.game.scene.program.state === "stopped" || each.turns.length === 0,
    );
    if (hopeless.length >= MAX_HOPELESS_ATTEMPTS) break;
  }
  const { session } = attempts.reduce((best, next) => (next.turns.length > best.turns.length ? next : best));
  const alike = attempts.filter((attempt) => attempt.session.opening.actors.length >= session.opening.actors.length);
  const turns = alike.flatMap((attempt) => attempt.turns);
  return { keys, session, turns, tidy: false, pieces: piecesIn(session, turns, STEADY_SHARE) };
}
