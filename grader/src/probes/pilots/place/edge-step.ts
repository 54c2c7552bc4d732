import type { Side } from "../../../rubric/checks/settings.ts";
import { ahead, type Box, contains, distance, middleOf, type Point, turnBetween } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { readTurnEnding } from "../../events/game-end.ts";
import {
  groupByMotion,
  isSameMotion,
  isStill,
  lengthOfMove,
  type Pose,
  ROUNDING_PX,
  STILL,
} from "../../play/turns/move.ts";
import {
  hasJumped,
  type Players,
  poseAfterKey,
  type Stepper,
  shiftOf,
  stagedPose,
  type TurnKey,
} from "../../play/turns/players.ts";
import { ownMotion } from "../../play/turns/presses.ts";
import type { ActorIndex, Turn, TurnPlan, TurnSession } from "../../play/turns/turn-session.ts";
import { depthOf, OUTWARD } from "../../sight/space.ts";
import { findScriptedDraws, obeyed } from "./staging.ts";
import { findSteering, findStep } from "./steering.ts";

const MAX_STEP_TRIES = 24;

/** How far beyond a side a point is; below 0 inside. */
export const depthBeyond = (field: Box, side: Side, point: Point): number => -depthOf(point, side, field);

/** One step over an edge, or up to it. */
export interface EdgeStep {
  /** `ended` also covers a restart, in which the other actors jump too. */
  reaction: "none" | "moved" | "ended";
  /** Where the step would have taken it. */
  goal: Pose;
  landing: Pose;
  turn: Turn;
}

export interface EdgeAttempt {
  side: Side;
  /** Where the step is to end, beyond the side. */
  depth: number;
  /** Along the side, from -1 to 1. */
  along: number;
  backwards?: boolean;
  random?: number[];
}

/** Makes one attempt in a session. Returns undefined if the actor couldn't be brought to the edge in that session. */
export type TakeEdgeStep = (session: TurnSession, attempt: EdgeAttempt) => Promise<EdgeStep | undefined>;

export interface EdgeProbe {
  players: Players;
  piece: Stepper;
  field: Box;
}

export const othersOf = ({ players, piece }: EdgeProbe): Stepper[] =>
  [...players.pieces.values()].filter((each) => each !== piece);

function isOver(probe: EdgeProbe, turn: Turn): boolean {
  const pieces = [...probe.players.pieces.values()];
  const alone = pieces.every((each) => each === probe.piece || each.reach + each.angles.length === 0);
  const isFrozen = pieces.every(({ index }) => isStill(turn.motion(index))) && !alone;
  const othersJumped = othersOf(probe).some((each) => hasJumped(each, turn));
  return readTurnEnding({ scene: turn.scene, isFrozen, othersJumped }) !== undefined;
}

/** Whether a wandering actor spent the turn on turning. */
function onlyTurned(piece: Stepper, turn: Turn): boolean {
  const angle = Math.abs(turn.motion(piece.index).turn);
  return !piece.controlled && !hasJumped(piece, turn) && piece.angles.some((each) => Math.abs(each - angle) < 0.5);
}

/** Whether a wandering actor has no usual step, so that there is no telling where it will be after a turn. */
const isErratic = ({ controlled, stride, reach }: Stepper): boolean => !controlled && stride === 0 && reach > 0;

/** Plays a staged turn until a wandering actor steps or jumps in it. If it never does, the edge is what stops it. */
async function awaitStep(probe: EdgeProbe, session: TurnSession, plan: TurnPlan): Promise<Turn> {
  const { piece } = probe;
  const turns: Turn[] = [];
  while (turns.length < MAX_STEP_TRIES) {
    const turn = await session.play(plan);
    if (piece.controlled || piece.stride === 0 || isOver(probe, turn) || hasJumped(piece, turn)) return turn;
    if (isSameMotion(turn.motion(piece.index), { ...STILL, forward: piece.stride })) return turn;
    turns.push(turn);
  }
  const unusual = turns.filter((turn) => !onlyTurned(piece, turn));
  return groupByMotion(unusual.length > 0 ? unusual : turns, ownMotion(piece.index))[0]?.[0] as Turn;
}

function readStep(probe: EdgeProbe, turn: Turn, goal: Pose, ignoresHeading: boolean): EdgeStep {
  const landing = turn.after(probe.piece.index);
  const isAtGoal =
    distance(landing, goal) < ROUNDING_PX * 1.5 &&
    (ignoresHeading || Math.abs(turnBetween(goal.heading, landing.heading)) < 1);
  const asPlanned = isErratic(probe.piece) ? !hasJumped(probe.piece, turn) : isAtGoal;
  return { reaction: isOver(probe, turn) ? "ended" : asPlanned ? "none" : "moved", goal, landing, turn };
}

/** Plays one more turn, for a game that tests the edges at the start of the next turn. */
async function lingerAt(
  probe: EdgeProbe,
  session: TurnSession,
  step: EdgeStep,
  stage: TurnPlan["stage"],
): Promise<EdgeStep> {
  const { players, piece } = probe;
  if (step.reaction !== "none" || (piece.controlled && lengthOfMove(players.rest.motion) > ROUNDING_PX)) return step;
  const turn = await session.play({ key: players.rest.key, stage });
  if (isOver(probe, turn)) return { ...step, reaction: "ended" };
  const moved = piece.controlled ? !obeyed(players, turn) : hasJumped(piece, turn);
  return moved ? { ...step, reaction: "moved", landing: turn.after(piece.index), turn } : step;
}

