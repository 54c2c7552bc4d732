import type { ActorDescription } from "../../rubric/actor-description.ts";
import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import type { Box } from "../../scene/index.ts";
import { depthOf, OUTWARD, SIDES } from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import type { Piece } from "./pieces.ts";
import { hasControls } from "./pieces.ts";
import type { Survey } from "./survey.ts";

// What a rubric's actors tell about the game that it is meant for.

export const movesByItself = ({ moving, swarm }: ActorDescription): boolean => moving ?? swarm ?? false;

export const expectsMotion = ({ actors }: Rubric): boolean => Object.values(actors).some(movesByItself);

export const wantsPlayer = ({ actors }: Rubric): boolean => Object.values(actors).some(({ controlled }) => controlled);

/** Whether an actor comes out of a player, as a shot does. */
export const hasShots = ({ actors }: Rubric): boolean =>
  Object.values(actors).some(({ from }) => from !== undefined && actors[from]?.controlled);

export const hasBoard = ({ actors }: Rubric): boolean => Object.values(actors).some(({ grid }) => grid !== undefined);

/** A swarm's members and another actor's shots come later, and a board is no actor. */
export function isThereFromTheStart(description: ActorDescription): boolean {
  return !description.swarm && !("from" in description) && !("grid" in description);
}

/** The name of the first actor that the rubric describes so. */
export function findNameOf({ actors }: Rubric, trait: "controlled" | "swarm"): string | undefined {
  return Object.keys(actors).find((name) => actors[name]?.[trait]);
}

/** What findings call one of the rubric's actors. */
export function actorTitle(rubric: Rubric, name: string): string {
  return rubric.actors[name]?.title ?? name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

/** A piece together with what the rubric says of the actor that it was matched to. */
export interface Part extends Piece {
  title: string;
  swarm: boolean;
  color?: string;
  side: Side;
  /** It should move by itself, and doesn't. */
  stuck: boolean;
}

/** The nearest side that a player can slide along. */
export function guardedSide({ actor, keys, pointer }: Piece, view: Box): Side {
  const slidesAlong = (side: Side) =>
    pointer?.[side === "left" || side === "right" ? "y" : "x"] ||
    keys.some(({ direction }) => Math.round(direction - OUTWARD[side] + 450) % 180 === 0);
  const sides = SIDES.some(slidesAlong) ? SIDES.filter(slidesAlong) : SIDES;
  return minBy(sides, (side) => depthOf(actor, side, view)) as Side;
}

export function partOf(rubric: Rubric, name: string, piece: Piece, { ready }: Survey): Part {
  const {
    swarm = false,
    color,
    moving = false,
    side = guardedSide(piece, ready.window.view),
  } = rubric.actors[name] ?? {};
  const stuck = moving && !piece.motion && !hasControls(piece);
  return { ...piece, title: actorTitle(rubric, name), swarm, color, side, stuck };
}
