import type { Evidence } from "../../report/report.ts";
import type { Phrase } from "../../rubric/rules/phrases.ts";
import type { CheckContext } from "../check-context.ts";
import type { Happening } from "../events/happening.ts";
import type { Cast } from "../events/named-things.ts";
import { placeAt } from "../events/recording.ts";

/** What a rule is judged with. */
export interface Stage {
  context: CheckContext;
  cast: Cast;
  /** Judge by the recordings that every rubric has, and play no more. It is how castings are first compared. */
  atAGlance?: boolean;
  /** The rule is a guess for a draft, and is given less play than a rubric's. */
  isGuess?: boolean;
  /** Told when play is broken off to keep the game within its CPU limit. */
  onShort?: () => void;
}

/** What became of one part of a rule. */
export interface Verdict {
  /** From 0 to 1. */
  credit: number;
  /** What was done and seen, for the student. */
  message: string;
  evidence?: Evidence;
  /** The credit is a best estimate. */
  unsure?: boolean;
  /** Set where nothing could be judged: the events that weren't brought about, or the effects that weren't in sight. */
  unseen?: Phrase[];
}

const MOST_MARKS = 4;

/** A moment of a replay, with a box around each thing that took part. */
export function evidenceOf({ recording, things }: Pick<Happening, "recording" | "things">, at: number): Evidence {
  const marks = things
    .slice(0, MOST_MARKS)
    .map((thing) => ({ form: "box" as const, role: "seen" as const, label: "", box: placeAt(thing, at).box }));
  return recording.game.moment(recording.scene(at), marks);
}
