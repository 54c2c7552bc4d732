import { readSubmission } from "../intake/index.ts";
import type { Submission, SubmissionSource } from "../intake/submission.ts";
import { type Limits, readLimits } from "../package/index.ts";
import type { CheckContext } from "../probes/check-context.ts";
import { SubmissionContext } from "../probes/submission-context.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { chooseRuntime } from "../runtimes/choose-runtime.ts";
import { DriverSession } from "../runtimes/driver-session.ts";
import type { Runtime, RuntimeRequest } from "../runtimes/runtime.ts";
import { openSandbox } from "../sandbox/index.ts";
import type { Sandbox, SandboxProgram } from "../sandbox/sandbox.ts";

export interface GradeOptions {
  /** The same submission, rubric and seed give the same report. The default is 1. */
  seed?: number;
  /** From `openSandbox`, to share a warm pool between gradings. By default one is opened for this grading alone. */
  sandbox?: Sandbox;
  limits?: Limits;
  /** Called as each criterion is taken up. */
  onProgress?: (progress: { done: number; total: number; title: string }) => void;
}

interface LoadSteps {
  whileLoading?: (context: SubmissionContext) => void;
  /** In place of the one that the rubric leads to. */
  program?: SandboxProgram;
  /** The file to start, if it is the rival of the one that the rubric leads to. */
  rival?: string;
}

export function requestOf({ runtimeVersion, entry, title }: Rubric): RuntimeRequest {
  return { version: runtimeVersion, entry, title };
}

/** The runtime and the files to play. With `rival`, that file is started. */
async function chooseProject(submission: Submission, rubric: Rubric, rival: string | undefined) {
  const usual = await chooseRuntime(rubric.runtimes, submission, requestOf(rubric));
  if (rival === undefined || usual.project.rival !== rival) return usual;
  return chooseRuntime(rubric.runtimes, submission, { ...requestOf(rubric), entry: rival });
}

/** Loads the submission in a sandbox for as long as `use` takes. */
export async function withLoaded<T>(
  submission: Submission,
  rubric: Rubric,
  options: GradeOptions,
  use: (context: SubmissionContext, runtime?: Runtime) => Promise<T>,
  steps: LoadSteps = {},
): Promise<T> {
  const { seed = 1, limits = readLimits() } = options;
  if (rubric.runtimes.length === 0) {
    const sources = submission.files.filter(({ text }) => text !== undefined).map(({ path }) => path);
    return use(new SubmissionContext({ rubric, submission, project: { sources }, seed, limits }));
  }
  const { runtime, project } = await chooseProject(submission, rubric, steps.rival);
  const sandbox = options.sandbox ?? (await openSandbox({}));
  const program = steps.program ?? runtime.program(requestOf(rubric));
  const [{ abilities }, inPixels] = [runtime, rubric.units === "pixels"];
  const session = new DriverSession({ sandbox, program, abilities, submission, ...project, inPixels, limits });
  if (project.doubt) session.addGap(project.doubt);
  try {
    const context = new SubmissionContext({ rubric, submission, project, seed, limits, session });
    const opening = session.open();
    steps.whileLoading?.(context);
    await opening;
    return await use(context, runtime);
  } finally {
    await session.close();
    if (!options.sandbox) await sandbox.close();
  }
}

/** Sets a submission up as `grade` does, and lets `use` play it. Unlike `grade`, it throws what goes wrong. */
export async function withSubmission<T>(
  source: SubmissionSource,
  rubric: Rubric,
  options: GradeOptions,
  use: (context: CheckContext) => Promise<T>,
): Promise<T> {
  return withLoaded(await readSubmission(source, options.limits ?? readLimits()), rubric, options, use);
}
