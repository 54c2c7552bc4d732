import type { Actor } from "../../scene/index.ts";
import { type GivenInput, Recording, type Role } from "../events/recording.ts";
import type { Game } from "../game.ts";
import { record } from "./scenes.ts";

/** The things of one shape. */
export const shaped = (shape: string): Role => ({ key: shape, includes: ({ actor }) => actor.shape === shape });

/** A recording at ten frames a second, in which the actor with the id 0 is the player. */
export function recordingOf(
  frames: number,
  actorsIn: (frame: number) => Actor[],
  inputs: GivenInput[] = [],
): Recording {
  const [start, ...later] = record(frames, (frame) => ({ actors: actorsIn(frame) }));
  if (!start) throw new Error("A recording needs a frame.");
  const recording = new Recording({} as Game, start);
  for (const scene of later) recording.add(scene);
  recording.inputs.push(...inputs);
  for (const thing of recording.things) if (thing.actor.id === 0) thing.player = 0;
  return recording;
}
