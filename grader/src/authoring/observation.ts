import type { ActorDescription } from "../rubric/actor-description.ts";
import { colorFamily } from "../scene/color.ts";
import { type Actor, figure, type GameWindow, type Point, place } from "../scene/index.ts";

/** A check as a rubric writes it: `{ moves: { … } }`. */
export type DraftCheck = Record<string, Record<string, unknown>>;

export type Topic = "setup" | "keys" | "motion" | "edges" | "rules" | "text";

/** Something seen in play, with the checks that would ask it of another game. */
export interface Observation {
  topic: Topic;
  /** Left out for a guess, which only grading the solution can confirm. */
  says?: string;
  /** They go into a draft if the solution passes them. */
  checks: DraftCheck[];
}

export interface SeenActor {
  name: string;
  description: ActorDescription;
  says: string;
  observations: Observation[];
}

/** What playing a solution showed. */
export interface Inspection {
  name: string;
  runtime: string;
  entry?: string;
  pace: "turns" | "real-time";
  window: GameWindow;
  /** Where the game's edges are not the window's. */
  field?: { width: number; height: number };
  actors: SeenActor[];
  texts: string[];
  /** About no single actor. */
  observations: Observation[];
}

export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

/** `player`, `player-2`, and the others by their looks: `red-circle`. */
export function nameActors(actors: { actor: Actor; controlled: boolean }[]): string[] {
  const stems = actors.map(({ actor, controlled }) => {
    if (controlled) return "player";
    const shape = actor.shape
      .replace(/^.*[/\\]|\.\w+$/g, "")
      .replace(/[^a-z0-9]+/gi, "-")
      .toLowerCase();
    return (actor.image ? shape : `${colorFamily(actor.color)}-${shape}`).replace(/^-|-$/g, "") || "actor";
  });
  return stems.map((stem, at) => {
    const earlier = stems.slice(0, at).filter((other) => other === stem).length;
    return earlier === 0 ? stem : `${stem}-${earlier + 1}`;
  });
}

export function looksOf({ color, shape, image }: Actor): Pick<ActorDescription, "color" | "shape"> {
  return image || color === "" ? { shape } : { color: colorFamily(color), shape };
}

export function describeActor(actor: Actor, count = 1, start: Point = actor): string {
  const { extent } = actor;
  const size = `${figure(extent.right - extent.left)} × ${figure(extent.top - extent.bottom)}`;
  const look = `${actor.image ? "image" : colorFamily(actor.color)} ${actor.shape}, ${size}`;
  return count > 1 ? `${look}, ${count} of them` : `${look}, at ${place(start)}`;
}

/** Its looks and its start. Of the two starts, the solution can pass only the true one on every seed. */
export function setupObservations(name: string, start: Point | "centre"): Observation[] {
  const fixed = start === "centre" ? start : { x: rounded(start.x), y: rounded(start.y) };
  const starts = [fixed, "random"].map((where) => ({
    "starts-at": { actor: name, place: where },
  }));
  return [{ topic: "setup", checks: [{ looks: { actor: name } }, ...starts] }];
}
