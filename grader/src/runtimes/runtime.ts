import type { Submission } from "../intake/submission.ts";
import type { SandboxProgram } from "../sandbox/sandbox.ts";
import type { GameError } from "../scene/index.ts";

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
  /** What was played and what wasn't, where a student might expect otherwise. */
  remarks?: string[];
  /** Why these may be the wrong files, so that any loss asks for review. */
  doubt?: string;
  /** Another file that may be the game. It is played too if `entry` loses points, to see whether the choice matters. */
  rival?: string;
  /** Nothing in the files shows that they are written for this runtime, so another may suit them better. */
  isGuess?: boolean;
}

/** The versions of a language and its library that students may have written for. */
export interface Versions {
  /** What students install today: `{ Python: "3.13", pygame: "2.6" }`. */
  current: Record<string, string>;
  /** A program for each version, newest first. One whose version isn't installed runs on another. */
  programs(request: RuntimeRequest): SandboxProgram[];
  /** A program that can't play these games, but knows newer syntax than those that can. */
  newestSyntax?: () => SandboxProgram;
  /** Whether a program for a newer version could give this error on an older one. */
  mayExplain(error: GameError): boolean;
}

/** What a driver can do beyond what all of them must. The conformance suite holds each driver to its word. */
export interface Abilities {
  /** The `stage` step puts an actor elsewhere. */
  stages: boolean;
  /** The `calls` request calls the game's own methods. */
  calls: boolean;
  /** A playthrough can run the student's own tests. */
  ownTests: boolean;
  /** A key that is held for long is pressed again and again, as on a real keyboard. */
  repeatsKeys: boolean;
}

/** A way to write games. Everything else about it is behind the driver protocol. */
export interface Runtime {
  id: string;
  /** For the report: `Python`, `JDK`. */
  language: string;
  abilities: Abilities;
  /** Set-up installs it only when asked, with `--runtime`. */
  isOptional?: boolean;
  /** Its real library drops the repeats of a held key, so live play passes none on. */
  ignoresKeyRepeats?: boolean;
  /** On the version that the rubric names or, with none, on the current one. */
  program(request: RuntimeRequest): SandboxProgram;
  versions?: Versions;
  /** Finds the game among the files, without running any. Throws a `submission` error where there is none, or two. */
  findProject(submission: Submission, request: RuntimeRequest): Promise<Project>;
}
