import { colorFamily } from "../../scene/color.ts";
import type { Actor, Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { isSameKind } from "../sight/kinds.ts";
import { shownActors } from "../sight/space.ts";
import { findMotion, trackThrough } from "../sight/track.ts";
import { enter } from "./entry.ts";
import type { Piece } from "./pieces.ts";
import type { Survey } from "./survey.ts";

const WATCH_MS = 12_000;
const MAX_FRAMES = 750;
const MAX_KINDS = 12;
const FRAMES_TO_FOLLOW = 120;

/** Adds one of each kind of actor that only comes after play has begun, where the rubric expects a swarm. */
export async function withLatecomers(context: CheckContext, survey: Survey): Promise<Survey> {
  if (!Object.values(context.rubric.actors).some(({ swarm }) => swarm)) return survey;
  const scenes = await context.play({ title: "Watching who comes" }, async (game) => {
    await enter(game, survey.entry);
    return (await game.perform([{ do: "run", ms: WATCH_MS, frames: MAX_FRAMES, eachFrame: true }])).flat();
  });
  return withKindsIn(scenes, survey, 2);
}

/** Adds a piece for each kind of actor in `scenes` that the survey lacks. `count` is how many of each to reckon with. */
export function withKindsIn(scenes: readonly Scene[], survey: Survey, count: number): Survey {
  const pieces = [...survey.pieces];
  const isAlike = (a: Actor, b: Actor): boolean => isSameKind(a, b) && colorFamily(a.color) === colorFamily(b.color);
  for (const [at, scene] of scenes.entries()) {
    for (const actor of shownActors(scene)) {
      if (pieces.length >= survey.pieces.length + MAX_KINDS || pieces.some((piece) => isAlike(piece.actor, actor)))
        continue;
      const motion = findMotion(trackThrough(actor, scene, scenes.slice(at + 1, at + FRAMES_TO_FOLLOW)).strides);
      // A negative index can't clash with that of an actor in the first scene.
      const piece: Piece = {
        index: -1 - pieces.length,
        actor,
        start: { ...actor, direction: motion?.direction ?? 0 },
        role: motion ? "free" : "still",
        keys: [],
        motion,
        count,
      };
      pieces.push(piece);
    }
  }
  return { ...survey, pieces };
}
