import { isOurBadGuess } from "../probes/play/bad-guess.ts";
import { cutReplays, type Moment } from "../probes/replay-clips.ts";
import { runCheck } from "../probes/runners.ts";
import type { SubmissionContext } from "../probes/submission-context.ts";
import type { Report } from "../report/report.ts";
import { sourceChecks } from "../rubric/checks/source.ts";
import type { Check } from "../rubric/rubric.ts";
import { describeEnd, describeError } from "../scene/index.ts";
import { scoreRubric } from "../scoring/index.ts";
import { boundReplays } from "./bound-replays.ts";
import type { OtherVersions } from "./other-versions.ts";
import type { GradeOptions } from "./with-submission.ts";

export type Graded = Pick<Report, "score" | "cap" | "categories" | "replays" | "remarks" | "message">;

/** What cut the game short, from the playthroughs that a student may know of. */
function findCause(context: SubmissionContext, hidden: ReadonlySet<string>): string | undefined {
  const [loadError] = context.loadErrors;
  if (loadError) return `The program has an error: ${describeError(loadError)}`;
  const lastScenes = [...context.playthroughs]
    .filter(([id, game]) => !hidden.has(id) && !isOurBadGuess(game, context.played()))
    .map(([, game]) => game.scene);
  const scene =
    lastScenes.find(({ program }) => program.state === "stopped") ??
    lastScenes.find(({ program }) => program.state === "crashed");
  return scene && describeEnd(scene);
}

export const readsSource = ({ kind }: Check): boolean => Object.hasOwn(sourceChecks, kind);

/** Source checks need no sandbox, so they can run while it starts and compiles. Their errors come out in their turn. */
export function startSourceChecks(context: SubmissionContext): void {
  const checks = context.rubric.categories.flatMap(({ criteria }) => criteria).flatMap(({ checks }) => checks);
  for (const check of checks.filter(readsSource)) context.memoize(runCheck, check).catch(() => {});
}

/** Tells a person who reviews one criterion why the loss may be ours. The report's remarks have every gap. */
export function withCause(message: string, gaps: ReadonlySet<string>): string {
  const [gap = ""] = gaps;
  // A driver's doubt about an error names it and then gives a reason. The finding has often named it already.
  const [, error, reason] = /^The program failed with (.*)\. ([^.]+\.)$/s.exec(gap) ?? [];
  return `${message} This waits for review. ${error && message.includes(error) ? reason : gap}`;
}

/** Runs the rubric's checks on a loaded submission, and scores them. */
export async function runRubric(
  context: SubmissionContext,
  onProgress: GradeOptions["onProgress"],
  versions?: OtherVersions,
): Promise<Graded> {
  const gaps = context.session?.gaps ?? new Set<string>();
  const hiddenPlaythroughs = new Set<string>();
  const total = context.rubric.categories
    .flatMap(({ criteria }) => criteria)
    .filter(({ checks }) => checks.length > 0).length;
  let done = 0;
  const totals = await scoreRubric(context.rubric, async (check, criterion) => {
    if (check === criterion.checks[0]) onProgress?.({ done: done++, total, title: criterion.title });
    const earlier = context.playthroughs.size;
    const result = await (readsSource(check) ? context.memoize(runCheck, check) : runCheck(context, check));
    if (check.hidden) for (const id of [...context.playthroughs.keys()].slice(earlier)) hiddenPlaythroughs.add(id);
    if (result.credit >= 1 || readsSource(check)) return result;
    await versions?.examine();
    return gaps.size > 0 ? { ...result, review: true, message: withCause(result.message, gaps) } : result;
  });

  for (const { review, blockedBy, findings } of totals.categories.flatMap(({ criteria }) => criteria)) {
    if (!review || !blockedBy || gaps.size === 0) continue;
    for (const finding of findings) finding.message = withCause(finding.message, gaps);
  }

  const findings = totals.categories
    .flatMap(({ criteria }) => criteria)
    .flatMap(({ id, findings }) => findings.map((finding) => ({ name: `${id}/${finding.check}`, finding })));
  const moments: Moment[] = findings
    .filter(({ finding }) => finding.evidence.replay !== undefined)
    .map(({ name, finding }) => ({ ...finding, name, hidden: finding.hidden === true }));
  const { replays, evidence } = cutReplays(moments, context.playthroughs);
  for (const { name, finding } of findings) finding.evidence = evidence.get(name) ?? finding.evidence;

  const bounded = boundReplays(replays);
  const message = findCause(context, hiddenPlaythroughs);
  return {
    ...(message && { message }),
    ...totals,
    remarks: [
      ...context.submission.remarks,
      ...(context.project.remarks ?? []),
      ...(context.session?.remarks ?? []),
      ...bounded.remarks,
      ...gaps,
    ],
    replays: bounded.replays,
  };
}