function keyTowards(players: Players, outward: number, backwards: boolean): TurnKey | undefined {
  const along = ({ motion, onScreen }: TurnKey): boolean => {
    const way = ahead({ x: 0, y: 0 }, outward, lengthOfMove(motion));
    return (
      onScreen &&
      lengthOfMove(motion) > ROUNDING_PX &&
      distance(way, { x: motion.forward, y: motion.sideways }) < ROUNDING_PX
    );
  };
  const [wanted, other] = backwards ? ([-1, 1] as const) : ([1, -1] as const);
  return findStep(players, wanted) ?? players.controls.find(along) ?? findStep(players, other);
}

/**
 * Crossings made by placing the actor one step short of the goal. One with no usual step is placed on the goal itself.
 */
export function stagedEdgeSteps(probe: EdgeProbe): TakeEdgeStep {
  const { players, piece, field } = probe;
  const middle = middleOf(field);
  return async (session, { side, depth, along, backwards = false, random }) => {
    const outward = OUTWARD[side];
    const half = -depthBeyond(field, side, middle);
    const halfAlong = -depthBeyond(field, outward % 180 === 0 ? "top" : "right", middle);
    // Room for two steps in any direction, the second for `lingerAt`.
    const room = isErratic(piece) ? piece.reach * 2 : 0;
    const onSide = ahead(middle, outward, half + depth + Math.sign(depth) * room);
    const place = ahead(onSide, outward + 90, along * (halfAlong - room));
    const control = (piece.controlled && keyTowards(players, outward, backwards)) || players.rest;
    const heading =
      piece.controlled && !control.onScreen && control.motion.forward < -ROUNDING_PX ? (outward + 180) % 360 : outward;
    const shift = piece.controlled ? shiftOf(control, heading) : ahead({ x: 0, y: 0 }, heading, piece.stride);
    const from = { x: place.x - shift.x, y: place.y - shift.y, heading };
    const goal = { ...place, heading: heading + (piece.controlled ? control.motion.turn : 0) };
    const away = othersOf(probe).map(({ index }): [ActorIndex, Point] => [
      index,
      ahead(middle, outward + 150, half * 0.6),
    ]);
    const stage: TurnPlan["stage"] = [[piece.index, stagedPose(players, piece, from)], ...away];
    const turn = await awaitStep(probe, session, { key: control.key, stage, random });
    const step = readStep(probe, turn, goal, control.onScreen || (!piece.controlled && piece.stride === 0));
    if (step.reaction === "moved" && isStill(turn.motion(piece.index))) {
      // The actor didn't move: either the edge blocks it or the game is over. Try again from the middle to tell which.
      const again = await awaitStep(probe, session, { key: control.key, stage: [[piece.index, middle]] });
      if (isStill(again.motion(piece.index))) return { ...step, reaction: "ended" };
    }
    // Face a wandering actor along the edge or inwards, so that its step in the extra turn doesn't cross the edge.
    const turnedAway: TurnPlan["stage"] = piece.controlled
      ? []
      : [[piece.index, { heading: (outward + (depth > 0 ? 90 : 180)) % 360 }]];
    return lingerAt(probe, session, step, turnedAway);
  };
}

/**
 * Crossings made by real play: the player by its keys, a wandering actor by scripted draws. They can't aim at a depth.
 */
export async function walkedEdgeSteps(context: CheckContext, probe: EdgeProbe): Promise<TakeEdgeStep | undefined> {
  const { players, piece, field } = probe;
  const steering = piece.controlled ? findSteering(players) : undefined;
  const draws = piece.controlled || piece.stride === 0 ? undefined : await findScriptedDraws(context, piece);
  const keyFor = (side: Side) => (piece.controlled ? keyTowards(players, OUTWARD[side], false) : undefined);
  if (!steering && !draws && !players.controls.some(({ onScreen }) => onScreen && piece.controlled)) return undefined;
  return async (session, { side, depth }) => {
    // Turn the actor to face the side and step on, until the game reacts or the actor is `depth` beyond the side.
    for (let turns = 0; turns < 400; turns++) {
      const pose = session.actor(piece.index);
      const control = steering?.towards(pose.heading, OUTWARD[side]) ?? keyFor(side);
      if (piece.controlled && !control) return undefined;
      const facing = Math.abs(turnBetween(pose.heading, OUTWARD[side])) <= Math.max(45, ...piece.angles) / 2;
      const turn = await session.play({
        key: (control ?? players.rest).key,
        random: facing ? draws?.step : draws?.stay,
      });
      const goal = control
        ? poseAfterKey(pose, control)
        : { ...ahead(pose, pose.heading, facing ? piece.stride : 0), heading: pose.heading };
      const step = readStep(probe, turn, goal, control ? control.onScreen : !facing);
      const beyond = depthBeyond(field, side, goal);
      // Discard the attempt if the game ended before this side, as by a catch, or if the actor crossed another side.
      const astray = beyond < 0 && (step.reaction === "ended" || !contains(field, goal));
      if (step.reaction !== "none") return astray ? undefined : step;
      if (beyond < depth) continue;
      return lingerAt(probe, session, step, []);
    }
    return undefined;
  };
}
