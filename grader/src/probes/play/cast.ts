import type { ActorDescription } from "../../rubric/actor-description.ts";
import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import { colorFamily } from "../../scene/color.ts";
import { type Actor, boxOf, encloses, middleOf, type Scene, type Text } from "../../scene/index.ts";
import { isSameKind } from "../sight/kinds.ts";
import {
  along,
  depthOf,
  longerSideOf,
  minus,
  nearestSide,
  OUTWARD,
  SIDES,
  shorterSideOf,
  widthAlong,
} from "../sight/space.ts";
import { legibleTexts } from "../sight/texts.ts";
import { groupBy } from "../statistics.ts";
import { isSteered, type Piece } from "./pieces.ts";
import { findNameOf, isThereFromTheStart } from "./roles.ts";
import { findOtherSides } from "./sideways.ts";
import type { Survey } from "./survey.ts";

/** What a cast is chosen from. */
export type CastChoices = Pick<Survey, "ready" | "pieces">;

/** A piece that fits worse than this contradicts the rubric's description, in what it does or in where it is. */
const LEAST_FIT = -5;
/** Up to this many of a kind may all be food, and so stay rivals of a lone thing. */
const MOST_OF_A_FEW = 8;
const FEWEST_OF_A_WALL = 20;

/** Behaviour outweighs looks, so that an actor with the wrong colour is still found. */
function likeness({ actor, role }: Piece, { controlled, color, shape }: ActorDescription): number {
  let score = 0;
  const isActive = role === "controlled" || role === "free";
  if (controlled !== undefined && isActive) score += controlled === (role === "controlled") ? 6 : -6;
  if (color !== undefined && [actor.color, actor.outline].map(colorFamily).includes(colorFamily(color))) score += 3;
  if (shape !== undefined && actor.shape === shape) score += 1;
  return score;
}

/** In a game that takes clicks, a thing that has a whole word on it is there to be clicked. */
function isButton(actor: Actor, scene: Scene): boolean {
  const isLabel = ({ text, box }: Text): boolean => /\p{L}{3}/u.test(text) && encloses(boxOf(actor), box);
  return scene.controls.clicks && legibleTexts(scene).some(isLabel);
}

/** What the fit of each piece depends on. It is worked out once, since there may be thousands of pieces. */
interface Company {
  steered?: Piece;
  /** The sides at which no player is to be found, because the game is turned sideways. */
  emptySides: Side[];
  byColor: Map<string, Piece[]>;
}

const companies = new WeakMap<readonly Piece[], Company>();

function companyOf(stage: CastChoices): Company {
  const { pieces } = stage;
  const company = companies.get(pieces) ?? {
    steered: pieces.find(isSteered),
    emptySides: SIDES.filter((side) => findOtherSides(stage, side)),
    byColor: groupBy(pieces, ({ actor }) => actor.color),
  };
  companies.set(pieces, company);
  return company;
}

/** One call may draw both the blocks of a wall and a lone thing of another colour. */
function isPartOfWall({ actor, role, count }: Piece, { byColor }: Company): boolean {
  if (role !== "still" || count <= FEWEST_OF_A_WALL) return false;
  let alike = 0;
  return (
    byColor.get(actor.color)?.some((other) => isSameKind(other.actor, actor) && ++alike > FEWEST_OF_A_WALL) ?? false
  );
}

