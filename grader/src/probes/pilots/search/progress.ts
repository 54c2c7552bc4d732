import type { RuleEvent } from "../../../rubric/rules/phrases.ts";
import { valuesOf } from "../../events/counts.ts";
import type { Cast } from "../../events/named-things.ts";
import type { Recording } from "../../events/recording.ts";
import type { Counter } from "../../sight/counters.ts";

/** Whether a counter came nearer to a value than it began. */
function nears(counter: Counter, wanted: number, recording: Recording): boolean {
  const gaps = valuesOf(recording, counter).flatMap((value) => (value === undefined ? [] : Math.abs(value - wanted)));
  return gaps.some((gap) => gap < (gaps[0] as number));
}

/** Whether play moved a number towards the event's value, or towards 0 for the game's end, while waiting didn't. */
export function bringsNearer(event: RuleEvent, recording: Recording, idle: Recording, { numbers }: Cast): boolean {
  const isByPlay = (counter: Counter | undefined, wanted: number): boolean =>
    counter !== undefined && nears(counter, wanted, recording) && !nears(counter, wanted, idle);
  if (event.form === "N is AMOUNT") return isByPlay(numbers.get(event.number), event.amount);
  return event.form === "game ends" && [...numbers.values()].some((counter) => isByPlay(counter, 0));
}
