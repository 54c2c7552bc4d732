import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import type { Check } from "../../rubric/rubric.ts";
import { ruleSchema } from "../../rubric/rules/rule.ts";
import type { CheckResult } from "../../scoring/index.ts";
import { graderTrouble } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { checkRule } from "./runners.ts";

// Some checks can be restated as a rule. Their own pilots are faster than the general player, but suit fewer games.

/** The event and the effect of the rule that says the same as a check, if there is one. */
function phrasesFor({ kind, settings }: Check): [event: string, effect: string] | undefined {
  if (kind === "bounces") {
    const { actor, off } = settings as CheckSettings<"bounces">;
    return [`${actor} touches ${off}`, `${actor} bounces`];
  }
  if (kind === "collects") {
    const { actor, touches, item } = settings as CheckSettings<"collects">;
    const effect = item === "vanishes" ? `${touches} vanishes` : `${touches} vanishes or ${touches} jumps`;
    return item === "moves" ? undefined : [`${actor} touches ${touches}`, `${effect} and game goes on`];
  }
  if (kind === "ends") {
    const { actor, touches, reaches, lives, game } = settings as CheckSettings<"ends">;
    const event = reaches ? `${actor} reaches ${reaches}` : `${actor} touches ${touches}`;
    return game || touches === actor ? undefined : [lives > 1 ? `${event} ${lives} times` : event, "game ends"];
  }
  return undefined;
}

async function checkAsRule(context: CheckContext, check: Check): Promise<CheckResult | undefined> {
  const phrases = phrasesFor(check);
  // biome-ignore lint/suspicious/noThenProperty: this is the rubric's own key, and the object is never awaited.
  const rule = phrases && ruleSchema.safeParse({ if: phrases[0], then: phrases[1] }).data;
  const result = rule && (await checkRule(context, rule, [rule]));
  return result && { ...result, parts: undefined, evidence: result.evidence ?? result.parts?.[0]?.evidence };
}

/** No other pilot plays on through several lost lives at a side. */
function needsGeneralPlayer({ kind, settings }: Check): boolean {
  const { reaches, lives } = settings as CheckSettings<"ends">;
  return kind === "ends" && reaches !== undefined && lives > 1;
}

/** Runs a check by its own pilots. Where they can't bring its event about, a sure pass of the general player's counts. */
export async function withGeneralPlayer(
  context: CheckContext,
  check: Check,
  run: () => Promise<CheckResult>,
): Promise<CheckResult> {
  if (needsGeneralPlayer(check))
    return (await checkAsRule(context, check)) ?? graderTrouble("The grader could not play through all the lives.");
  const own = await run();
  const second = own.blocked && own.graderTrouble ? await checkAsRule(context, check) : undefined;
  return second?.credit === 1 && !second.review ? second : own;
}
