import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import type { Report } from "@playmark/grader/report";
import type { Installation } from "./installation.ts";

const POLL_MS = 200;
const STALLED_MS = 180_000;

export async function countOpen({ db }: Installation): Promise<number> {
  const counted = db.selectFrom("gradings").select(({ fn }) => fn.countAll<number>().as("open"));
  return (await counted.where("state", "in", ["queued", "running"]).executeTakeFirstOrThrow()).open;
}

/** Waits until nothing is queued or running. It gives up when nothing has moved for minutes. */
export async function untilGraded(installation: Installation): Promise<void> {
  let last = { open: -1, at: 0 };
  for (let open = await countOpen(installation); open > 0; open = await countOpen(installation)) {
    if (open !== last.open) last = { open, at: performance.now() };
    if (performance.now() - last.at > STALLED_MS) throw new Error(`${open} gradings are stuck.`);
    await sleep(POLL_MS);
  }
}

/** The stored report of each receipt, less its timings. One with no report, or with several, ends the run. */
export async function reportsOf({ db, files }: Installation, receipts: { id: string }[]): Promise<Report[]> {
  const reports: Report[] = [];
  for (const { id } of receipts) {
    const [row, ...others] = await db
      .selectFrom("submissions")
      .innerJoin("reports", "reports.grading_id", "submissions.grading_id")
      .select("digest")
      .where("id", "=", id)
      .execute();
    if (!row || others.length > 0)
      throw new Error(`The submission ${id} has ${row ? "several reports" : "no report"}.`);
    reports.push({ ...JSON.parse(gunzipSync(await files.get(row.digest)).toString()), timings: undefined });
  }
  return reports;
}

export function countDifferent<T>(left: T[], right: T[]): number {
  return left.filter((each, at) => !isDeepStrictEqual(each, right[at])).length;
}

/** Each criterion's points, outcome and request for review. */
export function scoresOf({ status, categories }: Report): unknown {
  return [
    status,
    categories.flatMap(({ criteria }) => criteria.map(({ earned, outcome, review }) => [earned, outcome, review])),
  ];
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

/** Prints a figure with its target, and fails the benchmark if it is missed. */
export function hold(figure: string, target: string, isMet: boolean): void {
  console.log(`${figure} (target: ${target})${isMet ? "" : " MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

/** The command's arguments as whole numbers, each with its default. */
export function sizes<const Defaults extends number[]>(...defaults: Defaults): { [At in keyof Defaults]: number } {
  const given = defaults.map((size, at) => Number(process.argv[2 + at] ?? size));
  if (given.some((size) => !Number.isInteger(size) || size < 1)) throw new Error("A size is a whole number above 0.");
  return given as { [At in keyof Defaults]: number };
}
