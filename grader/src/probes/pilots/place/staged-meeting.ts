import { ahead, type Point } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { lengthOfMove, type Move, type Pose, poseAfter } from "../../play/turns/move.ts";
import { playInTurns, shiftOf, stagedPose, type TurnKey } from "../../play/turns/players.ts";
import type { Turn, TurnPlan } from "../../play/turns/turn-session.ts";
import { AFTERMATH_TURNS, describeMeeting, findReaction, type Meet, type MeetingPair, type Offset } from "./meeting.ts";
import { hasAllActors, placeInField, stageApart } from "./staging.ts";

/** Each offset is held for two turns, for a game that notices a catch at the start of the next one. */
const HOLD_TURNS = 2;
const MAX_OFFSETS = 8;

/** The pose from which `motion` begins and ends `apart` from the middle, so that it doesn't matter who moves first. */
function onChord(middle: Point, { apart, heading }: Offset, motion: Move): Pose {
  const half = lengthOfMove(motion) / 2;
  const halfway = ahead(middle, heading, Math.sqrt(Math.max(0, apart ** 2 - half ** 2)));
  const drift = half < 0.5 ? 0 : Math.round((Math.atan2(motion.sideways, motion.forward) * 180) / Math.PI);
  // A step too long for the circle ends on it, and starts farther out.
  const start =
    apart < half ? ahead(ahead(middle, heading, apart), heading + 90, -2 * half) : ahead(halfway, heading + 90, -half);
  return { ...start, heading: (heading + 450 - drift) % 360 };
}

/**
 * Meetings made by placing the two actors. Playthroughs of one title have the same seed, so a rehearsal, with the two
 * far apart, tells what the other actor will do in each turn.
 */
export async function stageMeetings(
  context: CheckContext,
  pair: MeetingPair,
  control: TurnKey,
): Promise<Meet | undefined> {
  const { players, player, other } = pair;
  const { key } = players.rest;
  const apart: TurnPlan = { key, stage: stageApart(context, players) };
  const aftermath = [apart, apart, ...Array.from({ length: AFTERMATH_TURNS - 2 }, () => ({ key }))];
  // Off the centre, so that a restart shows as a jump.
  const middle = placeInField(context, players, 0.3, -0.22);

  for (const attempt of [1, 2, 3, 4]) {
    const title = `Bringing ${player.title} and ${other.title} together${attempt > 1 ? ` (try ${attempt})` : ""}`;
    const play = (plans: TurnPlan[]): Promise<Turn[]> =>
      playInTurns(context, title, async (session) =>
        hasAllActors(players, session) ? session.playAll([...plans, ...aftermath]) : [],
      );
    const rehearsal = await play(
      Array.from({ length: MAX_OFFSETS * HOLD_TURNS }, () => ({ ...apart, key: control.key })),
    );
    if (rehearsal.length === 0 || findReaction(pair, rehearsal)) continue;

    return async (offsets) => {
      const held = offsets.flatMap((offset) => Array.from({ length: HOLD_TURNS }, () => offset));
      const moves = held.map((offset, at) => {
        const motion = (rehearsal[at] as Turn).motion(other.index);
        const start = onChord(middle, offset, motion);
        const heading = control.motion.forward < 0 ? offset.heading + 180 : offset.heading;
        const shift = shiftOf(control, heading);
        const from = { x: middle.x - shift.x, y: middle.y - shift.y, heading };
        const plan: TurnPlan = {
          key: control.key,
          stage: [
            [player.index, stagedPose(players, player, from)],
            [other.index, start],
          ],
        };
        return { plan, end: poseAfter(start, motion) };
      });
      const turns = await play(moves.map(({ plan }) => plan));
      const { at = moves.length, reaction = "none" } = findReaction(pair, turns) ?? {};
      const shown = Math.min(at, moves.length - 1);
      const [turn, move] = [turns[shown], moves[shown]];
      return turn && move && describeMeeting(pair, turn, reaction, [middle, move.end]);
    };
  }
  return undefined;
}
