import type { Report } from "@playmark/grader";
import { counted, criteriaOf, oneLine } from "@playmark/grader/report";
import type { Comparison } from "./compare.ts";

interface Tally {
  /** The clear marks that the grader also gives. */
  compared: number;
  agreed: number;
  /** The criteria that the grader judged, with a known mark or without. */
  judged: number;
  flagged: number;
}

export interface Calibration extends Tally {
  submissions: number;
  /** `agreed / compared` and `flagged / judged`, or null where there are none. */
  agreement: number | null;
  reviewRate: number | null;
  /** The known marks that are unclear, or of a criterion that a person marks. */
  skipped: number;
  criteria: ({ id: string } & Tally)[];
  disagreements: Omit<Comparison, "agrees">[];
  /** Our own failures, which count neither way. */
  errors: { submission: string; message: string }[];
}

export interface Calibrated {
  submission: string;
  report: Report;
  comparisons: Comparison[];
}

export function calibrationOf(results: Calibrated[]): Calibration {
  const comparisons = results.flatMap((result) => result.comparisons);
  const judged = results.flatMap(({ report }) => criteriaOf(report)).filter(({ outcome }) => outcome !== "manual");
  const tally = (id?: string): Tally => {
    const marks = comparisons.filter(
      ({ criterion, agrees }) => agrees !== undefined && criterion === (id ?? criterion),
    );
    const criteria = judged.filter((each) => each.id === (id ?? each.id));
    return {
      compared: marks.length,
      agreed: marks.filter(({ agrees }) => agrees).length,
      judged: criteria.length,
      flagged: criteria.filter(({ review }) => review).length,
    };
  };
  const all = tally();
  const ids = new Set([...judged.map(({ id }) => id), ...comparisons.map(({ criterion }) => criterion)]);
  return {
    submissions: results.length,
    agreement: all.compared > 0 ? all.agreed / all.compared : null,
    reviewRate: all.judged > 0 ? all.flagged / all.judged : null,
    ...all,
    skipped: comparisons.length - all.compared,
    criteria: [...ids].map((id) => ({ id, ...tally(id) })),
    disagreements: comparisons.filter(({ agrees }) => agrees === false).map(({ agrees: _agrees, ...rest }) => rest),
    errors: results.flatMap(({ submission, report }) =>
      report.status === "error" ? [{ submission, message: report.message ?? "" }] : [],
    ),
  };
}

function share(part: number, whole: number): string {
  return whole === 0 ? "-" : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

export function calibrationText(calibration: Calibration): string {
  const { submissions, agreed, compared, flagged, judged, skipped, criteria, disagreements, errors } = calibration;
  const width = Math.max("criterion".length, ...criteria.map(({ id }) => id.length));
  const row = (id: string, agreement: string, review: string) =>
    `${id.padEnd(width)}  ${agreement.padEnd(22)}  ${review}`;
  const unflagged = disagreements.filter(({ review }) => !review).length;
  const lines = [
    counted(submissions, "submission"),
    `Agreement: ${share(agreed, compared)}${skipped > 0 ? `, with ${skipped} unclear or manual left out` : ""}`,
    `Review rate: ${share(flagged, judged)}`,
    "",
    row("criterion", "agreement", "review rate"),
    ...criteria.map((each) => row(each.id, share(each.agreed, each.compared), share(each.flagged, each.judged))),
    "",
    `${counted(disagreements.length, "disagreement")}${disagreements.length > 0 ? `, ${unflagged} not flagged` : ""}`,
    ...disagreements.flatMap(({ submission, criterion, expected, outcome, earned, review, findings }) => {
      const got = typeof expected === "number" ? `${earned} (${outcome})` : outcome;
      return [
        `- ${submission}, ${criterion}: expected ${expected}, got ${got}, ${review ? "flagged for review" : "not flagged"}`,
        ...findings.map((message) => `    · ${message}`),
      ];
    }),
    ...errors.map(({ submission, message }) => `- ${submission} was not graded: ${message}`),
  ];
  return `${lines.map(oneLine).join("\n")}\n`;
}
