import { type Actor, distance, type Scene, turnBetween } from "../../scene/index.ts";
import { findNewcomers, findSuccessor } from "./successor.ts";

export function findActor(scene: Scene | undefined, id: number): Actor | undefined {
  return scene?.actors.find((actor) => actor.id === id);
}

export const looksLike = (actor: Actor, { color, shape }: Actor): boolean =>
  actor.visible && actor.color === color && actor.shape === shape;

/** What an actor of `after` was in `before`: itself or, where a game draws everything anew, the look-alike that it replaced. */
export function formerSelf(actor: Actor, before: Scene, after: Scene): Actor | undefined {
  // This is the search for a successor, with time running backwards.
  return findActor(before, actor.id) ?? findSuccessor(actor, after.actors, findNewcomers(after.actors, before.actors));
}

/** The ids of the visible actors that moved or turned between two scenes. */
export function movedActors(before: Scene, after: Scene): number[] {
  if (before.actors === after.actors) return [];
  const earlier = new Map(before.actors.map((actor) => [actor.id, actor]));
  return after.actors
    .filter((actor) => {
      const was = actor.visible ? (earlier.get(actor.id) ?? formerSelf(actor, before, after)) : undefined;
      return (
        was !== undefined && (distance(was, actor) >= 1 || Math.abs(turnBetween(was.heading, actor.heading)) >= 0.5)
      );
    })
    .map(({ id }) => id);
}
