import type { CriterionReport, Report } from "@playmark/grader";
import { criteriaOf, notableFindings, type Outcome, totalOf } from "@playmark/grader/report";
import type { KnownMark, Part } from "./known-marks.ts";

export interface Comparison {
  submission: string;
  /** The id of a criterion or category, or `total`. */
  criterion: string;
  expected: KnownMark["expected"];
  outcome: Outcome;
  earned: number;
  /** Undefined where the known mark is unclear, or where a person and not the grader marks it. */
  agrees: boolean | undefined;
  /** Whether the grader asked for a review. */
  review: boolean;
  findings: string[];
}

interface Seen {
  outcome: Outcome;
  earned: number;
  criteria: CriterionReport[];
}

function summed(criteria: CriterionReport[], earned: number, isFull: boolean): Seen {
  if (criteria.some(({ outcome }) => outcome === "manual")) return { outcome: "manual", earned, criteria };
  return { outcome: isFull ? "full" : earned > 0 ? "partial" : "none", earned, criteria };
}

function seenOf({ kind, id }: Part, report: Report): Seen {
  if (report.status === "rejected") return { outcome: "none", earned: 0, criteria: [] };
  const all = criteriaOf(report);
  const allFull = (criteria: CriterionReport[]) => criteria.every(({ outcome }) => outcome === "full");
  if (kind === "total") {
    const { earned, max } = report.score;
    const scored = report.categories.filter((each) => each.kind !== "checklist").flatMap(({ criteria }) => criteria);
    return summed(scored, totalOf(report), max > 0 ? earned >= max : allFull(scored));
  }
  const category = report.categories.find((each) => kind === "category" && each.id === id);
  if (category) {
    const { criteria, earned, max, verdict } = category;
    return summed(criteria, earned, verdict ? verdict === "go" : max > 0 ? earned >= max : allFull(criteria));
  }
  const criterion = all.find((each) => each.id === id);
  // One of a bonus's other choices is not in the report.
  return {
    outcome: criterion?.outcome ?? "manual",
    earned: criterion?.earned ?? 0,
    criteria: criterion ? [criterion] : [],
  };
}

function agreement(expected: KnownMark["expected"], { outcome, earned }: Seen): boolean | undefined {
  if (expected === "unclear" || outcome === "manual") return undefined;
  if (typeof expected === "number") return Math.round(expected * 100) === Math.round(earned * 100);
  if (expected === "not-full") return outcome !== "full";
  return expected === (outcome === "blocked" ? "none" : outcome);
}

export function compare(submission: string, report: Report, marks: KnownMark[]): Comparison[] {
  return marks.map(({ part, expected }) => {
    const seen = seenOf(part, report);
    const faults = seen.criteria.flatMap(notableFindings);
    // Where the grader found no fault, what it saw instead explains the difference.
    const findings =
      faults.length > 0 || part.kind !== "criterion" ? faults : seen.criteria.flatMap((each) => each.findings);
    return {
      submission,
      criterion: part.id,
      expected,
      outcome: seen.outcome,
      earned: seen.earned,
      agrees: agreement(expected, seen),
      review: seen.criteria.some(({ review }) => review),
      findings: report.status === "rejected" ? [report.message ?? ""] : findings.map(({ message }) => message),
    };
  });
}
