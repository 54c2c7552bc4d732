import { actorsIn } from "../../rubric/rules/phrases.ts";
import { phrasesOf, type Rule } from "../../rubric/rules/rule.ts";
import type { CheckContext } from "../check-context.ts";
import { counterKeyOf } from "../events/counts.ts";
import { roleOf, rolesKeyOf } from "../events/named-things.ts";
import { judgeAlways } from "./judge-always.ts";
import { judgeIf } from "./judge-if.ts";
import { judgeNever } from "./judge-never.ts";
import type { Stage, Verdict } from "./stage.ts";

const RAN_SHORT = "The game takes so much CPU time that the grader played less than it usually does.";

/** The actors and numbers that a rule names. */
export function namesIn(rule: Rule): string[] {
  return [
    ...new Set(phrasesOf(rule).flatMap(({ phrase }) => ("number" in phrase ? [phrase.number] : actorsIn(phrase)))),
  ];
}

async function judgeAnew(given: Stage, rule: Rule): Promise<Verdict[]> {
  let ranShort = false;
  const stage: Stage = {
    ...given,
    onShort: () => {
      ranShort = true;
    },
  };
  const verdicts: Verdict[] = [];
  if (rule.form === "always") for (const part of rule.parts) verdicts.push(await judgeAlways(stage, part));
  else if (rule.form === "never") for (const part of rule.parts) verdicts.push(await judgeNever(stage, part));
  else verdicts.push(...(await judgeIf(stage, rule)));
  // More play might have shown the effect that was missing, or the one that is forbidden.
  const isOpen = ({ credit }: Verdict) => ranShort && (credit < 1 || rule.form === "never" || rule.form === "if-never");
  return verdicts.map((verdict) =>
    isOpen(verdict) ? { ...verdict, unsure: true, message: `${verdict.message} ${RAN_SHORT}` } : verdict,
  );
}

const newLedger = async (_: CheckContext) => new Map<string, Verdict[]>();

/** A verdict for each part of a rule, under one casting. It depends on no other rule. */
export async function judge(stage: Stage, rule: Rule): Promise<Verdict[]> {
  const { context, cast, atAGlance } = stage;
  const ledger = await context.memoize(newLedger);
  const parts = namesIn(rule).map((name) => {
    const counter = cast.numbers.get(name);
    return counter ? counterKeyOf(counter) : roleOf(cast, name).key;
  });
  const key = JSON.stringify([rule, parts, rolesKeyOf(cast), atAGlance]);
  const verdicts = ledger.get(key) ?? (await judgeAnew(stage, rule));
  ledger.set(key, verdicts);
  return verdicts;
}
