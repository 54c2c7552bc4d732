import type { Submission } from "../intake/submission.ts";
import type { Limits } from "../package/index.ts";
import type { CheckKind, CheckSettings } from "../rubric/checks/catalog.ts";
import type { Rubric } from "../rubric/rubric.ts";
import type { Project } from "../runtimes/runtime.ts";
import type { GameError } from "../scene/index.ts";
import type { CheckResult } from "../scoring/index.ts";
import type { Game } from "./game.ts";

export interface PlayOptions {
  /** Names the replay. With the report's seed it also gives this playthrough's seed: playthroughs with the same title get the same random numbers. */
  title: string;
  /** Keep the files that the last playthrough wrote. */
  keepFiles?: boolean;
  /** False opens no window, for a playthrough that only calls methods. */
  launch?: boolean;
  /** Runs the student's own tests in place of the game, in a runtime that can. */
  ownTests?: boolean;
}

/** All that a check may know and do. There is one for each submission. */
export interface CheckContext {
  rubric: Rubric;
  submission: Submission;
  project: Project;
  seed: number;
  limits: Limits;
  /** Syntax or compile errors. */
  loadErrors: GameError[];
  /** Hands `probe` a fresh program that has not run yet. One playthrough at a time: `probe` must not start another. */
  play<T>(options: PlayOptions, probe: (game: Game) => Promise<T>): Promise<T>;
  /** The playthroughs so far, oldest first. */
  played(): Game[];
  /** Whether the game has used so much of its CPU limit that optional retries should be skipped. */
  isShortOfCpu(): Promise<boolean>;
  /** Runs `compute` once for each submission and `args` (compared as JSON), so that checks can share what it saw. */
  memoize<Args extends unknown[], T>(
    compute: (context: CheckContext, ...args: Args) => Promise<T>,
    ...args: Args
  ): Promise<T>;
  /** @deprecated The older name of `memoize`. */
  study: CheckContext["memoize"];
}

export type CheckRunner<Kind extends CheckKind> = (
  context: CheckContext,
  settings: CheckSettings<Kind>,
) => Promise<CheckResult>;

/** One runner for each check of a family in the catalog. */
export type CheckRunners<Family> = { [Kind in keyof Family & CheckKind]: CheckRunner<Kind> };
