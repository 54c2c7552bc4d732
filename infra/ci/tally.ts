export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

/** What we read of the output of Vitest's `json` reporter. */
export interface VitestResults {
  testResults: { status: string; assertionResults: { status: string }[] }[];
}

/** A file that fails with no failed test, as when it can't be loaded, counts as one failure; so does such a run. */
export function tallyTests({ testResults }: VitestResults, runFailed: boolean): Tally {
  const tally = { passed: 0, failed: 0, skipped: 0 };
  for (const { status, assertionResults } of testResults) {
    const count = (wanted: string) => assertionResults.filter((test) => test.status === wanted).length;
    tally.passed += count("passed");
    tally.failed += Math.max(count("failed"), status === "failed" ? 1 : 0);
    tally.skipped += assertionResults.length - count("passed") - count("failed");
  }
  return { ...tally, failed: Math.max(tally.failed, runFailed ? 1 : 0) };
}

export function tallyLine({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
}
