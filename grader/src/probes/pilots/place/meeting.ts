import type { Evidence } from "../../../report/report.ts";
import { describeEnd, distance, isAlive, type Point } from "../../../scene/index.ts";
import { findQuestion } from "../../play/answers.ts";
import { isSameMotion, isStill, motionBetween } from "../../play/turns/move.ts";
import { hasJumped, type Players, type Stepper } from "../../play/turns/players.ts";
import type { Turn } from "../../play/turns/turn-session.ts";
import { formerSelf } from "../../sight/moved.ts";
import { obeyed } from "./staging.ts";

/** Where to bring the other actor, seen from the player. */
export interface Offset {
  apart: number;
  heading: number;
}

/** What a game did when two actors came close. */
export interface Meeting {
  /** `half-ended`: the other actor stops for good, but the player still answers the keys. */
  reaction: "none" | "ended" | "half-ended" | "restarted";
  apart: number;
  player: Point;
  other: Point;
  /** How the program ended, if not cleanly. */
  trouble?: string;
  evidence: Evidence;
}

/** Brings the two to each offset in turn. Returns the first meeting that the game reacts to, or else the last. */
export type Meet = (offsets: Offset[]) => Promise<Meeting | undefined>;

export interface MeetingPair {
  players: Players;
  player: Stepper;
  other: Stepper;
}

/** How many turns after a meeting show whether the game goes on. */
export const AFTERMATH_TURNS = 4;

const wording = (turn: Turn): string | undefined => findQuestion(turn.scene)?.prompt.replace(/[\d.]+/g, "");

function isIdle({ players, other }: MeetingPair, turn: Turn): boolean {
  const everRests = players.presses.turns.some((each) => isStill(each.motion(other.index)));
  return !everRests && isStill(turn.motion(other.index));
}

function isOrdinary(pair: MeetingPair, turn: Turn): boolean {
  return isAlive(turn.scene) && obeyed(pair.players, turn) && !hasJumped(pair.other, turn);
}

/** Whether the key still moved some actor as it moves the player. After a restart, the player may be a new actor. */
function playsOn(pair: MeetingPair, turn: Turn): boolean {
  const { motion, onScreen } = pair.players.rest;
  if (!isAlive(turn.scene)) return false;
  if (onScreen || isStill(motion)) return isOrdinary(pair, turn) && !isIdle(pair, turn);
  return turn.scene.actors.some((actor) => {
    const was = actor.visible ? formerSelf(actor, turn.sceneBefore, turn.scene) : undefined;
    return was !== undefined && isSameMotion(motionBetween(was, actor), motion);
  });
}

/** The index of the turn that the game reacted to, and how it reacted. The last few `turns` are the aftermath. */
export function findReaction(
  pair: MeetingPair,
  turns: Turn[],
): { at: number; reaction: Meeting["reaction"] } | undefined {
  // An actor may idle now and then. Only one that never moves again has stopped.
  const stopsAt = turns.findLastIndex((turn) => !isIdle(pair, turn)) + 1;
  const stopped = turns.length - stopsAt >= AFTERMATH_TURNS - 1;
  const odd = turns.findIndex((turn, at) => !isOrdinary(pair, turn) || (stopped && at === stopsAt));
  const turn = turns[odd];
  if (!turn) return undefined;
  const jumped = hasJumped(pair.other, turn) || hasJumped(pair.player, turn);
  const usualPrompts = new Set(pair.players.presses.turns.map(wording));
  const asked = turns
    .slice(Math.max(0, odd - 1))
    .findIndex((each) => wording(each) !== undefined && !usualPrompts.has(wording(each)));
  // Unless the program ended or an actor jumped in the odd turn, the cause is in the turn before it. The same holds if
  // that earlier turn ended with a new question.
  const at = isAlive(turn.scene) && (!jumped || asked === 0) ? Math.max(0, odd - 1) : odd;
  const aftermath = turns.slice(-2);
  if (asked !== -1 || !aftermath.some((each) => playsOn(pair, each))) return { at, reaction: "ended" };
  const halted = turns.slice(odd).every((each) => isStill(each.motion(pair.other.index)) && obeyed(pair.players, each));
  return { at, reaction: halted ? "half-ended" : "restarted" };
}

/** The meeting in one turn. Where a restart has moved the two, `planned` tells where they were. */
export function describeMeeting(
  pair: MeetingPair,
  turn: Turn,
  reaction: Meeting["reaction"],
  planned: [Point, Point],
): Meeting {
  const [player, other] = reaction === "none" ? [turn.after(pair.player.index), turn.after(pair.other.index)] : planned;
  const { state } = turn.scene.program;
  const trouble = state === "crashed" || state === "stopped" ? describeEnd(turn.scene) : undefined;
  return { reaction, apart: distance(player, other), player, other, trouble, evidence: turn.evidence() };
}
