import { grade } from "../grading/grade.ts";
import type { GradeOptions } from "../grading/with-submission.ts";
import type { SubmissionSource } from "../intake/submission.ts";
import { PlaymarkError } from "../package/index.ts";
import type { Finding } from "../report/report.ts";
import { criteriaOf } from "../report/standing.ts";
import { loadRubric, type Rubric } from "../rubric/index.ts";

export function loadDocument(document: object): Promise<Rubric> {
  return loadRubric({ name: "draft.json", bytes: Buffer.from(JSON.stringify(document)) });
}

/** Grades a solution with a rubric's document, and gives a finding for each of its checks, in their order. */
export async function tryChecks(source: SubmissionSource, document: object, options: GradeOptions): Promise<Finding[]> {
  const report = await grade(source, await loadDocument(document), options);
  if (report.fault) throw new PlaymarkError(report.fault.owner, report.fault.code, report.message ?? "");
  return criteriaOf(report).flatMap(({ findings }) => findings);
}

export const holds = (finding: Finding | undefined): boolean => Boolean(finding?.passed && !finding.review);