/** Scores how well a piece matches the rubric's description of an actor. Higher is better. */
export function fitOf(piece: Piece, wanted: ActorDescription, stage: CastChoices): number {
  const [{ ready }, company] = [stage, companyOf(stage)];
  const { actor, role, count } = piece;
  const { view } = ready.window;
  let fit = likeness(piece, wanted);
  if (role === "follower") fit -= 20;
  // With no working key, the player's actor is the one that moves first or was made first.
  if (wanted.controlled && role === "free")
    fit += wanted.moving ? 7 : piece.motion && actor.shape === wanted.shape ? 6 : 2;
  if (wanted.moving !== undefined && role !== "controlled")
    fit += wanted.moving === (piece.motion !== undefined && role !== "still") ? 4 : -4;
  // A free piece with no `motion` moves in every turn of a turn-based game, so it can't be an actor that stands still.
  if (wanted.moving === false && role === "free") fit -= piece.motion ? 6 : 20;
  if (wanted.side !== undefined) {
    // The court may take up only the middle of a wide window.
    const [offset, outward] = [minus(actor, middleOf(view)), OUTWARD[wanted.side]];
    const isOffCentre =
      along(offset, outward) > Math.max(shorterSideOf(view) / 4, Math.abs(along(offset, outward + 90)));
    const isNearest = nearestSide(actor, view) === wanted.side && along(offset, outward) > shorterSideOf(view) / 10;
    const isThere = isOffCentre || isNearest || depthOf(actor, wanted.side, view) < shorterSideOf(view) / 4;
    fit += isThere && !company.emptySides.includes(wanted.side) ? 5 : -20;
  }
  if (wanted.swarm) return fit + Math.min(count, 4) / 2;
  // Scenery comes in rows, in long bars, or as a pen that was never hidden.
  const isBar = longerSideOf(actor.extent) > shorterSideOf(actor.extent) * 2.5;
  // A bar that guards a side lies along it.
  const isEndOn =
    wanted.side !== undefined && widthAlong(actor.extent, OUTWARD[wanted.side]) > shorterSideOf(actor.extent) * 2.5;
  if (wanted.controlled && role !== "controlled" && isEndOn) fit -= 20;
  if (role !== "controlled" && count > 3) fit -= count > MOST_OF_A_FEW ? 1.5 : 1;
  if (isPartOfWall(piece, company)) fit -= 1.5;
  if (role !== "controlled" && isBar !== (wanted.side !== undefined)) fit -= 2;
  // Food is seldom much larger than the steered actor, so a large still thing is more likely an icon or a panel.
  const { steered } = company;
  if (role === "still" && steered && longerSideOf(actor.extent) > longerSideOf(steered.actor.extent) * 2) fit -= 1;
  if (role === "still" && !wanted.controlled && isButton(actor, ready)) fit -= 20;
  return actor.shape === "classic" ? fit - 2 : fit;
}

/** Gives each of the rubric's actors a piece of its own, the best fits first. Ties go to the older actor. */
export function castPieces({ actors }: Pick<Rubric, "actors">, survey: CastChoices): Map<string, Piece> {
  const fits = Object.entries(actors)
    .flatMap(([name, wanted]) => survey.pieces.map((piece) => ({ name, piece, fit: fitOf(piece, wanted, survey) })))
    .filter(({ fit }) => fit >= LEAST_FIT)
    .sort((a, b) => b.fit - a.fit);
  const cast = new Map<string, Piece>();
  for (const { name, piece } of fits) if (!cast.has(name) && ![...cast.values()].includes(piece)) cast.set(name, piece);
  // Fill each actor that is left by taking a piece from another actor, if a spare piece fits that one about as well.
  for (const { name, piece } of fits) {
    const held = fits.find((each) => each.piece === piece && cast.get(each.name) === piece);
    if (cast.has(name) || !held) continue;
    const taken = new Set(cast.values());
    const spare = fits.find((each) => each.name === held.name && !taken.has(each.piece) && each.fit >= held.fit - 2);
    if (spare) cast.set(held.name, spare.piece).set(name, piece);
  }
  return cast;
}

/** Counts the missing actors and the players with no control, among those that should be there from the start. */
export function countLacking(rubric: Rubric, stage: CastChoices): { actors: number; players: number } {
  const cast = castPieces(rubric, stage);
  const wanted = Object.entries(rubric.actors).filter(([, description]) => isThereFromTheStart(description));
  return {
    actors: wanted.filter(([name]) => !cast.has(name)).length,
    players: wanted.filter(([name, { controlled }]) => controlled && cast.get(name)?.role !== "controlled").length,
  };
}

/** The piece that the keys are meant for: the rubric's player or, where it names none, one that they control. */
export function findPlayerPiece(rubric: Rubric, stage: CastChoices): Piece | undefined {
  const name = findNameOf(rubric, "controlled");
  return name ? castPieces(rubric, stage).get(name) : stage.pieces.find(({ role }) => role === "controlled");
}
