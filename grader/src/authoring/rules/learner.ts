import { findHappenings } from "../../probes/events/find-happenings.ts";
import { endOf } from "../../probes/events/named-things.ts";
import { judge } from "../../probes/rules/judge.ts";
import { recordingsFor } from "../../probes/rules/recordings.ts";
import type { Stage } from "../../probes/rules/stage.ts";
import { ruleSchema } from "../../rubric/rules/rule.ts";
import type { DraftRule, Topic } from "../observation.ts";

/** Where a rule goes in a draft. */
export interface Heading {
  topic: Topic;
  /** The title of its criterion. */
  criterion: string;
  /** The actor that it is listed under, if any. */
  about?: string;
}

export interface Lesson extends Heading {
  rule: DraftRule;
}

/** `unseen` is for an event that the player couldn't bring about. */
export type Answer = "holds" | "fails" | "unseen";

export function ifThen(event: string, effect: string, within?: number): DraftRule {
  // biome-ignore lint/suspicious/noThenProperty: this is the rubric's own key, and the object is never awaited.
  return { if: event, then: effect, ...(within !== undefined && { within }) };
}

/** Tries guessed rules on a solution, with the judge that grades students, and keeps those that hold. */
export class Learner {
  readonly lessons: Lesson[] = [];
  /** Sentences on what was seen or tried, and that no rule tells. */
  readonly unexplained: string[] = [];

  constructor(
    private readonly stage: Stage,
    /** Tells what is being tried. */
    readonly announce: (heading: Heading) => void,
  ) {}

  /** Whether a rule says what ends the game. */
  get knowsEnding(): boolean {
    return this.lessons.some(({ rule }) => rule.then === "game ends");
  }

  async ask(rule: DraftRule): Promise<Answer> {
    const verdicts = await judge({ ...this.stage, isGuess: true }, ruleSchema.parse(rule));
    if (verdicts.some(({ unseen }) => unseen)) return "unseen";
    return verdicts.every(({ credit, unsure }) => credit === 1 && !unsure) ? "holds" : "fails";
  }

  /** Brings an event about up to `most` times, and tells how often it had happened when the game ended, if it did. */
  async countUntilEnd(phrase: string, most: number): Promise<number | undefined> {
    const rule = ruleSchema.parse(ifThen(`${phrase} ${most} times`, "game ends"));
    const [event] = rule.form === "if-then" ? rule.events : [];
    if (!event) return undefined;
    for await (const recording of recordingsFor({ ...this.stage, isGuess: true }, event)) {
      const count = findHappenings(event, recording, this.stage.cast).length;
      if (endOf(recording, this.stage.cast)) return count;
      if (count >= most) break;
    }
    return undefined;
  }

  /** Keeps the first of the guesses that holds, and says whether one did. */
  async learn(heading: Heading, ...guesses: DraftRule[]): Promise<boolean> {
    this.announce(heading);
    for (const rule of guesses) {
      if ((await this.ask(rule)) !== "holds") continue;
      this.lessons.push({ ...heading, rule });
      return true;
    }
    return false;
  }
}
