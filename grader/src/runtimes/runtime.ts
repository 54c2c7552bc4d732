import type { Submission } from "../intake/submission.ts";
import type { SandboxProgram } from "../sandbox/sandbox.ts";

/** What a rubric says about the program that it grades. */
export interface RuntimeRequest {
  /** The language version that the assignment was written for, such as `3.10`. */
  version?: string;
  /** The name that the assignment gives to the file that starts the game. A hint, never a demand. */
  entry?: string;
  /** What the game is called. Of two files that could each start a game, the one with this name does. */
  title?: string;
}

export interface Project {
  /** The file that starts the game. */
  entry?: string;
  /** The source files that belong to this game, as against notes, tests or another solution beside it. */
  sources: string[];
}

/** A way to write games. Everything else about it is behind the driver protocol. */
export interface Runtime {
  id: string;
  /** For the report: `Python`, `JDK`. */
  language: string;
  program(request: RuntimeRequest): SandboxProgram;
  /** Finds the game among the files, without running any. Throws a `submission` error where there is none, or two. */
  findProject(submission: Submission, request: RuntimeRequest): Promise<Project>;
}
