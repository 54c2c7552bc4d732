import type { ActorDescription } from "../../rubric/actor-description.ts";
import {
  type Box,
  boundsOf,
  boxOf,
  describeEnd,
  encloses,
  grow,
  heightOf,
  middleOf,
  overlaps,
  type Scene,
  type Shape,
  widthOf,
} from "../../scene/index.ts";
import { blocked, type CheckResult, fail, graderTrouble, restsOnGuess } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { findQuestion } from "../play/answers.ts";
import { findUnreadAnswer } from "../play/bad-guess.ts";
import { castPieces } from "../play/cast.ts";
import { boundKeys, hasKeysToMoveBy } from "../play/opening.ts";
import { hasControls } from "../play/pieces.ts";
import { actorTitle } from "../play/roles.ts";
import { findOtherSides, SIDE_SHARE } from "../play/sideways.ts";
import type { Survey } from "../play/survey.ts";
import { kindOf } from "../sight/kinds.ts";
import { depthOf, longerSideOf, OUTWARD, shorterSideOf, shownActors, widthAlong } from "../sight/space.ts";
import { groupBy } from "../statistics.ts";
import { explainNoPlay } from "./with-turns.ts";

/** A line or a backdrop that is longer than this share of the window is no actor. */
const SCENERY_SHARE = 0.8;
const FEWEST_OF_A_PATTERN = 10;
const FEWEST_FRAMES_OF_A_RUN = 3;

function takesInput(scene: Scene): boolean {
  return boundKeys(scene).length > 0 || scene.controls.clicks || scene.controls.pointer === true;
}

/** The picture changes although no actor moves: the game draws its things as paint, which the grader can't follow. */
export function isPainted({ game, ready, lively, pace }: Survey): boolean {
  const later = game.scenes.slice(ready.index);
  return (
    pace === "frames" &&
    !lively &&
    later.filter((scene, at) => at > 0 && scene.shapes !== later[at - 1]?.shapes).length > 3
  );
}

/**
 * Whether the game runs and binds movement keys, but shows no actor. It may draw pixel by pixel, which isn't recorded.
 */
function playsUnseen({ game: { scene }, ready, pieces }: Survey): boolean {
  const hasRun = scene.frame - ready.frame > FEWEST_FRAMES_OF_A_RUN && scene.program.state !== "crashed";
  return pieces.length === 0 && hasRun && hasKeysToMoveBy(ready);
}

/** Whether the screen is only plain shapes that no key changes, with no words, pictures or clicks to suggest a menu. */
function isStillLife({ isFrozen, pieces, ready }: Survey): boolean {
  const hasPictures = ready.actors.some(({ image }) => image) || ready.shapes.some(({ form }) => form === "image");
  const mayBeMenu = ready.texts.length > 0 || hasPictures || ready.controls.clicks;
  return isFrozen === true && pieces.length > 0 && !mayBeMenu;
}

/**
 * The shapes that aren't part of a repeated pattern, such as a board's cells. Only these could be an overlooked actor.
 */
function findLoneShapes({ shapes }: Scene): Shape[] {
  const lookOf = (shape: Shape): string => {
    const box = boundsOf(shape);
    return [
      shape.site,
      shape.form,
      shape.color,
      shape.outline,
      shape.name,
      ...[widthOf(box), heightOf(box)].map(Math.round),
    ].join();
  };
  return [...groupBy(shapes, lookOf).values()].filter(({ length }) => length < FEWEST_OF_A_PATTERN).flat();
}

/** The boxes of what could be a missing actor: `paint`, one-character texts, and actors of a kind that has no role. */
function findUnexplained(context: CheckContext, survey: Survey, paint: readonly Shape[]): Box[] {
  const known = [
    ...castPieces(context.rubric, survey).values(),
    ...survey.pieces.filter(({ role }) => role === "follower"),
  ];
  const kinds = new Set(known.map(({ actor }) => kindOf(actor)));
  const strangers = [...survey.ready.actors, ...survey.game.scene.actors].filter(
    (actor) => actor.visible && actor.shape !== "classic" && !kinds.has(kindOf(actor)),
  );
  // A library that retains its shapes also lists those that draw an actor, and widgets outside the field. Skip both.
  const actors = shownActors(survey.ready).map((actor) => grow(boxOf(actor), 2));
  const isExplained = (box: Box): boolean =>
    !overlaps(box, survey.ready.window.view) || actors.some((actor) => encloses(actor, box));
  const loose = paint.filter((shape) => !(shape.retained && isExplained(boundsOf(shape))));
  // A game may write a sign such as "@" where others draw a shape.
  const signs = survey.ready.texts.filter(({ text }) => /^[^\d\s:|-]$/u.test(text.trim()));
  return [...loose.map(boundsOf), ...strangers.map(boxOf), ...signs.map(({ box }) => box)];
}

