import type { Limits, Report, Rubric, SandboxKind, SubmissionSource } from "@playmark/grader";

export interface LaneSettings {
  rubric: Rubric;
  seed: number;
  limits: Limits;
  sandbox?: SandboxKind;
  /** How many sandboxes to start ahead. */
  warm: number;
}

/** Grades one submission at a time. */
export interface Lane {
  grade(source: SubmissionSource): Promise<Report>;
  /** Ends its sandboxes. What it was grading then gives no report worth reading. */
  close(): Promise<void>;
}
