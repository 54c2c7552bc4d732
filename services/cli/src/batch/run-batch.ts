import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { type Limits, loadRubric, PlaymarkError, type Report, type Rubric, readLimits } from "@playmark/grader";
import { oneLine } from "@playmark/grader/report";
import { EXIT_CODE } from "../exit-code.ts";
import type { GradingFlags } from "../flags.ts";
import { gradeAll, type Job } from "./grade-all.ts";
import { openProgressBar } from "./progress-bar.ts";

/** What a command that grades many submissions works with. */
export interface BatchRun {
  rubric: Rubric;
  limits: Limits;
  /** Yields in the jobs' order, with a progress bar on stderr. A report with the status `error` sets the exit code. */
  grade(jobs: Job[]): AsyncGenerator<[Job, Report]>;
  /** Writes to stdout, and waits until it has taken the text. */
  print(text: string): Promise<void>;
}

/** Why a run ends early. */
class Stop extends Error {
  constructor(readonly exitCode: number) {
    super("Stopped before the end.");
  }
}

export function pathJob(path: string): Job {
  return { name: basename(resolve(path)), open: async () => ({ source: path, remarks: [] }) };
}

/** Tells the user something on stderr. The text may hold a student's. */
export function tell(text: string): void {
  console.error(oneLine(text));
}

function writeOut(text: string): Promise<void> {
  return new Promise((done, fail) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) done();
      else if (error.code === "EPIPE") fail(new Stop(EXIT_CODE.brokenPipe));
      else fail(new PlaymarkError("system", "output-failed", `The output could not be written: ${error.message}`));
    });
  });
}

/** On Ctrl-C or a closed pipe it ends every sandbox, prints no report of a game that it cut short, and exits. */
export async function runBatch(flags: GradingFlags, work: (run: BatchRun) => Promise<void>): Promise<void> {
  const limits = readLimits(process.env);
  const rubric = await loadRubric(flags.rubric, { options: flags.option, limits });
  // A failed write also reaches its own callback, and a lost stderr is no reason to stop grading.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  async function* grade(jobs: Job[]): AsyncGenerator<[Job, Report]> {
    const stopping = new AbortController();
    const interrupt = () => stopping.abort(new Stop(EXIT_CODE.interrupted));
    const terminate = () => stopping.abort(new Stop(EXIT_CODE.terminated));
    // Only once, so that a second Ctrl-C ends the command at once.
    process.once("SIGINT", interrupt).once("SIGTERM", terminate);
    const progress = openProgressBar(jobs.length, process.stderr);
    const { seed, sandbox, jobs: lanes = availableParallelism() } = flags;
    const batch = { rubric, limits, seed, sandbox, lanes, signal: stopping.signal, onGraded: progress.advance };
    const failures = new Set<string>();
    try {
      for await (const [job, report] of gradeAll(jobs, batch)) {
        progress.clear();
        if (report.status === "error") failures.add(report.message ?? "");
        yield [job, report];
        progress.draw();
      }
    } finally {
      progress.clear();
      process.off("SIGINT", interrupt).off("SIGTERM", terminate);
    }
    for (const message of failures) tell(`Not graded: ${message}`);
    if (failures.size > 0) process.exitCode = EXIT_CODE.failure;
  }

  try {
    await work({ rubric, limits, grade, print: async (text) => (text ? writeOut(text) : undefined) });
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    if (error.exitCode !== EXIT_CODE.brokenPipe) tell(error.message);
    // A probe that was cut short may still be running, and its result is not wanted.
    process.exit(error.exitCode);
  }
}
