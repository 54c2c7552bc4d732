import { actorsIn, isBareInput, type RuleEffect, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { valuesOf } from "../events/counts.ts";
import { findHappenings, nthOf } from "../events/find-happenings.ts";
import { addsUp, type Happening } from "../events/happening.ts";
import { isMover } from "../events/motion.ts";
import type { Cast } from "../events/named-things.ts";
import type { Recording } from "../events/recording.ts";
import type { Prelude } from "../pilots/search/attempts.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { search } from "../pilots/search/search.ts";
import { hasBoard } from "../play/roles.ts";
import type { Stage } from "./stage.ts";

// What must happen before a rule's event, for its effect to count or to show.

/** The first attempt in which an event clearly happened, and when it did. */
export async function findFirst(stage: Stage, event: RuleEvent, prelude?: Prelude): Promise<Prelude | undefined> {
  const { context, cast, onShort } = stage;
  for await (const made of search(context, await measureInputs(context), cast, event, { prelude, onShort })) {
    const found = findHappenings(event, made.recording, cast).filter(({ at }) => at > (prelude?.at ?? -1));
    const [first] = event.times ? nthOf(event, found) : found.filter(addsUp);
    if (first) return { attempt: made, at: first.at };
  }
  return undefined;
}

/** Play that brings an event about, if it can go on from there. A long wait is recorded too coarsely for that. */
export async function findPrelude(stage: Stage, event: RuleEvent): Promise<Prelude | undefined> {
  const isCast = actorsIn(event).every((name) => stage.cast.roles.has(name));
  const found = isCast && !isBareInput(event) ? await findFirst(stage, event) : undefined;
  const { setup } = await measureInputs(stage.context);
  const goesOn = found && (found.attempt.endAt ?? Number.POSITIVE_INFINITY) > found.at + 1;
  return goesOn && found.attempt.setup.tempo.sceneMs === setup.tempo.sceneMs ? found : undefined;
}

/** Those of an event's happenings that come after another event or, where that is a number's value, while it lasts. */
export function keepAfter(happenings: Happening[], after: RuleEvent, recording: Recording, cast: Cast): Happening[] {
  const since = nthOf(after, findHappenings(after, recording, cast))[0]?.at ?? recording.last;
  const counter = after.form === "N is AMOUNT" ? cast.numbers.get(after.number) : undefined;
  const stillHolds = (at: number) =>
    !counter || ("amount" in after && valuesOf(recording, counter)[at] === after.amount);
  return happenings.filter(({ from }) => from > since && stillHolds(from - 1));
}

/**
 * The number that an effect is to put back to where it starts, or to lower although it starts at 0, below which many
 * games won't go. It must rise first, or the effect can't show.
 */
export async function findNumberToRaise({ context, cast }: Stage, parts: RuleEffect[][]): Promise<string | undefined> {
  if (hasBoard(context.rubric)) return undefined;
  const { idle } = await measureInputs(context);
  const startOf = (number: string) => {
    const counter = cast.numbers.get(number);
    return counter && valuesOf(idle, counter).find((value) => value !== undefined);
  };
  return parts.flatMap((part) =>
    part.flatMap((effect) => {
      if (effect.form === "N is AMOUNT") return startOf(effect.number) === effect.amount ? effect.number : [];
      const mustFall = part.length === 1 && "number" in effect && effect.form.startsWith("N falls");
      return mustFall && startOf(effect.number) === 0 ? effect.number : [];
    }),
  )[0];
}

/**
 * An input can't be seen to act on things that only come later, as enemies do. This is the event to wait for before it,
 * if its effects are about such things.
 */
export async function findArrivalToAwait(
  { context, cast }: Stage,
  effects: RuleEffect[],
): Promise<RuleEvent | undefined> {
  const { idle, setup } = await measureInputs(context);
  const names = effects.flatMap((effect) =>
    "actor" in effect && !effect.form.startsWith("A appears") ? effect.actor : [],
  );
  for (const actor of names) {
    const role = cast.roles.get(actor);
    const [first] = role && role.player === undefined ? idle.thingsOf(role) : [];
    if (first && first.first > (setup.firstPressAt ?? 2))
      return { form: isMover(first) ? "A moves" : "A appears", actor };
  }
  return undefined;
}
