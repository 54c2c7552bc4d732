import { type Actor, distance, type Scene } from "../../scene/index.ts";
import { minBy } from "../statistics.ts";
import { findActor } from "./moved.ts";

function isLike(actor: Actor, model: Actor): boolean {
  const sameOrigin = actor.source?.file === model.source?.file && actor.source?.line === model.source?.line;
  const likenesses = [actor.shape === model.shape, sameOrigin, distance(actor, model) < 1e-6];
  return likenesses.filter(Boolean).length >= 2;
}

/**
 * Keeps an eye on the player, given how it looked at the start of another playthrough. A game may hide it for a while,
 * or make a new one for each level.
 */
export function follower(model: Actor): (scene: Scene) => Actor | undefined {
  let id: number | undefined;
  let known = new Set<number>();
  return (scene) => {
    const shown = (actor: Actor) => actor.visible || !model.visible;
    const alike = scene.actors.filter((actor) => shown(actor) && isLike(actor, model));
    const current = id === undefined ? undefined : findActor(scene, id);
    const newcomers = alike.filter((actor) => !known.has(actor.id));
    const atStart = newcomers.filter((actor) => distance(actor, model) <= (model.extent.top - model.extent.bottom) * 2);
    known = new Set([...(current ? known : []), ...alike.map((actor) => actor.id)]);
    // Keep the current actor, unless a new look-alike appears near the start. With no current one, take the nearest new
    // one.
    const player =
      minBy(current ? atStart : newcomers, (actor) => distance(actor, model) - Number(actor.id === model.id)) ??
      current;
    id = player?.id;
    return player && shown(player) ? player : undefined;
  };
}
