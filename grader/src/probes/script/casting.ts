import type { ActorDescription } from "../../rubric/actor-description.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import type { Actor } from "../../scene/index.ts";
import { distance } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import type { Game } from "../game.ts";
import { castPieces, fitOf } from "../play/cast.ts";
import { findAtStart, type Piece } from "../play/pieces.ts";
import { actorTitle } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { isSameKind } from "../sight/kinds.ts";
import { minBy } from "../statistics.ts";

export interface ScriptCast {
  title: string;
  actor?: Actor;
  /** Another actor fits as well. */
  isGuess: boolean;
}

/** Whether a script may look for an actor by what it does. Other rubrics are spared the survey. */
export function mayAskForConduct({ files, scripts, actors }: Rubric): boolean {
  const code = files.filter(({ path }) => scripts.includes(path) || /\.[jt]s$/.test(path));
  const mentions = (word: string) => code.some(({ bytes }) => Buffer.from(bytes).includes(word));
  const isAskedFor = (trait: string) => mentions(trait) || Object.values(actors).some((one) => trait in one);
  return mentions(".actor") && ["controlled", "moving"].some(isAskedFor);
}

/** The actors on the screen, each with what the survey saw of it or of its kind. */
function piecesIn({ scene, scenes }: Game, survey: Survey | undefined): Piece[] {
  const known = survey?.pieces ?? [];
  const start = scenes.find(({ actors }) => actors.length >= (survey?.ready.actors.length ?? 0)) ?? scene;
  const visible = scene.actors.filter((actor) => actor.visible);
  const idsAtStart = new Map(known.map((piece) => [piece, survey && findAtStart(piece, survey, start)?.id]));
  return visible.map((actor, index) => {
    const alike = known.filter((piece) => isSameKind(actor, piece.actor));
    const seen =
      alike.find((piece) => idsAtStart.get(piece) === actor.id) ??
      minBy(alike, (piece) => distance(piece.actor, actor));
    const count = visible.filter((other) => isSameKind(actor, other)).length;
    return { role: "still", keys: [], ...seen, index, actor, start: { ...actor, direction: actor.heading }, count };
  });
}

/** The best match on the screen for one of the rubric's actors, or for a description. */
export function castIn(
  game: Game,
  wanted: string | ActorDescription,
  { rubric }: CheckContext,
  survey?: Survey,
): ScriptCast {
  const isNamed = typeof wanted === "string";
  const stage = { ready: game.scene, pieces: piecesIn(game, survey) };
  const description = (isNamed ? rubric.actors[wanted] : wanted) ?? {};
  const title = isNamed ? actorTitle(rubric, wanted) : titleOf(description);
  const piece = castPieces(isNamed ? rubric : { actors: { wanted } }, stage).get(isNamed ? wanted : "wanted");
  if (!piece) return { title, isGuess: false };
  const fit = fitOf(piece, description, stage);
  const isRival = (other: Piece) => other !== piece && !(description.swarm && isSameKind(other.actor, piece.actor));
  const isGuess = stage.pieces.some((other) => isRival(other) && fitOf(other, description, stage) >= fit);
  return { title, actor: piece.actor, isGuess };
}

function titleOf({ title, controlled, color, shape }: ActorDescription): string {
  return title ?? (controlled ? "The player" : ["The", color, shape ?? "actor"].filter(Boolean).join(" "));
}
