import type { Rubric } from "../../rubric/rubric.ts";
import { isSameKind } from "../sight/kinds.ts";
import { type CastChoices, fitOf } from "./cast.ts";
import type { Piece } from "./pieces.ts";

/** How many other candidates for one of the rubric's actors are tried in play. */
export const MAX_RIVALS = 3;

const isAlike = (one: Piece, other: Piece): boolean =>
  isSameKind(one.actor, other.actor) && one.actor.color === other.actor.color;

/** The unassigned pieces, one of each kind, that fit the rubric's actor `name` about as well as the chosen piece. */
export function findRivals(
  rubric: Pick<Rubric, "actors">,
  stage: CastChoices,
  cast: Map<string, Piece>,
  name: string,
): Piece[] {
  const [piece, wanted] = [cast.get(name), rubric.actors[name]];
  if (!piece || !wanted || piece.role === "controlled") return [];
  const [taken, leastFit] = [new Set(cast.values()), fitOf(piece, wanted, stage) - 1];
  const kinds = [piece];
  for (const other of stage.pieces) {
    const fits = !taken.has(other) && fitOf(other, wanted, stage) >= leastFit;
    // Of just two that look alike, one may have been made by mistake and never be used.
    if (fits && (other.count === 2 || !kinds.some((known) => isAlike(known, other)))) kinds.push(other);
  }
  return kinds.slice(1);
}
