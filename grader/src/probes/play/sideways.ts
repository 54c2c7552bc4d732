import type { Side } from "../../rubric/checks/settings.ts";
import { depthOf, longerSideOf, OUTWARD, opposingSide, widthAlong } from "../sight/space.ts";
import type { CastChoices } from "./cast.ts";
import { hasControls, type Piece, slides } from "./pieces.ts";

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
    return Math.max(...lengths) <= Math.min(...lengths) * 2;
  };
  // There may be thousands of bars, but few that a player slides, so the search starts from those.
  const sliders = { ...stage, pieces: stage.pieces.filter((piece) => hasControls(piece) && slides(piece)) };
  return [side, opposingSide(side)].some((own) =>
    findGuards(sliders, own).some((one) =>
      findGuards(stage, opposingSide(own)).some((other) => areMatched(one, other)),
    ),
  );
}

/**
 * The sides that the players guard, if the game is turned sideways: top and bottom where `side` is left, for example.
 */
export function findOtherSides(stage: CastChoices, side: Side): [Side, Side] | undefined {
  const across = side === "left" || side === "right" ? "top" : "left";
  return isPlayedAcross(stage, across) && !isPlayedAcross(stage, side) ? [across, opposingSide(across)] : undefined;
}
