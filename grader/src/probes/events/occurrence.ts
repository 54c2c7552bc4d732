import type { Evidence } from "../../report/report.ts";
import { type Actor, distance, type Scene } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { shownActors } from "../sight/space.ts";
import { longestStepAfter } from "../sight/track.ts";
import type { Trail } from "../sight/trail.ts";
import type { Ending } from "./game-end.ts";

/** One time that an event was brought about, and what came of it. */
export interface Occurrence {
  game: Game;
  /** Shortly before it, at it, and once its effects were shown. */
  before: Scene;
  at: Scene;
  after: Scene;
  actor: Actor;
  /** What it touched, as that was before. */
  other?: Actor;
  ending?: Ending;
  bounced?: boolean;
  /** The grader put an actor in place for it, so a fault may be the grader's doing. */
  isStaged?: boolean;
  /** The actor lost its trailing body but kept moving. That may be a restart or only a penalty. */
  isOnlyShortened?: boolean;
  /** The trailing body of a steered actor, before and after the event. */
  body?: { before: Trail; after: Trail };
}

export interface Outcome {
  occurrences: Occurrence[];
  /** Why there are none, as a sentence. `isOurs` where the grader's play may be to blame. */
  obstacle?: { message: string; evidence: Evidence; isOurs: boolean };
}

/** A reaction this near another actor is that actor's doing: games often test a distance, not the drawn shapes. */
export const TOUCH_SLACK_PX = 25;

export function show({ game, at, actor: { x, y } }: Occurrence): Evidence {
  return game.moment(at, [{ role: "seen", label: "Here", form: "point", at: { x, y } }]);
}

export function findShown(scene: Scene, { id }: Actor): Actor | undefined {
  return shownActors(scene).find((actor) => actor.id === id);
}

/** Whether an actor left its place between two scenes by more than a step of its own. */
export function wasTaken(actor: Actor, scene: Scene, ownStepPx: number): boolean {
  const now = findShown(scene, actor);
  return !now || distance(now, actor) > (ownStepPx > 0 ? longestStepAfter(ownStepPx, scene.window.view) : 0.5);
}
