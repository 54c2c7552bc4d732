import type { Side } from "../../rubric/checks/settings.ts";
import { blocked, type CheckResult, fail, partly, pass, unsure } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { type Occurrence, show, wasTaken } from "../events/occurrence.ts";
import { bringTogether, reachSide } from "../pilots/bring-about.ts";
import { castPieces } from "../play/cast.ts";
import type { Part } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { explainAbsence } from "./absence.ts";
import { withParts } from "./with-pieces.ts";
import { lower } from "./wording.ts";

/** A fault that shows once in so many times, and never in another playthrough, is taken for chance. */
const TIMES_FOR_A_FLUKE = 10;

export interface ObservedEvent {
  occurrences: [Occurrence, ...Occurrence[]];
  /** `When the player touches the food` */
  when: string;
  part: Part;
  other: Part;
  survey: Survey;
}

const isTaken = ({ other, after, ending }: Occurrence): boolean => !ending && !!other && wasTaken(other, after, 0);

/** Brings an event about, and has `judge` look at what came of it. */
export function withEvent(
  context: CheckContext,
  { actor, touches, reaches }: { actor: string; touches?: string; reaches?: Side },
  judge: (happening: ObservedEvent) => CheckResult | Promise<CheckResult>,
): Promise<CheckResult> {
  return withParts(context, [actor, touches ?? actor], async ([part, other], survey, proven) => {
    const outcome = await (reaches
      ? reachSide(context, survey, part, reaches)
      : bringTogether(context, survey, part, other));
    const object = reaches ? `the ${reaches} edge` : touches === actor ? "its own body" : lower(other.title);
    const [first, ...rest] = outcome.occurrences;
    if (first) {
      // An ornament stays where it is when it is touched.
      if (other.role === "still" && outcome.occurrences.every(isTaken)) proven.add(other);
      const when = `When ${lower(part.title)} ${reaches ? "reaches" : "touches"} ${object}`;
      return judge({ occurrences: [first, ...rest], when, part, other, survey });
    }
    // A body grows by eating another actor. If all the other actors are missing, report that as the cause.
    const others = Object.keys(context.rubric.actors).filter((name) => name !== actor);
    const isAlone = touches === actor && others.length > 0 && castPieces(context.rubric, survey).size === 1;
    if (isAlone) return explainAbsence(context, survey, others[0] as string);
    const { message = "", evidence, isOurs } = outcome.obstacle ?? {};
    const result = blocked(`${part.title} could not be brought to ${object}. ${message}`.trim(), evidence);
    return isOurs ? unsure(result) : result;
  });
}

/** Passes where `findFault` finds none in any occurrence. A fault in only some is half right, and a lone one is in doubt. */
export function judgeEach(
  { occurrences, when }: Pick<ObservedEvent, "when"> & { occurrences: Occurrence[] },
  right: string,
  findFault: (occurrence: Occurrence) => string | undefined,
): CheckResult {
  const wrong = occurrences.filter(findFault);
  const [first] = wrong;
  if (!first) return pass(`${when}, ${right}.`, occurrences[0] && show(occurrences[0]));
  const message = `${when}, ${findFault(first)}`;
  if (wrong.every(({ isStaged }) => isStaged)) return unsure(fail(message, show(first)));
  if (wrong.length === occurrences.length) return fail(message, show(first));
  const often = `${message} That happened ${wrong.length} of ${occurrences.length} times.`;
  const isFluke = wrong.length === 1 && occurrences.filter(({ game }) => game !== first.game).length >= 4;
  if (isFluke && occurrences.length >= TIMES_FOR_A_FLUKE)
    return pass(`${when}, ${right}.`, show(occurrences.find((each) => each !== first) ?? first));
  if (wrong.length === 1 && occurrences.length >= 4) return unsure(pass(often, show(first)));
  return unsure(partly(often, show(first)));
}
