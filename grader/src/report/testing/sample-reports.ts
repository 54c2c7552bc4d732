import { PlaymarkError } from "../../package/index.ts";
import { loadRubric } from "../../rubric/index.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import { type CheckResult, fail, pass, scoreRubric } from "../../scoring/index.ts";
import type { Report } from "../report.ts";
import { ungradedReport } from "../ungraded.ts";

/** A check whose result the test decides. */
export const check = (id: string, more = {}) => ({ "no-globals": {}, id, ...more });

export function rubricOf(categories: object[], top = {}): Promise<Rubric> {
  const document = JSON.stringify({ id: "sample", title: "Sample", categories, ...top });
  return loadRubric({ name: "rubric.json", bytes: Buffer.from(document) });
}

/** Scores `rubric` as the grader would. A check passes unless `results` has its id. */
export async function reportOf(
  rubric: Rubric,
  results: Record<string, CheckResult | false> = {},
  more: Partial<Report> = {},
): Promise<Report> {
  const totals = await scoreRubric(rubric, async ({ id }) => {
    const result = results[id] ?? pass(`${id} held.`);
    return result || fail(`${id} failed.`);
  });
  const { id, version, title } = rubric;
  return {
    format: 1,
    rubric: { id, version, title },
    submission: { name: "game.py", digest: "0" },
    seed: 1,
    status: "graded",
    ...totals,
    remarks: [],
    replays: [],
    ...more,
  };
}

export function failedReport(rubric: Rubric, owner: "submission" | "system"): Report {
  const error = new PlaymarkError(owner, "sample", owner === "system" ? "The sandbox was lost." : "It is a PDF.");
  return ungradedReport({ name: `${owner}.zip`, digest: "" }, rubric, 1, error);
}

export const pointsRubric = () =>
  rubricOf([
    { id: "moves", title: "Moves", points: 4, checks: [check("up"), check("down", { hint: "Bind Down." })] },
    {
      id: "looks",
      title: "Looks",
      criteria: [
        { id: "colour", title: "Colour", points: 0.1, checks: [check("colour")] },
        { id: "shape", title: "Shape", points: 0.2, checks: [check("shape")] },
      ],
    },
    { id: "demo", title: "Demo", points: 3, manual: true },
    { id: "bonus", title: "Extras", kind: "bonus", points: 2, checks: [check("extra")] },
    { id: "tidy", title: "Tidy", kind: "checklist", checks: [check("tidy")] },
  ]);

export const milestoneRubric = () =>
  rubricOf([
    { id: "player", title: "Player", kind: "milestone", checks: [check("player")] },
    { id: "cars", title: "Cars", kind: "milestone", after: "player", checks: [check("cars")] },
  ]);
