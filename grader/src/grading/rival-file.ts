import type { CriterionReport } from "../report/report.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { type Graded, readsSource, withCause } from "./run-rubric.ts";

// Where another file may be the game to grade, that one is played too. The choice matters only where it does better.

/** The criteria for which the game is played. */
function playedCriteria({ categories }: Graded, rubric: Rubric): CriterionReport[] {
  const played = rubric.categories
    .flatMap(({ criteria }) => criteria)
    .filter(({ checks }) => !checks.every(readsSource));
  return categories.flatMap(({ criteria }) => criteria).filter(({ id }) => played.some((each) => each.id === id));
}

export const earnsByPlay = (graded: Graded, rubric: Rubric): boolean =>
  playedCriteria(graded, rubric).some(({ earned }) => earned > 0);

export const lossesByPlay = (graded: Graded, rubric: Rubric): CriterionReport[] =>
  playedCriteria(graded, rubric).filter(({ outcome }) => outcome !== "full" && outcome !== "manual");

/** Asks for review of each loss that the `rival` may not have. With no rival to compare, that is every loss. */
export function doubtLosses(graded: Graded, rival: Graded | undefined, rubric: Rubric, doubt: string): void {
  const rivals = rival && playedCriteria(rival, rubric);
  for (const loss of lossesByPlay(graded, rubric)) {
    const other = rivals?.find(({ id }) => id === loss.id);
    if (other && !other.review && other.earned <= loss.earned) continue;
    loss.review = true;
    for (const finding of loss.findings.filter(({ passed }) => !passed))
      Object.assign(finding, { review: true, message: withCause(finding.message, new Set([doubt])) });
  }
  graded.remarks.push(doubt);
}
