import { basename } from "node:path";
import { readSubmission } from "../intake/index.ts";
import type { SubmissionSource } from "../intake/submission.ts";
import { readLimits } from "../package/index.ts";
import type { Report } from "../report/report.ts";
import { ungradedReport } from "../report/ungraded.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { runRubric, startSourceChecks } from "./run-rubric.ts";
import { type GradeOptions, withLoaded } from "./with-submission.ts";

/** Plays one submission against a rubric. It never throws: what goes wrong is in the report's `status`. */
export async function grade(source: SubmissionSource, rubric: Rubric, options: GradeOptions = {}): Promise<Report> {
  const startedMs = performance.now();
  const about: Report["submission"] = { name: typeof source === "string" ? basename(source) : source.name, digest: "" };
  const { id, version, title } = rubric;
  const head = { format: 1, rubric: { id, version, title }, submission: about, seed: options.seed ?? 1 } as const;
  try {
    const submission = await readSubmission(source, options.limits ?? readLimits());
    about.name = submission.name;
    about.digest = submission.digest;
    const { graded, session, runtime } = await withLoaded(
      submission,
      rubric,
      options,
      async (context, runtime) => {
        if (context.project.entry !== undefined) about.entry = context.project.entry;
        return { graded: await runRubric(context, options.onProgress), session: context.session, runtime };
      },
      startSourceChecks,
    );
    const { cpuMs = 0, peakMemoryMb = 0 } = session?.usage ?? {};
    return {
      ...head,
      status: "graded",
      ...graded,
      ...(runtime && session && { runtime: { id: runtime.id, version: `${runtime.language} ${session.version}` } }),
      timings: {
        wallMs: Math.round(performance.now() - startedMs),
        sandboxCpuMs: Math.round(cpuMs),
        sandboxPeakMb: Math.round(peakMemoryMb),
      },
    };
  } catch (error) {
    return ungradedReport(about, rubric, head.seed, error);
  }
}
