import { basename } from "node:path";
import { readSubmission } from "../intake/index.ts";
import type { Submission, SubmissionSource } from "../intake/submission.ts";
import { PlaymarkError, readLimits } from "../package/index.ts";
import type { Report } from "../report/report.ts";
import { ungradedReport } from "../report/ungraded.ts";
import type { Rubric } from "../rubric/rubric.ts";
import type { DriverSession } from "../runtimes/driver-session.ts";
import { doubtAboutEntry } from "../runtimes/file-versions.ts";
import type { Project, Runtime } from "../runtimes/runtime.ts";
import { OtherVersions, RunsElsewhere } from "./other-versions.ts";
import { doubtLosses, earnsByPlay, lossesByPlay } from "./rival-file.ts";
import { type Graded, runRubric, startSourceChecks } from "./run-rubric.ts";
import { type GradeOptions, requestOf, withLoaded } from "./with-submission.ts";

interface Played {
  graded: Graded;
  project: Project;
  session?: DriverSession;
  runtime?: Runtime;
}

/** Runs the rubric, and runs it once more if the game turns out to be written for another version. */
async function play(
  submission: Submission,
  rubric: Rubric,
  options: GradeOptions,
  about: Report["submission"],
  rival?: string,
  elsewhere?: RunsElsewhere,
): Promise<Played> {
  try {
    return await withLoaded(
      submission,
      rubric,
      options,
      async (context, runtime) => {
        const { project, session } = context;
        if (project.entry !== undefined) about.entry ??= project.entry;
        const versions = runtime && session && new OtherVersions(runtime, requestOf(rubric), session, !elsewhere);
        const graded = await runRubric(context, options.onProgress, versions);
        if (elsewhere) graded.remarks.push(elsewhere.remark);
        return { graded, project, session, runtime };
      },
      { whileLoading: startSourceChecks, program: elsewhere?.program, rival },
    );
  } catch (error) {
    if (error instanceof RunsElsewhere) return play(submission, rubric, options, about, rival, error);
    throw error;
  }
}

/**
 * Plays the likeliest file and, if that loses points, its rival. A rival that works takes the place of a file that is no
 * working game, as a draft may not be.
 */
async function playBestFile(
  submission: Submission,
  rubric: Rubric,
  options: GradeOptions,
  about: Report["submission"],
): Promise<Played> {
  const first = await play(submission, rubric, options, about);
  const { entry, rival } = first.project;
  if (entry === undefined || rival === undefined || lossesByPlay(first.graded, rubric).length === 0) return first;
  const second = await play(submission, rubric, options, about, rival).catch((error: unknown) => {
    // The rival may be written for a library that the rubric doesn't take.
    if (error instanceof PlaymarkError && error.owner === "submission") return undefined;
    throw error;
  });
  const works = earnsByPlay(first.graded, rubric);
  if (works || !second || !earnsByPlay(second.graded, rubric)) {
    // Where neither works, the game may be in a third file.
    doubtLosses(first.graded, works ? second?.graded : undefined, rubric, doubtAboutEntry(entry, rival));
    return first;
  }
  about.entry = second.project.entry;
  const cause = first.graded.message ?? "";
  second.graded.remarks.push(`${entry} showed no working game, so ${about.entry} was graded. ${cause}`.trim());
  doubtLosses(second.graded, first.graded, rubric, doubtAboutEntry(rival, entry));
  return second;
}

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
    const { graded, session, runtime } = await playBestFile(submission, rubric, options, about);
    const { cpuMs = 0, peakMemoryMb = 0 } = session?.usage ?? {};
    return {
      ...head,
      status: "graded",
      ...graded,
      ...(runtime &&
        session && {
          runtime: {
            id: runtime.id,
            version: [`${runtime.language} ${session.version}`, ...session.libraries].join(", "),
          },
        }),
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
