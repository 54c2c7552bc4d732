import type { CheckResult } from "../../../scoring/check-result.ts";

/** Thrown to end a check early with a result. Anything else that a script throws is the rubric's error. */
export class Verdict {
  constructor(readonly result: CheckResult) {}
}

/** Ends the check with this result, from any depth: `conclude(blocked("The game never started."))`. */
export function conclude(result: CheckResult): never {
  throw new Verdict(result);
}
