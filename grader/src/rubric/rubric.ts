import type { ActorDescription, NumberDescription } from "./actor-description.ts";
import type { CheckKind, CheckSettings } from "./checks/catalog.ts";

// A rubric as loaded: defaults filled in, what an option switches off left out, and all points in whole hundredths.

export interface Check<Kind extends CheckKind = CheckKind> {
  /** Unique within its criterion. */
  id: string;
  kind: Kind;
  settings: CheckSettings<Kind>;
  /**
   * `scored`: counts both ways. `guard`: a pass earns nothing by itself, and a fail keeps from full points.
   * `essential`: as a guard, but a fail loses the whole criterion. `remark`: never changes the points.
   */
  role: "scored" | "guard" | "essential" | "remark";
  weight: number;
  hidden: boolean;
  hint?: string;
}

export interface Level {
  /** The least credit that reaches it: 1 for `all`, just above 0 for `some`, 0 for `none`. A person picks a manual level. */
  minCredit: number;
  hundredths: number;
  descriptor?: string;
}

export interface Criterion {
  /** Unique within the rubric. */
  id: string;
  title: string;
  description?: string;
  hundredths: number;
  manual: boolean;
  checks: Check[];
  /** Highest first. Empty: the points are in proportion to the credit. */
  levels: Level[];
  /** Criteria that must be full, or single checks (`criterion/check`) that must pass. Otherwise this one is blocked. */
  requires: string[];
  /** In a bonus: the one of its `choices` that this belongs to. */
  choice?: string;
}

export interface Band {
  /** The least number of full criteria that reaches it. */
  minFull: number;
  minHundredths: number;
  maxHundredths: number;
  descriptor: string;
}

export interface Category {
  id: string;
  title: string;
  description?: string;
  kind: "points" | "milestone" | "bonus" | "checklist";
  /** The sum of its criteria or, for a bonus, the cap. */
  hundredths: number;
  criteria: Criterion[];
  /** Milestones that must be Go before this one. */
  after: string[];
  /** Highest first. */
  bands: Band[];
  clampToBand: boolean;
  /** The exclusive ways to earn a bonus. The first holds unless staff pick another for a student. */
  choices: {
    id: string;
    title: string /** Staff mark every category in the game's place, and there is no bonus. */;
    byHand: boolean;
  }[];
}

/** A ceiling on the total that holds when a criterion, or a check (`criterion/check`), is not passed. */
export interface Cap {
  unless: string;
  hundredths: number;
  reason: string;
}

export interface RubricFile {
  path: string;
  bytes: Uint8Array;
}

export interface Rubric {
  id: string;
  /** A digest of `files` and of the options in force: any change gives a new version. */
  version: string;
  title: string;
  description?: string;
  /** The runtimes that a game may be written for, the likeliest first. Empty where every criterion is manual. */
  runtimes: string[];
  /** The language version that the assignment was written for. */
  runtimeVersion?: string;
  units?: "game" | "pixels";
  /** The name that the assignment gives to the file that starts the game. */
  entry?: string;
  /** The playing field, where the assignment fixes its size whatever the window's. */
  field?: { width: number; height: number };
  /** The answers to give when the game asks something before play, in order. */
  answers: string[];
  actors: Record<string, ActorDescription>;
  numbers: Record<string, NumberDescription>;
  options: Record<string, { on: boolean; description: string }>;
  categories: Category[];
  caps: Cap[];
  /** The late penalties that the rubric proposes for an assignment. Work later than the last step earns nothing. */
  late: { withinHours: number; hundredths: number }[];
  /** Paths in `files`. */
  scripts: string[];
  /** A folder in `files` with the code that students are given. */
  starter?: string;
  /** A file in `files` with fingerprints of starter code that the rubric doesn't carry. */
  starterFingerprints?: string;
  /** A folder or file in `files` with a solution that earns full marks. */
  reference?: string;
  /** All that it was loaded from, `rubric.yaml` included. */
  files: RubricFile[];
}
