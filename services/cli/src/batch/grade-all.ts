import { setTimeout as sleep } from "node:timers/promises";
import type { Report, SubmissionSource } from "@playmark/grader";
import { type Student, ungradedReport } from "@playmark/grader/report";
import { openForkedLane } from "./forked-lane.ts";
import type { Lane, LaneSettings } from "./lane.ts";
import { openLocalLane } from "./local-lane.ts";

export interface Job {
  name: string;
  student?: Student;
  /** Called when its turn comes, so that a class is never in memory all at once. */
  open(): Promise<{ source: SubmissionSource; remarks: string[] }>;
}

export interface Batch extends Omit<LaneSettings, "warm"> {
  lanes: number;
  signal: AbortSignal;
  /** Called as each job ends, in any order. */
  onGraded?: () => void;
}

const RETRY_PAUSES_MS = [100, 500];

/** A missing sandbox and a faulty rubric would only fail again. */
function mayPass({ status, fault }: Report): boolean {
  return status === "error" && fault?.owner === "system" && fault.code !== "no-sandbox";
}

export async function gradeJob(job: Job, lane: Lane, { rubric, seed, signal }: Omit<Batch, "lanes">): Promise<Report> {
  const attempt = async (): Promise<Report> => {
    try {
      const { source, remarks } = await job.open();
      signal.throwIfAborted();
      const report = await lane.grade(source);
      return { ...report, remarks: [...remarks, ...report.remarks] };
    } catch (error) {
      return ungradedReport({ name: job.name, digest: "" }, rubric, seed, error);
    }
  };
  let report = await attempt();
  for (const pauseMs of RETRY_PAUSES_MS) {
    if (!mayPass(report) || signal.aborted) break;
    await sleep(pauseMs);
    report = await attempt();
  }
  return job.student ? { ...report, student: job.student } : report;
}

/** Grades several jobs at once and yields their reports in the jobs' order. When `signal` aborts, it throws the reason. */
export async function* gradeAll(jobs: Job[], batch: Batch): AsyncGenerator<[Job, Report]> {
  const { rubric, seed, limits, sandbox, onGraded } = batch;
  const laneCount = Math.max(1, Math.min(batch.lanes, jobs.length));
  // A lane's last warm sandbox is wasted, which only a longer queue pays back.
  const settings = { rubric, seed, limits, sandbox, warm: jobs.length > 2 * laneCount ? 1 : 0 };
  const finished = new AbortController();
  const signal = AbortSignal.any([batch.signal, finished.signal]);

  const reports = new Map<Job, Report>();
  let wake = () => {};
  signal.addEventListener("abort", () => wake());
  const queue = jobs.toReversed();
  const drain = async (lane: Lane) => {
    for (let job = queue.pop(); job && !signal.aborted; job = queue.pop()) {
      reports.set(job, await gradeJob(job, lane, { ...batch, signal }));
      if (!signal.aborted) onGraded?.();
      wake();
    }
  };

  const local = openLocalLane(settings);
  const forked = Array.from({ length: laneCount - 1 }, () => openForkedLane(settings));
  void drain(local);
  // A process that fails to start leaves its share to the others.
  for (const lane of forked) void lane.ready.then(() => drain(lane)).catch(() => {});
  try {
    for (const job of jobs) {
      while (!reports.has(job) && !signal.aborted)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      signal.throwIfAborted();
      yield [job, reports.get(job) as Report];
      reports.delete(job);
    }
  } finally {
    finished.abort();
    await Promise.all([local, ...forked].map((lane) => lane.close()));
  }
}
