import { messageOf, PlaymarkError } from "../package/errors.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { total, withChoice } from "../scoring/totals.ts";
import type { Report } from "./report.ts";

/** The report of work that `error` kept from being graded. Only the submission's own fault rejects it. */
export function ungradedReport(submission: Report["submission"], rubric: Rubric, seed: number, error: unknown): Report {
  const { code, owner } = error instanceof PlaymarkError ? error : ({ code: "internal", owner: "system" } as const);
  const { max } = total(withChoice(rubric), new Map()).score;
  const rejected = owner === "submission";
  return {
    format: 1,
    rubric: { id: rubric.id, version: rubric.version, title: rubric.title },
    submission,
    seed,
    status: rejected ? "rejected" : "error",
    message: messageOf(error),
    fault: { code, owner },
    score: { earned: 0, max, bonus: 0, pending: rejected ? 0 : max },
    categories: [],
    remarks: [],
    replays: [],
  };
}
