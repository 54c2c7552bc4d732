export * from "./check-result.ts";
export { applyMarks, type Marking, type StaffMark } from "./marks.ts";
export { scoreRubric } from "./score-rubric.ts";
export { total, withChoice } from "./totals.ts";
