import type { Evidence } from "../report/report.ts";

/** What one check found. */
export interface CheckResult {
  /** How much of it held: 1 is a pass, 0 a fail, and anything between a fair attempt. */
  credit: number;
  /** In a beginner's words: what was done, what was seen, and what was expected. */
  message: string;
  evidence?: Evidence;
  /** The credit is a best estimate. The criterion asks for review if the doubt could change its points. */
  review?: boolean;
  /** With `review`: the credit that is beyond doubt, where that is more than 0. */
  sureCredit?: number;
  /** An earlier fault kept this from being seen; `message` names it. The credit is 0. */
  blocked?: boolean;
}

export function pass(message: string, evidence?: Evidence): CheckResult {
  return { credit: 1, message, evidence };
}

export function partly(message: string, evidence?: Evidence, credit = 0.5): CheckResult {
  return { credit, message, evidence };
}

export function fail(message: string, evidence?: Evidence): CheckResult {
  return { credit: 0, message, evidence };
}

export function blocked(message: string, evidence?: Evidence): CheckResult {
  return { credit: 0, message, evidence, blocked: true };
}

export function unsure(estimate: CheckResult): CheckResult {
  return { ...estimate, review: true };
}
