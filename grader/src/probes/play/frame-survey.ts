import type { Rubric } from "../../rubric/rubric.ts";
import type { Actor, Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { isSameKind } from "../sight/kinds.ts";
import { shownActors } from "../sight/space.ts";
import { findBars } from "./bars.ts";
import { countLacking } from "./cast.ts";
import type { KeyEffect } from "./key-effect.ts";
import { runTrial } from "./key-trial.ts";
import { withKindsIn } from "./latecomers.ts";
import { learnKeys } from "./learn-keys.ts";
import { withPointerControl } from "./learn-pointer.ts";
import { isSteered, type Piece, piecesOf, slides } from "./pieces.ts";
import type { Survey } from "./survey.ts";
import type { Watch } from "./watch.ts";
import { findLaterStart, watchGame } from "./watch.ts";

const MAX_LATER_STARTS = 2;
const MAX_UNSTEERED_STEPS = 4;
/** A jump that the start key set off is over within this time. */
const FIRST_JUMP_MS = 450;
const SLOW_STEP_FRAMES = 24;
const MAX_LAG_STEPS = 2;

const leastLagOf = ({ keys }: Piece): number => Math.min(...keys.map(({ lagSteps }) => lagSteps));

const countPlayers = ({ pieces }: Survey): number => pieces.filter(({ role }) => role === "controlled").length;

function findArrival(watch: Watch): Watch | undefined {
  const known = shownActors(watch.ready);
  const isNew = (actor: Actor): boolean => known.every((other) => other.id !== actor.id && !isSameKind(other, actor));
  return findLaterStart(watch, (scene) => shownActors(scene).some(isNew));
}

/** Whether a steered player has gone so far by `until` that it may be at a wall, which makes that too late a start. */
function hasRunFar({ pieces, tracks }: Survey, until: Scene): boolean {
  const stepsOf = ({ index }: Piece): number =>
    tracks[index]?.strides.filter(({ to }) => to.scene.index <= until.index).length ?? 0;
  return pieces.some((piece) => isSteered(piece) && stepsOf(piece) > MAX_UNSTEERED_STEPS);
}

/** Slightly later starts to try, since a game may ignore keys until a countdown or the player's first jump is over. */
function findStartsUnderWay(watch: Watch): Watch[] {
  const { lively, entry, ready } = watch;
  const afterCountdown = entry.leadFrames > 0 && findLaterStart(watch, ({ frame }) => frame >= ready.frame + 2);
  const afterJump =
    entry.gestures.some((gesture) => "key" in gesture) &&
    findLaterStart(watch, ({ timeMs }) => timeMs >= ready.timeMs + FIRST_JUMP_MS);
  return lively ? [afterCountdown, afterJump].flatMap((start) => start || []) : [];
}

/** A game may ignore keys until the player's first step. Each key then seems to work only at its second press. */
function findStartAfterFirstStep(survey: Survey): Watch | undefined {
  const late = survey.pieces.find((piece) => isSteered(piece) && leastLagOf(piece) > MAX_LAG_STEPS);
  const first = late && survey.tracks[late.index]?.strides[0];
  return first && findLaterStart(survey, ({ index }) => index >= first.to.scene.index);
}

/** An actor that rests until its first key, and then steps only two or three times a second, seems to take uneven steps. */
function mayBeSlow({ lively, pieces }: Survey): boolean {
  const isOdd = ({ kind, uneven, lagFrames }: KeyEffect): boolean =>
    kind === "steps" && (uneven || lagFrames > SLOW_STEP_FRAMES / 2);
  return !lively && !pieces.some(isSteered) && pieces.some(({ keys }) => keys.some(isOdd));
}

/** Whether a playthrough's picture stays as it is in `ready`, and its program runs on. */
function showsOnly(ready: Scene, { scenes, scene: last }: Game): boolean {
  const [first = last, ...later] = scenes.slice(ready.index);
  const isSame = ({ actors, shapes, texts }: Scene): boolean =>
    actors === first.actors && shapes === first.shapes && texts === first.texts;
  return canPlayOn(last) && later.every(isSame);
}

function needsNudges(piece: Piece, { actors }: Rubric): boolean {
  const shouldKeepGoing = Object.values(actors).some(({ controlled, moving }) => controlled && moving);
  const restsBetweenKeys = piece.keys.every(({ kind, uneven }) => (kind === "steps" && !uneven) || kind === "glides");
  return shouldKeepGoing && !piece.motion && restsBetweenKeys && !slides(piece);
}

async function tryControls(context: CheckContext, watch: Watch): Promise<Survey> {
  const earlier = context.played().length;
  const pieces = piecesOf(watch, await learnKeys(context, watch)).map((piece) =>
    needsNudges(piece, context.rubric) ? { ...piece, needsNudges: true } : piece,
  );
  const trials = context.played().slice(earlier);
  const failedTrial = trials.find(({ errors, scene }) => errors.length > 0 || scene.program.state === "crashed");
  const found: Survey = {
    ...watch,
    pace: "frames",
    pieces,
    failedTrial,
    isFrozen: [watch.game, ...trials].every((game) => showsOnly(watch.ready, game)),
  };
  const joined = watch.entry.joined ? [] : findBars(found, trials);
  if (joined.length > 0) {
    const whole = await tryControls(context, await watchGame(context, { ...watch.entry, joined }));
    if (countPlayers(whole) > 0) return whole;
  }
  const needsPlayer = countPlayers(found) === 0 || countLacking(context.rubric, found).players > 0;
  return needsPlayer ? { ...found, pieces: await withPointerControl(context, found) } : found;
}

/** Where the player rests until its first key, other things may come only once it has set out. */
async function withThoseAfterFirstKey(context: CheckContext, survey: Survey): Promise<Survey> {
  const [first] = survey.pieces.find((piece) => isSteered(piece) && !piece.motion)?.keys ?? [];
  if (!first) return survey;
  const { phases } = await runTrial(context, survey.entry, [], first.key, first.polled);
  return withKindsIn(phases[0].filter(canPlayOn), survey, 1);
}

/**
 * Tries each control in a playthrough of its own. Play is taken to begin a little later where no control works yet, or
 * where one of the rubric's actors is still to come.
 */
export async function surveyInFrames(context: CheckContext, first: Watch): Promise<Survey> {
  let best = await tryControls(context, first);
  if (mayBeSlow(best)) {
    const patient = await tryControls(context, {
      ...first,
      entry: { ...first.entry, framesPerStep: SLOW_STEP_FRAMES },
    });
    if (patient.pieces.some(isSteered)) best = patient;
  }
  const afterFirstStep = findStartAfterFirstStep(best);
  if (afterFirstStep) {
    const later = await tryControls(context, afterFirstStep);
    if (later.pieces.some((piece) => isSteered(piece) && leastLagOf(piece) <= MAX_LAG_STEPS)) best = later;
  }
  for (const start of findStartsUnderWay(first)) {
    if (countPlayers(best) > 0) break;
    const later = await tryControls(context, start);
    if (countPlayers(later) > 0) best = later;
  }
  const lacking = (found: Survey): number => countLacking(context.rubric, found).actors;
  // While an actor is missing, move the start to the next new arrival, and keep that survey if it finds more actors.
  let watch: Watch | undefined = best;
  for (let count = 0; count < MAX_LATER_STARTS && lacking(best) > 0; count++) {
    watch = findArrival(watch);
    if (!watch) break;
    if (hasRunFar(best, watch.ready)) return withKindsIn([watch.ready], best, 1);
    const later = await tryControls(context, watch);
    const keepsPlayer = countPlayers(later) > 0 || countPlayers(best) === 0;
    if (keepsPlayer && lacking(later) < lacking(best)) best = later;
  }
  return lacking(best) > 0 ? withThoseAfterFirstKey(context, best) : best;
}
