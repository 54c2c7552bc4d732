import type { Limits } from "../package/index.ts";
import type { Report } from "../report/report.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { SceneChange } from "../scene/index.ts";
import type { InputQueue } from "./input-queue.ts";
import type { Recorded } from "./recorder.ts";
import type { RecordedRoutes } from "./route.ts";
import type { TakeOver } from "./take-over.ts";

export interface PlayOptions {
  sandbox: Sandbox;
  limits: Limits;
  /** What the submission's report says it was played on, and which file was started, if it has one. */
  gradedOn?: Report["runtime"] & { entry?: string };
  /** A moment of the grader's play to begin at. With neither this nor `resume`, the game is played from its start. */
  takeOver?: TakeOver;
  /** A place in the changes of a recording to begin at. */
  resume?: { routes: RecordedRoutes; frame: number };
  inputs: InputQueue;
  /** While it is true, half as many frames are sent, which takes less of the processor. The game's speed stays. */
  shouldYield?(): boolean;
  /** Ends the play. */
  signal: AbortSignal;
  /** The first change holds a whole scene. */
  onChange(change: SceneChange): void;
}

export interface PlayEnd {
  /** Why it is over, unless the signal ended it. */
  message?: string;
  recording?: Recorded;
}
