import { ahead, figure, type Point, turnBetween } from "../../../scene/index.ts";

export interface Pose extends Point {
  heading: number;
}

/** What an actor did in one turn, relative to its own heading: pixels ahead, pixels to its left, and degrees left. */
export interface Move {
  forward: number;
  sideways: number;
  turn: number;
}

/** A game that rounds its coordinates to whole pixels is still right. */
export const ROUNDING_PX = 1;

export function motionBetween(before: Pose, after: Pose): Move {
  const { x: cos, y: sin } = ahead({ x: 0, y: 0 }, before.heading, 1);
  const [dx, dy] = [after.x - before.x, after.y - before.y];
  return {
    forward: dx * cos + dy * sin,
    sideways: dy * cos - dx * sin,
    turn: turnBetween(before.heading, after.heading),
  };
}

/** The same as seen on the screen: `forward` is to the right and `sideways` is up. Turning is left out. */
export function shiftBetween(before: Point, after: Point): Move {
  return { forward: after.x - before.x, sideways: after.y - before.y, turn: 0 };
}

export function poseAfter(pose: Pose, { forward, sideways, turn }: Move): Pose {
  return { ...ahead(ahead(pose, pose.heading, forward), pose.heading + 90, sideways), heading: pose.heading + turn };
}

export function lengthOfMove({ forward, sideways }: Move): number {
  return Math.hypot(forward, sideways);
}

export function isSameMotion(a: Move, b: Move): boolean {
  return (
    Math.hypot(a.forward - b.forward, a.sideways - b.sideways) < ROUNDING_PX &&
    Math.abs(turnBetween(a.turn, b.turn)) < 0.5
  );
}

export const STILL: Move = { forward: 0, sideways: 0, turn: 0 };
export const isStill = (motion: Move): boolean => isSameMotion(motion, STILL);
export const isStraight = ({ sideways, turn }: Move): boolean =>
  Math.abs(sideways) < ROUNDING_PX && Math.abs(turn) < 0.5;
export const isOnTheSpot = (motion: Move): boolean => lengthOfMove(motion) < ROUNDING_PX;

/** Samples sorted into groups of the same motion, the largest first. */
export function groupByMotion<T>(samples: T[], motionOf: (sample: T) => Move): [T, ...T[]][] {
  const groups: { motion: Move; members: [T, ...T[]] }[] = [];
  for (const sample of samples) {
    const motion = motionOf(sample);
    const group = groups.find((each) => isSameMotion(each.motion, motion));
    if (group) group.members.push(sample);
    else groups.push({ motion, members: [sample] });
  }
  return groups.map(({ members }) => members).sort((a, b) => b.length - a.length);
}

/** `moved 30 px forward`, `turned 90° left and moved 20 px`. */
export function describeMotion(motion: Move): string {
  if (isStill(motion)) return "did nothing";
  const moved = `moved ${figure(lengthOfMove(motion))} px`;
  if (isStraight(motion)) return `${moved} ${motion.forward > 0 ? "forward" : "back"}`;
  if (Math.abs(motion.turn) < 0.5) return `${moved} sideways`;
  const turned = `turned ${figure(Math.abs(motion.turn))}° ${motion.turn > 0 ? "left" : "right"}`;
  return isOnTheSpot(motion) ? turned : `${turned} and ${moved}`;
}
