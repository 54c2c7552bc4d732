import type { CriterionReport } from "../report/report.ts";
import type { Check, Criterion, Rubric } from "../rubric/rubric.ts";
import type { CheckResult } from "./check-result.ts";
import { blockedBy, findUnmet, inRequiredOrder } from "./requirements.ts";
import { type Checked, scoreCriterion } from "./score-criterion.ts";
import { type Totals, total, withChoice } from "./totals.ts";

/** Scores the rubric from the result of each check. The checks of a blocked criterion are not asked for. */
export async function scoreRubric(
  rubric: Rubric,
  resultOf: (check: Check, criterion: Criterion) => Promise<CheckResult>,
): Promise<Totals> {
  const standing = withChoice(rubric);
  const reports = new Map<string, CriterionReport>();
  for (const criterion of inRequiredOrder(standing.categories.flatMap(({ criteria }) => criteria))) {
    const unmet = criterion.requires.flatMap((requirement) => findUnmet(requirement, reports) ?? []);
    if (unmet.length > 0) {
      reports.set(criterion.id, blockedBy(criterion, unmet));
      continue;
    }
    const checked: Checked[] = [];
    for (const check of criterion.checks) checked.push({ check, result: await resultOf(check, criterion) });
    reports.set(criterion.id, scoreCriterion(criterion, checked));
  }
  return total(standing, reports);
}
