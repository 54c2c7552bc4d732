import { z } from "zod";
import { PhraseError, parseEffects, parseEventParts, parseEvents } from "./parse-phrases.ts";
import { isInput, type RuleEffect, type RuleEvent } from "./phrases.ts";

/** `{ if, then }`, or `{ if, never }`. One of the `events` having the effects is enough. */
export interface IfRule {
  form: "if-then" | "if-never";
  /** One of these must have happened first. */
  after?: RuleEvent[];
  events: RuleEvent[];
  /** Each part earns its share, and any one of a part's effects will do. */
  parts: RuleEffect[][];
  withinSeconds?: number;
}

export type Rule = IfRule | { form: "always"; parts: RuleEffect[][] } | { form: "never"; parts: RuleEvent[][] };

const phrases = z.string().max(500);
const phraseList = z.union([phrases, z.array(phrases).min(1).max(20)]);

const writtenRule = z.strictObject({
  if: phrases.optional().describe("The event, which the grader brings about. Join several by `or` where one will do."),
  // biome-ignore lint/suspicious/noThenProperty: this is the rubric's own key, and the object is never awaited.
  then: phraseList.optional().describe("The effects that follow each time, as a list or joined by `and` and `or`."),
  never: phraseList.optional().describe("With `if`, effects that must not follow. Alone, an event that is prevented."),
  always: phraseList.optional().describe("Effects that go on through ordinary play."),
  after: phrases.optional().describe("With `if`: an event that must have happened first."),
  within: z
    .number()
    .positive()
    .max(180)
    .optional()
    .describe("How soon, in seconds of game time. By default 1, or one turn."),
});

export type WrittenRule = z.input<typeof writtenRule>;

const FORMS = "Write `{ if, then }`, `{ if, never }`, `{ always }` or `{ never }`.";

function findFormProblem(written: WrittenRule): string | undefined {
  const [key, secondKey] = (["then", "never", "always"] as const).filter((name) => written[name] !== undefined);
  if (key === undefined) return `this rule doesn't say what should happen. ${FORMS}`;
  if (secondKey) return `"${key}" and "${secondKey}" each need a rule of their own.`;
  if (written.if !== undefined) return key === "always" ? `"always" takes no "if". ${FORMS}` : undefined;
  const needsIf = (["then", "after", "within"] as const).find((name) => written[name] !== undefined);
  return needsIf && `"${needsIf}" needs "if". ${FORMS}`;
}

function parsePreventable(text: string): RuleEvent[][] {
  const parts = parseEventParts(text);
  if (!parts.flat().some(isInput)) return parts;
  throw new PhraseError("a game can't prevent the player's input. Write `{ if: INPUT, never: EFFECT }`.");
}

function readRule(written: WrittenRule, context: z.RefinementCtx): Rule {
  const refuse = (path: PropertyKey[], message: string): void => {
    context.addIssue({ code: "custom", path, message, params: { worded: true } });
  };
  function read<T>(key: Exclude<keyof WrittenRule, "within">, parse: (text: string) => T[]): T[] {
    const value = written[key] ?? [];
    return [value].flat().flatMap((text, index) => {
      try {
        return parse(text);
      } catch (error) {
        if (!(error instanceof PhraseError)) throw error;
        refuse(Array.isArray(value) ? [key, index] : [key], error.message);
        return [];
      }
    });
  }

  const problem = findFormProblem(written);
  if (problem) {
    refuse([], problem);
    return z.NEVER;
  }
  if (written.always !== undefined) return { form: "always", parts: read("always", parseEffects) };
  if (written.if === undefined) return { form: "never", parts: read("never", parsePreventable) };
  const key = written.then === undefined ? "never" : "then";
  return {
    form: `if-${key}`,
    ...(written.after !== undefined && { after: read("after", parseEvents) }),
    events: read("if", parseEvents),
    parts: read(key, parseEffects),
    ...(written.within !== undefined && { withinSeconds: written.within }),
  };
}

/** Reads a rule as a rubric writes it. */
export const ruleSchema = writtenRule.transform(readRule);

export const ruleChecks = {
  rule: ruleSchema
    .describe(
      "An event and what follows from it, in the [phrases of rules](rule-phrases.md). " +
        "The grader works out how to bring the event about.",
    )
    .meta({
      examples: [
        // biome-ignore lint/suspicious/noThenProperty: this is the rubric's own key.
        { if: "player touches enemy", then: "enemy vanishes or game ends" },
        { always: "enemy moves" },
        { never: "player leaves" },
      ],
    }),
};

/** Every phrase of a rule, with the key that it stands under. */
export function phrasesOf(rule: Rule): { key: keyof WrittenRule; phrase: RuleEvent | RuleEffect }[] {
  const under = (key: keyof WrittenRule, list: (RuleEvent | RuleEffect)[]) => list.map((phrase) => ({ key, phrase }));
  if (rule.form === "always" || rule.form === "never") return under(rule.form, rule.parts.flat());
  return [
    ...under("after", rule.after ?? []),
    ...under("if", rule.events),
    ...under(rule.form === "if-then" ? "then" : "never", rule.parts.flat()),
  ];
}
