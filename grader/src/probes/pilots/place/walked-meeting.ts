import { ahead, type Box, contains, distance, grow, type Point, turnBetween } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import type { Pose } from "../../play/turns/move.ts";
import { playInTurns, poseAfterKey } from "../../play/turns/players.ts";
import { possibleFields } from "../../sight/field.ts";
import {
  AFTERMATH_TURNS,
  describeMeeting,
  findReaction,
  type Meet,
  type Meeting,
  type MeetingPair,
  type Offset,
} from "./meeting.ts";
import { findScriptedDraws, hasAllActors } from "./staging.ts";
import { findSteering, type Steering } from "./steering.ts";

const MAX_PLACES = 4000;

/**
 * Counts the entries that cost more than `cost`, in a list sorted by falling cost. It uses a binary search, as the list
 * grows to many thousands where a goal can't be reached.
 */
function countDearer(list: { cost: number }[], cost: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((list[middle]?.cost ?? 0) > cost) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The headings of steps that lead from `start` to a place that passes `isGoal`, through places that pass `isSafe`. */
function findPath(
  start: Pose,
  goal: Point,
  steering: Steering,
  isGoal: (at: Point) => boolean,
  isSafe: (at: Point) => boolean,
) {
  const open = [{ at: start as Point, path: [] as number[], cost: 0 }];
  const seen = new Set<string>();
  for (let tried = 0; tried < MAX_PLACES; tried++) {
    const { at, path } = open.pop() ?? {};
    if (!at || !path) break;
    for (const heading of steering.headings(start.heading)) {
      const next = ahead(at, heading, steering.stride);
      if (isGoal(next)) return [...path, heading];
      const name = `${Math.round(next.x)},${Math.round(next.y)}`;
      if (seen.has(name) || !isSafe(next)) continue;
      seen.add(name);
      const cost = Math.abs(distance(next, goal) - steering.stride) + path.length * 2;
      open.splice(countDearer(open, cost), 0, { at: next, path: [...path, heading], cost });
    }
  }
  return undefined;
}

/** Meetings made by real play: scripted draws hold the other actor in place while the player walks up to it. */
export async function walkMeetings(
  context: CheckContext,
  pair: MeetingPair,
  within: number,
): Promise<Meet | undefined> {
  const { players, player, other } = pair;
  const steering = findSteering(players);
  const draws = await findScriptedDraws(context, other);
  if (!steering || !draws) return undefined;
  const field: Box = grow(possibleFields(context.rubric, players.presses.session.opening)[0], -20);

  const walkTo = (offset: Offset, attempt: number): Promise<Meeting | undefined> =>
    playInTurns(
      context,
      `Walking up to ${other.title} (${offset.apart} px at ${offset.heading}°, try ${attempt})`,
      async (session) => {
        if (!hasAllActors(players, session)) return undefined;
        const target = session.actor(other.index);
        let pose: Pose = session.actor(player.index);
        // Allow 2.5 px of error only away from the `within` limit, so that the player ends on the intended side of it.
        const [least, most] =
          offset.apart < within ? [offset.apart - 2.5, offset.apart] : [offset.apart, offset.apart + 2.5];
        const goal = ahead(target, offset.heading + 180, (least + most) / 2);
        const isGoal = (at: Point) =>
          distance(at, goal) < 7 && distance(at, target) >= least && distance(at, target) <= most;
        const isSafe = (at: Point) => contains(field, at) && distance(at, target) > within + 2;
        const path = contains(field, goal) && isSafe(pose) ? findPath(pose, goal, steering, isGoal, isSafe) : undefined;
        if (!path) return undefined;
        const moves: { key: string; end: Point }[] = [];
        for (const heading of path) {
          for (let arrived = false; !arrived; ) {
            const control = steering.towards(pose.heading, heading);
            arrived = Math.abs(turnBetween(pose.heading, heading)) < 0.5;
            pose = poseAfterKey(pose, control);
            moves.push({ key: control.key, end: pose });
          }
        }
        const keys = [
          ...moves.map(({ key }) => key),
          ...Array.from({ length: AFTERMATH_TURNS }, () => players.rest.key),
        ];
        const turns = await session.playAll(keys.map((key) => ({ key, random: draws.stay })));
        const { at = moves.length, reaction = "none" } = findReaction(pair, turns) ?? {};
        const shown = Math.min(at, moves.length - 1);
        const [turn, move] = [turns[shown], moves[shown]];
        if (!turn || !move || distance(turn.before(other.index), target) > 1) return undefined;
        return describeMeeting(pair, turn, reaction, [move.end, target]);
      },
    );

  return async (offsets) => {
    let meeting: Meeting | undefined;
    for (const offset of offsets) {
      meeting = undefined;
      for (let attempt = 1; attempt <= 12 && !meeting; attempt++) meeting = await walkTo(offset, attempt);
      if (meeting?.reaction !== "none") return meeting;
    }
    return meeting;
  };
}
