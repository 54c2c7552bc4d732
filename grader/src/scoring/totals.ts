import type { CategoryReport, CriterionReport, Report } from "../report/report.ts";
import type { Category, Rubric } from "../rubric/rubric.ts";
import { findUnmet } from "./requirements.ts";
import { toHundredths, toPoints, unmarked } from "./score-criterion.ts";

export type Totals = Pick<Report, "score" | "cap" | "categories">;

const sum = (points: number[]): number => points.reduce((total, each) => total + toHundredths(each), 0);
const countsTowardsMax = ({ kind }: { kind?: string }): boolean => kind !== "bonus" && kind !== "checklist";

/** The rubric as it stands for one student: with the criteria of one bonus choice, or all marked by hand. */
export function withChoice(rubric: Rubric, choiceId?: string): Rubric {
  const byHand = rubric.categories.some(({ choices }) => choices.some(({ id, byHand }) => byHand && id === choiceId));
  if (byHand) {
    return { ...rubric, caps: [], categories: rubric.categories.filter(countsTowardsMax).map(markedByHand) };
  }
  const categories = rubric.categories.map((category) => {
    const chosen = category.choices.find(({ id }) => id === choiceId) ?? category.choices[0];
    return { ...category, criteria: category.criteria.filter(({ choice }) => !choice || choice === chosen?.id) };
  });
  return { ...rubric, categories };
}

function markedByHand(category: Category): Category {
  const { id, title, hundredths, criteria } = category;
  if (criteria.every(({ manual }) => manual)) return category;
  const criterion = { id, title, hundredths, manual: true, checks: [], levels: [], requires: [] };
  return { ...category, bands: [], criteria: [criterion] };
}

function totalCategory(category: Category, reports: ReadonlyMap<string, CriterionReport>): CategoryReport {
  const criteria = category.criteria.map((criterion) => reports.get(criterion.id) ?? unmarked(criterion));
  const full = criteria.filter(({ outcome }) => outcome === "full").length;
  const settled = criteria.every(({ outcome }) => outcome !== "manual");
  const band = settled ? category.bands.find(({ minFull }) => full >= minFull) : undefined;
  let earned = sum(criteria.map((criterion) => criterion.earned));
  if (band && category.clampToBand) earned = Math.min(Math.max(earned, band.minHundredths), band.maxHundredths);
  return {
    id: category.id,
    title: category.title,
    earned: toPoints(Math.min(earned, category.hundredths)),
    max: toPoints(category.hundredths),
    ...(category.kind !== "points" && { kind: category.kind }),
    ...(band && { band: band.descriptor }),
    criteria,
  };
}

/** A milestone that only waits for a person has no verdict yet. */
function giveVerdicts(rubric: Rubric, reports: CategoryReport[]): void {
  const decided = new Set<string>();
  const decide = (id: string): CategoryReport["verdict"] => {
    const report = reports.find((each) => each.id === id);
    if (report?.kind !== "milestone") return "go";
    if (decided.has(id)) return report.verdict;
    decided.add(id);
    const after = rubric.categories.find((each) => each.id === id)?.after ?? [];
    const failedBefore = after.filter((earlier) => decide(earlier) === "no-go");
    const outcomes = report.criteria.map(({ outcome }) => outcome);
    if (failedBefore.length > 0) report.blockedBy = failedBefore;
    if (failedBefore.length > 0 || outcomes.some((outcome) => outcome !== "full" && outcome !== "manual")) {
      report.verdict = "no-go";
    } else if (!outcomes.includes("manual") && after.every((earlier) => decide(earlier) === "go")) {
      report.verdict = "go";
    }
    return report.verdict;
  };
  for (const { id } of reports) decide(id);
}

/** Adds criteria up to categories and a score. `rubric` comes from `withChoice`. */
export function total(rubric: Rubric, reports: ReadonlyMap<string, CriterionReport>): Totals {
  const categories = rubric.categories.map((category) => totalCategory(category, reports));
  giveVerdicts(rubric, categories);
  const counted = categories.filter(countsTowardsMax);
  const earned = sum(counted.map((category) => category.earned));
  const waiting = counted.flatMap(({ criteria }) => criteria).filter(({ outcome }) => outcome === "manual");
  const [cap] = rubric.caps
    .filter(({ unless, hundredths }) => hundredths < earned && findUnmet(unless, reports))
    .sort((a, b) => a.hundredths - b.hundredths);
  return {
    score: {
      earned: toPoints(cap?.hundredths ?? earned),
      max: toPoints(sum(counted.map(({ max }) => max))),
      bonus: toPoints(sum(categories.filter(({ kind }) => kind === "bonus").map((category) => category.earned))),
      pending: toPoints(sum(waiting.map(({ max }) => max))),
    },
    ...(cap && { cap: { points: toPoints(cap.hundredths), reason: cap.reason } }),
    categories,
  };
}
