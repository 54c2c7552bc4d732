import { distance, isAlive, middleOf, type Point, turnBetween } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { isOnTheSpot, isStraight, type Pose, ROUNDING_PX } from "../../play/turns/move.ts";
import {
  getPlayers,
  hasJumped,
  type Players,
  playInTurns,
  poseAfterKey,
  type Stepper,
  stagedPose,
} from "../../play/turns/players.ts";
import { anyoneMoved } from "../../play/turns/presses.ts";
import type { ActorIndex, Turn, TurnPlan, TurnSession } from "../../play/turns/turn-session.ts";
import { possibleFields } from "../../sight/field.ts";

/** A place in the field, from -1 to 1 along each axis. */
export function placeInField(context: CheckContext, { presses }: Players, across: number, up: number): Point {
  const [field] = possibleFields(context.rubric, presses.session.opening);
  const { x, y } = middleOf(field);
  return { x: x + (across * (field.right - field.left)) / 2, y: y + (up * (field.top - field.bottom)) / 2 };
}

/**
 * Puts the player at the left and the others right of the middle, where a few turns reach no edge and no other actor.
 */
export function stageApart(context: CheckContext, players: Players): [ActorIndex, Partial<Pose>][] {
  // A player that steps on every key needs room ahead of it.
  const facing = players.rest.onScreen || isOnTheSpot(players.rest.motion) ? {} : { heading: 90 };
  return [...players.pieces.values()].map(({ index, controlled }, at) => [
    index,
    controlled
      ? { ...placeInField(context, players, -0.68, 0), ...facing }
      : placeInField(context, players, 0.24, (at - 1) * 0.2),
  ]);
}

/**
 * Keys to press in rotation so that the player stays near its place: all the keys that work, or only the `rest` key if
 * the player can turn and has at most one key that steps.
 */
export function keyCycle({ controls, rest }: Players): string[] {
  const steps = controls.filter(({ motion }) => !isOnTheSpot(motion));
  const turns = controls.filter(({ motion }) => isOnTheSpot(motion));
  return (steps.length > 1 || turns.length === 0 ? [...steps, ...turns] : [rest]).map(({ key }) => key);
}

/** Whether the player did what its key always does. */
export function obeyed({ player, controls }: Players, turn: Turn): boolean {
  const control = controls.find(({ key }) => key === turn.plan.key);
  if (!player || !control) return true;
  const [expected, seen] = [poseAfterKey(turn.before(player.index), control), turn.after(player.index)];
  return (
    distance(expected, seen) < ROUNDING_PX * 1.5 &&
    (control.onScreen || Math.abs(turnBetween(expected.heading, seen.heading)) < 1)
  );
}

/** Whether the game continues from where the grader puts an actor. One that keeps its own coordinates doesn't. */
export const canStage = (context: CheckContext): Promise<boolean> => context.memoize(tryStaging);

async function tryStaging(context: CheckContext): Promise<boolean> {
  const players = await getPlayers(context);
  const keys = keyCycle(players);
  const others = [...players.pieces.values()].filter(({ controlled }) => !controlled);
  const followsOn = (turn: Turn): boolean =>
    obeyed(players, turn) &&
    others.every((piece) => {
      const motion = turn.motion(piece.index);
      const angle = Math.abs(motion.turn);
      // A turn on the spot may be to a fixed heading, and so of any size.
      const knownAngle =
        angle < 0.5 ||
        isOnTheSpot(motion) ||
        piece.angles.length === 0 ||
        piece.angles.some((each) => Math.abs(each - angle) < 0.5);
      return !hasJumped(piece, turn) && (knownAngle || new Set(piece.angles.map(Math.round)).size > 2);
    });
  for (const attempt of [1, 2, 3]) {
    const turns = await playInTurns(context, `Placing the actors (try ${attempt})`, async (session) => {
      if (!hasAllActors(players, session)) return [];
      const stage = stageApart(context, players).map(([index, place]): [ActorIndex, Partial<Pose>] => {
        const now = session.actor(index);
        const y = (place.y ?? 0) + (now.y > (place.y ?? 0) ? -50 : 50);
        const pose = { x: place.x ?? 0, y, heading: place.heading ?? (now.heading + 135) % 360 };
        return [index, index === players.player?.index ? stagedPose(players, players.player, pose) : pose];
      });
      const plan = (at: number): TurnPlan => ({ key: keys[at % keys.length] as string, stage: at === 0 ? stage : [] });
      return session.playAll(Array.from({ length: 6 }, (_, at) => plan(at)));
    });
    if (turns.length > 0 && turns.every((turn) => isAlive(turn.scene) && anyoneMoved(turn) && followsOn(turn)))
      return true;
  }
  return false;
}

/** Whether the playthrough got as far as the survey's did. */
export function hasAllActors({ pieces }: Players, session: TurnSession): boolean {
  return isAlive(session.opening) && [...pieces.values()].every(({ index }) => index < session.opening.actors.length);
}

/** The random draw that makes a wandering actor step, and the one that makes it only turn. */
export interface ScriptedDraws {
  step: number[];
  stay: number[];
}

export function findScriptedDraws(context: CheckContext, piece: Stepper): Promise<ScriptedDraws | undefined> {
  return context.memoize(tryDraws, piece);
}

async function tryDraws(context: CheckContext, piece: Stepper): Promise<ScriptedDraws | undefined> {
  const players = await getPlayers(context);
  if (piece.reach === 0) return { step: [], stay: [] };
  const REPEATS = 6;
  const found: Partial<ScriptedDraws> = {};
  for (const value of [0.01, 0.99, 0.5, 0.02, 0.98, 0.3, 0.7]) {
    const motions = await playInTurns(context, `Scripting the random numbers (${value})`, async (session) => {
      if (!hasAllActors(players, session)) return [];
      const turns = await session.playAll(
        Array.from({ length: REPEATS }, () => ({ key: players.rest.key, random: [value] })),
      );
      return turns
        .filter((turn) => anyoneMoved(turn) && !hasJumped(piece, turn))
        .map((turn) => turn.motion(piece.index));
    });
    if (motions.length < REPEATS - 1) continue;
    if (motions.every(isOnTheSpot)) found.stay ??= [value];
    else if (motions.every((motion) => isStraight(motion) && motion.forward > 0)) found.step ??= [value];
    if (found.step && found.stay) return found as ScriptedDraws;
  }
  return undefined;
}
