import type { Rubric } from "../../../rubric/rubric.ts";
import type { Point } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { castPieces } from "../cast.ts";
import type { Piece } from "../pieces.ts";
import { actorTitle, findNameOf } from "../roles.ts";
import { surveyPlay } from "../survey.ts";
import {
  groupByMotion,
  isOnTheSpot,
  isStill,
  isStraight,
  lengthOfMove,
  type Move,
  type Pose,
  poseAfter,
  ROUNDING_PX,
} from "./move.ts";
import { anyoneMoved, ownMotion, type Presses, screenMotion, steadyMotion } from "./presses.ts";
import { measureRhythm, turnSetup } from "./rhythm.ts";
import type { ActorIndex, Turn, TurnSession } from "./turn-session.ts";
import { playTurns } from "./turn-session.ts";
import { findPresses } from "./turn-survey.ts";

/** Longer than any step, and shorter than most jumps to another place. */
const LONGEST_STEP = 65;
/**
 * An actor with a fixed step shows at most this many lengths: that step, zero, and one or two that an edge cut short.
 */
const MAX_STEP_LENGTHS = 4;

/** A key that plays a turn, and what it does to the player. */
export interface TurnKey {
  key: string;
  motion: Move;
  /** The motion is across the screen, whichever way the player faces. */
  onScreen: boolean;
}

/** One of the rubric's actors, with what the survey saw of it. */
export interface Stepper {
  title: string;
  index: ActorIndex;
  controlled: boolean;
  /** Its usual step straight ahead; 0 if it has none. */
  stride: number;
  /** The farthest that it goes in an ordinary turn. */
  reach: number;
  /** The sizes of its usual turns, in degrees. */
  angles: number[];
}

export interface Players {
  presses: Presses;
  pieces: Map<string, Stepper>;
  player?: Stepper;
  controls: TurnKey[];
  /** Of the keys on which the others move too, the one with the least effect on the player's place. */
  rest: TurnKey;
}

export function shiftOf({ motion, onScreen }: TurnKey, heading: number): Point {
  return poseAfter({ x: 0, y: 0, heading: onScreen ? 0 : heading }, motion);
}

export function poseAfterKey(pose: Pose, control: TurnKey): Pose {
  const shift = shiftOf(control, pose.heading);
  return { x: pose.x + shift.x, y: pose.y + shift.y, heading: pose.heading + control.motion.turn };
}

/** A pose to stage. A player that is steered across the screen keeps its heading, which its keys may or may not go by. */
export function stagedPose({ controls }: Players, piece: Stepper, pose: Pose): Partial<Pose> {
  return piece.controlled && controls.every(({ onScreen }) => onScreen) ? { x: pose.x, y: pose.y } : pose;
}

export function hasJumped(piece: Stepper, turn: Turn): boolean {
  return lengthOfMove(turn.motion(piece.index)) > piece.reach + ROUNDING_PX * 1.5;
}

function describePiece(context: CheckContext, presses: Presses, name: string, index: ActorIndex): Stepper {
  const motions = presses.turns.map(ownMotion(index));
  const usual = groupByMotion(motions, (motion) => motion).flatMap((group) => (group.length > 1 ? [group[0]] : []));
  const short = motions.filter((motion) => lengthOfMove(motion) < LONGEST_STEP);
  const steps = usual.some((motion) => !isOnTheSpot(motion)) ? usual : short;
  const controlled = name === findNameOf(context.rubric, "controlled");
  const lengths = groupByMotion(short.filter(isStraight), (motion) => motion);
  // An actor with steps of random length may not have shown its longest yet, so its reach gets a margin.
  const erratic = !controlled && lengths.length > MAX_STEP_LENGTHS;
  return {
    title: actorTitle(context.rubric, name),
    index,
    controlled,
    stride: erratic ? 0 : (usual.find((motion) => isStraight(motion) && motion.forward > ROUNDING_PX)?.forward ?? 0),
    reach: erratic
      ? Math.max(...short.filter(isStraight).map(lengthOfMove)) * 1.5
      : Math.max(0, ...steps.map(lengthOfMove)),
    angles: short.map(({ turn }) => Math.abs(turn)).filter((angle) => angle > 0.5),
  };
}

function findControls({ keys, turns }: Presses, index: ActorIndex | undefined): TurnKey[] {
  // A player is steered across the screen unless some key turns it on the spot, or moves it by the way that it faces.
  const goesByHeading =
    index !== undefined &&
    keys.some((key) => {
      const own = turns.filter(({ plan }) => plan.key === key);
      const motion = steadyMotion(own, ownMotion(index), 0.7);
      if (!motion || isStill(motion)) return false;
      return isOnTheSpot(motion) || !steadyMotion(own, screenMotion(index), 0.5);
    });
  return keys.flatMap((key) => {
    const own = turns.filter(({ plan }) => plan.key === key);
    if (own.filter(anyoneMoved).length <= own.length / 2) return [];
    if (index === undefined) return [{ key, motion: { forward: 0, sideways: 0, turn: 0 }, onScreen: false }];
    const facing = goesByHeading ? steadyMotion(own, ownMotion(index), 0.7) : undefined;
    const motion = facing ?? steadyMotion(own, screenMotion(index), 0.7);
    return motion ? [{ key, motion, onScreen: !facing }] : [];
  });
}

/** The survey's presses. A game that runs on by itself is pressed in the same way, in turns of the grader's own making. */
export async function surveyPresses(context: CheckContext): Promise<Presses> {
  const { presses, entry, game } = await surveyPlay(context);
  if (presses) return presses;
  const { rhythm } = await context.memoize(measureRhythm, entry);
  return findPresses(context, turnSetup(entry, rhythm), game.scene);
}

/** Starts a playthrough of the surveyed game, to be played turn by turn. */
export async function playInTurns<T>(
  context: CheckContext,
  title: string,
  use: (session: TurnSession) => Promise<T>,
): Promise<T> {
  return playTurns(context, (await context.memoize(surveyPresses)).session.setup, title, use);
}

export function castOfPresses(rubric: Rubric, { session, pieces }: Presses): Map<string, Piece> {
  return castPieces(rubric, { ready: session.opening, pieces });
}

export async function findPlayers(context: CheckContext): Promise<Players | undefined> {
  const presses = await context.memoize(surveyPresses);
  const cast = [...castOfPresses(context.rubric, presses)];
  const pieces = new Map(cast.map(([name, { index }]) => [name, describePiece(context, presses, name, index)]));
  const player = [...pieces.values()].find(({ controlled }) => controlled);
  const controls = findControls(presses, player?.index);
  const calm = ({ motion }: TurnKey): number => (isStill(motion) ? 0.5 : lengthOfMove(motion));
  const others = [...pieces.values()].filter((piece) => piece !== player);
  const stirring = controls.filter(({ key }) =>
    presses.turns.some((turn) => turn.plan.key === key && others.some(({ index }) => !isStill(turn.motion(index)))),
  );
  const [rest] = (stirring.length > 0 ? stirring : controls).toSorted(
    (a, b) => Math.round(calm(a) * 2) - Math.round(calm(b) * 2),
  );
  return rest && { presses, pieces, player, controls, rest };
}

/** For use once a check has found that turns can be played. */
export async function getPlayers(context: CheckContext): Promise<Players> {
  const players = await context.memoize(findPlayers);
  if (!players) throw new Error("No turn can be played in this game.");
  return players;
}