/** Whether something that is drawn could be the missing actor. Once the game is in play, its size and place must fit. */
function mayBeOverlooked(context: CheckContext, survey: Survey, { side, swarm }: ActorDescription): boolean {
  const players = survey.pieces.filter(hasControls);
  // A game that runs and takes no input has no menu to get past.
  const isInPlay = players.length > 0 || (survey.lively && !takesInput(survey.game.scene));
  const paint = !isInPlay || swarm ? survey.ready.shapes : findLoneShapes(survey.ready);
  const unexplained = findUnexplained(context, survey, paint);
  if (!isInPlay) return unexplained.length > 0;
  // Two players may face each other across the other two sides.
  const cast = new Set(castPieces(context.rubric, survey).values());
  if (side && players.length > 1 && players.some((player) => !cast.has(player))) return true;
  const { view } = survey.ready.window;
  return unexplained.some((box) => {
    if (longerSideOf(box) > shorterSideOf(view) * SCENERY_SHARE) return false;
    if (!side) return true;
    const isEndOn = widthAlong(box, OUTWARD[side]) > shorterSideOf(box) * 2;
    return !isEndOn && depthOf(middleOf(box), side, view) < widthAlong(view, OUTWARD[side]) * SIDE_SHARE;
  });
}

/** The result of a check for which the rubric's actor `name` wasn't found. */
export function explainAbsence(context: CheckContext, survey: Survey, name: string): CheckResult {
  const { game, ready, pieces, presses } = survey;
  if (presses && pieces.length === 0) return explainNoPlay(presses);
  const [end, evidence] = [describeEnd(game.scene), game.moment(ready)];
  const prompt = findQuestion(game.scene)?.prompt ?? findUnreadAnswer(game);
  if (pieces.length === 0 && prompt !== undefined)
    return graderTrouble(`Play never began. No answer got past "${prompt.trim()}".`, game.moment(game.scene));
  const crashedInSetUp = ready.program.state === "crashed" && !survey.guessed;
  const isUnread = isPainted(survey) || playsUnseen(survey);
  if ((pieces.length === 0 || crashedInSetUp) && end && !isUnread)
    return blocked(`Play never began. ${end}`, game.moment(game.scene));
  const { side } = context.rubric.actors[name] ?? {};
  const otherSides = side && findOtherSides(survey, side);
  if (otherSides) {
    const seen = `The players face each other from the ${otherSides.join(" and ")}.`;
    return fail(`${seen} ${actorTitle(context.rubric, name)} should be at the ${side}.`, evidence);
  }
  const result = fail(`${actorTitle(context.rubric, name)} was not found on the screen when play began.`, evidence);
  // A picture that never changes and takes no input hides nothing that could earn points.
  if (
    pieces.length === 0 &&
    !takesInput(game.scene) &&
    !survey.lively &&
    !isPainted(survey) &&
    game.scene.actors.length === 0
  )
    return result;
  if (isStillLife(survey)) return result;
  const mayBeButtons = ready.controls.clicks && !survey.lively && ready.texts.length > 1 && !pieces.some(hasControls);
  const mayBeMenu =
    mayBeButtons || (pieces.length === 0 && (ready.texts.length > 0 || survey.entry.gestures.length > 0));
  const mayBeDrawn = !presses && mayBeOverlooked(context, survey, context.rubric.actors[name] ?? {});
  return mayBeMenu || mayBeDrawn || isUnread
    ? restsOnGuess(result, "The grader may have overlooked something that is drawn.")
    : result;
}
