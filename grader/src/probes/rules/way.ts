import type { RuleEvent } from "../../rubric/rules/phrases.ts";
import type { Happening } from "../events/happening.ts";
import type { Recording } from "../events/recording.ts";

/** A recording, and the times that an event happened in it. */
export interface Take {
  recording: Recording;
  happenings: Happening[];
}

/** One way to bring an event about. If any one way has the effect, the rule holds. */
export interface Way {
  /** The event as this way makes it, with the one key that it presses. */
  event: RuleEvent;
  takes: AsyncIterator<Take>;
  /** It is a fixed list of trials, of which all are needed. */
  isFixed?: boolean;
  isOnBoard?: boolean;
  /** It is tried only after the others. */
  isUnlikely?: boolean;
}

export interface WayOptions {
  /** The event counts only once this one has happened. */
  after?: RuleEvent;
  /** The grader may place things to bring the event about. A rule that forbids an effect needs real play instead. */
  mayStage?: boolean;
  /** How long the effect may take. */
  withinSeconds?: number;
  /** The number of other events that would do as well, and that share the search's budget. */
  alternatives?: number;
  /** The effect may come only after the event has happened several times in one game. */
  mayAddUp?: boolean;
  /** A number that must rise before the effect can show. */
  toRaise?: string;
}
