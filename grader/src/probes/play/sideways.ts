import type { ActorDescription } from "../../rubric/actor-description.ts";
import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import { depthOf, longerSideOf, OUTWARD, opposingSide, widthAlong } from "../sight/space.ts";
import type { CastChoices } from "./cast.ts";
import { hasControls, type Piece, slides } from "./pieces.ts";

// A rubric with `sideways` also takes a game whose players face each other across the other two sides.

export type CastRubric = Pick<Rubric, "actors" | "sideways">;

const TURNED: Record<Side, Side> = { left: "bottom", bottom: "left", right: "top", top: "right" };
/** An actor that guards a side is within this share of the window from it. */
export const SIDE_SHARE = 1 / 3;

/** The bars that move, and that lie along a side and near it. */
function findGuards({ ready, pieces }: CastChoices, side: Side): Piece[] {
  const [{ view }, outward] = [ready.window, OUTWARD[side]];
  return pieces.filter(
    ({ actor, role, count }) =>
      (role !== "still" || count === 2) &&
      widthAlong(actor.extent, outward + 90) > widthAlong(actor.extent, outward) * 1.5 &&
      depthOf(actor, side, view) < widthAlong(view, outward) * SIDE_SHARE,
  );
}

/** Two bars of about one length face each other from this side and the opposite one, and a player slides one of them. */
function isPlayedAcross(stage: CastChoices, side: Side): boolean {
  const areMatched = (one: Piece, other: Piece): boolean => {
    const lengths = [one, other].map(({ actor }) => longerSideOf(actor.extent));
    return (
      Math.max(...lengths) <= Math.min(...lengths) * 2 && [one, other].some((bar) => hasControls(bar) && slides(bar))
    );
  };
  const opposite = findGuards(stage, opposingSide(side));
  return findGuards(stage, side).some((one) => opposite.some((other) => areMatched(one, other)));
}

/** The side of this game's window that stands for one that the rubric names. */
export function sideInGame({ actors, sideways }: CastRubric, stage: CastChoices, side: Side): Side {
  const named = sideways && Object.values(actors).find((actor) => actor.side)?.side;
  return named && isPlayedAcross(stage, TURNED[named]) && !isPlayedAcross(stage, named) ? TURNED[side] : side;
}

/** One of the rubric's actors, with the side that it has in this game, also in its title. */
export function describeInGame(rubric: CastRubric, stage: CastChoices, name: string): ActorDescription {
  const wanted = rubric.actors[name] ?? {};
  const side = wanted.side && sideInGame(rubric, stage, wanted.side);
  if (!side || side === wanted.side) return wanted;
  return { ...wanted, side, title: wanted.title?.replace(new RegExp(`\\b${wanted.side}\\b`), side) };
}
