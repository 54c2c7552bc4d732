import type { CriterionReport, Report } from "../report/report.ts";
import type { Criterion, Rubric } from "../rubric/rubric.ts";
import { outcomeOf, toHundredths, toPoints, unmarked } from "./score-criterion.ts";
import { total, withChoice } from "./totals.ts";

/** Points, or an outcome. A criterion that is worth no points is full with `"full"` or any number above 0. */
export type StaffMark = number | "full" | "none";

export interface Marking {
  /** By criterion id. Where the choice is marked by hand, a category is one criterion with the category's id. */
  marks: Record<string, StaffMark>;
  /** The id of one of the bonus's choices. */
  choice?: string;
}

function marked(criterion: Criterion, report: CriterionReport, mark: StaffMark): CriterionReport {
  const asked = typeof mark === "number" ? toHundredths(mark) : mark === "full" ? criterion.hundredths : 0;
  const hundredths = Math.max(0, Math.min(asked, criterion.hundredths));
  const outcome = outcomeOf(criterion, hundredths, mark === "full" || asked > 0);
  const level = criterion.hundredths > 0 ? criterion.levels.find((each) => each.hundredths === hundredths) : undefined;
  const { descriptor: _descriptor, blockedBy: _blockedBy, ...rest } = report;
  return {
    ...rest,
    earned: toPoints(hundredths),
    review: false,
    outcome,
    marked: true,
    ...(level?.descriptor !== undefined && { descriptor: level.descriptor }),
  };
}

/** The report with a person's marks laid over it, and every total worked out again. The report itself is untouched. */
export function applyMarks(report: Report, rubric: Rubric, { marks, choice }: Marking): Report {
  const standing = withChoice(rubric, choice);
  const criteria = standing.categories.flatMap((category) => category.criteria);
  const isMarked = ({ id }: Criterion): boolean => Object.hasOwn(marks, id);
  if (report.status !== "graded" && !criteria.some(isMarked)) return report;
  const graded = new Map(report.categories.flatMap((category) => category.criteria.map((each) => [each.id, each])));
  const reports = new Map<string, CriterionReport>();
  for (const criterion of criteria) {
    const found = graded.get(criterion.id);
    const base = found && (!criterion.manual || found.outcome === "manual") ? found : unmarked(criterion);
    reports.set(criterion.id, isMarked(criterion) ? marked(criterion, base, marks[criterion.id] as StaffMark) : base);
  }
  const { cap: _cap, ...rest } = report;
  return { ...rest, ...total(standing, reports) };
}
