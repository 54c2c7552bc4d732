import { unknownName } from "../../rubric/form/problem.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import { parseEvents } from "../../rubric/rules/parse-phrases.ts";
import { actorsIn, type Phrase, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { phrasesOf, type Rule, ruleSchema } from "../../rubric/rules/rule.ts";
import { phraseProblems } from "../../rubric/rules/rule-problems.ts";
import type { Actor } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { valuesOf } from "../events/counts.ts";
import { nthOf } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { roleOf } from "../events/named-things.ts";
import type { Thing } from "../events/recording.ts";
import type { Game } from "../game.ts";
import { findCasting } from "../rules/casting.ts";
import { waysTo } from "../rules/ways.ts";

// What scripts get of rules: the same things, events and player. What is wrong with a phrase throws, in the script.

export interface ScriptOccurrence {
  game: Game;
  /** The indexes of its scenes in the playthrough, and the actors that took part. */
  summary: { before: number; at: number; after: number; actors: Record<string, Actor | undefined> };
  /** The actors, or the number, that a name stands for in the scene with that index. */
  lookUp(name: string, index: number): Actor[] | number | undefined;
}

function refuseUnknownNames(phrases: Phrase[], rubric: Rubric): void {
  const [problem] = phrases.flatMap((phrase) => [...phraseProblems(phrase, rubric)]);
  if (problem) throw new Error(problem);
}

export function readEvents(text: string, rubric: Rubric): RuleEvent[] {
  const events = parseEvents(text);
  refuseUnknownNames(events, rubric);
  return events;
}

export function readRule(written: unknown, rubric: Rubric): Rule {
  const parsed = ruleSchema.safeParse(written);
  if (!parsed.success) throw new Error(parsed.error.issues[0]?.message);
  refuseUnknownNames(
    phrasesOf(parsed.data).map(({ phrase }) => phrase),
    rubric,
  );
  return parsed.data;
}

/** The `nth` clear case of any of the events, counted from 0. Play goes no further than it must, and is never repeated. */
async function findNth(
  context: CheckContext,
  events: RuleEvent[],
  nth: number,
): Promise<[RuleEvent, Happening] | undefined> {
  const { cast } = await findCasting(context);
  let left = nth;
  for (const event of events) {
    for (const { takes } of await waysTo({ context, cast }, event)) {
      for (let next = await takes.next(); !next.done; next = await takes.next()) {
        const clear = nthOf(event, next.value.happenings).filter(
          ({ at, doubtful, recording }) => !doubtful && at >= recording.freshFrom,
        );
        if (left < clear.length) return [event, clear[left] as Happening];
        left -= clear.length;
      }
    }
  }
  return undefined;
}

export async function findOccurrence(
  context: CheckContext,
  text: string,
  nth: number,
): Promise<ScriptOccurrence | undefined> {
  const { actors, numbers } = context.rubric;
  const found = await findNth(context, readEvents(text, context.rubric), nth);
  if (!found) return undefined;
  const [event, { recording, from, at, until, things }] = found;
  const { cast } = await findCasting(context);
  const actorAt = (thing: Thing | undefined, moment: number) => {
    const actor = recording.scene(moment).actors.find(({ id }) => id === thing?.actor.id);
    return actor && { ...actor, parts: undefined };
  };
  const takingPart = actorsIn(event).map((name) => [
    name,
    actorAt(
      things.find((thing) => roleOf(cast, name).includes(thing, recording)),
      from - 1,
    ),
  ]);
  const indexOf = (moment: number) => recording.scene(moment).index;
  return {
    game: recording.game,
    summary: {
      before: indexOf(from - 1),
      at: indexOf(at),
      after: indexOf(until ?? recording.later(at, 1)),
      actors: Object.fromEntries(takingPart),
    },
    lookUp(name, index) {
      const moment = Math.max(0, index - indexOf(0));
      const counter = cast.numbers.get(name);
      if (Object.hasOwn(numbers, name)) return counter && valuesOf(recording, counter)[moment];
      if (!Object.hasOwn(actors, name))
        throw new Error(unknownName("actor or number", name, Object.keys({ ...actors, ...numbers })));
      return recording.shownOf(roleOf(cast, name), moment).flatMap((thing) => actorAt(thing, moment) ?? []);
    },
  };
}
