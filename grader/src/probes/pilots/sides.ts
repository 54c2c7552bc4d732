import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import { type Actor, ahead, distance } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { classifyHalt, classifyStride, findSideAhead, outwardPx, type Visit } from "../events/edges.ts";
import { isStirring } from "../events/game-end.ts";
import { canBeSteered, hasControls, longestStepPx, type Piece, slides } from "../play/pieces.ts";
import { guardedSide } from "../play/roles.ts";
import { findBearing, playSession, type Session } from "../play/session.ts";
import { type Survey, surveyPlay } from "../play/survey.ts";
import { kindOf } from "../sight/kinds.ts";
import {
  along,
  depthOf,
  isSameWay,
  longerSideOf,
  OUTWARD,
  opposingSide,
  opposite,
  shorterSideOf,
  shownActors,
} from "../sight/space.ts";
import { isJump, type Stride, untilJump } from "../sight/track.ts";
import { findComputerGuards } from "./computer-guard.ts";
import { MAX_RALLIES, playHurriedRally, playRally, type Rally } from "./rally.ts";
import { startsAgainAt, steerInto, visitOf } from "./steer-into.ts";
import { Steerer } from "./steerer.ts";

const MAX_PUSHES = 3000;
const NEW_ROUND_SCENES = 3;
const MAX_ROUNDS = 6;
const FEWEST_RETURNS = 3;
const FEW_THINGS = 20;
const ORIGIN = { x: 0, y: 0 };

/** The things that move by themselves and are alone of their kind. */
const findBalls = ({ survey }: Session): Piece[] =>
  survey.pieces.filter(({ role, count }) => role === "free" && count === 1);

/** Whether a ball ended its way at a side that a player guards. */
function hasLostBall(session: Session, player: Piece): boolean {
  const { view } = session.ready.window;
  const guarded = [guardedSide(player, view), opposingSide(guardedSide(player, view))];
  return findBalls(session)
    .flatMap((ball) => untilJump(session.track(ball).strides).slice(-1))
    .some((last) => guarded.some((side) => findSideAhead(last, side) === side));
}

/** Whether a ball has just been put back, as after a point. Many games put the players back with it. */
function isNewRound(session: Session): boolean {
  return findBalls(session).some((ball) => {
    const { strides } = session.track(ball);
    const isFresh = ({ to }: Stride): boolean => session.scene.index - to.scene.index <= NEW_ROUND_SCENES;
    return strides.some((stride, at) => isFresh(stride) && isJump(stride, strides[at - 1]?.px ?? stride.px));
  });
}

/**
 * Pushes a player towards a side until it leaves, is moved back or stops. After a stop it pushes the other way, to tell
 * a wall from the end of the game.
 */
async function pushInto(session: Session, piece: Piece, side: Side): Promise<Visit | undefined> {
  const track = session.track(piece);
  const { view } = session.ready.window;
  const stepPx = longestStepPx(piece);
  const push = (direction: number) => () => session.drive(piece, ahead(ORIGIN, direction, stepPx));
  const pxUntilNear = (actor: Actor): number =>
    depthOf(actor, side, view) - shorterSideOf(view) / 4 - longerSideOf(piece.actor.extent) / 2;
  const isNear = (stride: Stride): boolean => pxUntilNear(stride.to.actor) < 0;
  const idleFrames = 6 + 2 * Math.max(1, ...piece.keys.map(({ framesPerStep }) => framesPerStep));
  let last: Stride | undefined;
  for (let pushes = 0, idle = 0, rounds = 0; pushes < MAX_PUSHES && rounds < MAX_ROUNDS; pushes++) {
    push(OUTWARD[side])();
    // Far from the side, a held key needs no watching.
    const farFrames = last && idle === 0 && session.isHolding(piece) ? pxUntilNear(track.actor) / stepPx : 0;
    if (farFrames >= 2) await session.frames(Math.floor(farFrames));
    const count = track.strides.length;
    const { heading } = track.actor;
    await session.frames(1);
    const next = track.strides[count];
    const visit = (mode: EdgeMode) => last && visitOf(session, side, mode, last, next);
    const wasHalted = idle * 2 >= idleFrames;
    idle = next || track.actor.heading !== heading ? 0 : idle + 1;
    const hasTurned = piece.keys.some(({ kind }) => kind === "turns") && !isSameWay(heading, track.actor.heading);
    const seen = next && classifyStride(last ?? next, next, side, stepPx, !hasTurned);
    if (seen === "leave") return visit(seen);
    if (next && outwardPx(next, side) > 0) last = next;
    else if (seen && isNewRound(session)) {
      if (wasHalted && last && isNear(last)) return visit("stop");
      [last, rounds] = [undefined, rounds + 1];
    } else if (seen && last && isNear(last)) return visit(seen);
    if (idle < idleFrames) continue;
    // It may only be a pause, as after a point.
    if (!(last && isNear(last)) && (await session.awaitMove(piece, push(OUTWARD[side])))) continue;
    const held = track.spot;
    const { gone } = track;
    // If play went on while the player stood at the side, a later end of the game isn't caused by that side.
    const wasHeld = !gone && !session.showsEnd(held.scene) && isStirring(session.game.scenes.slice(-3));
    const answers = await session.awaitMove(piece, push(opposite(OUTWARD[side])));
    const isOver =
      !wasHeld && session.showsEnd(session.ready) && (!answers || session.scene.program.state === "waiting");
    const mode = classifyHalt({ spot: held, gone }, side, isOver);
    if (mode === "end" && (!(last && isNear(last)) || hasLostBall(session, piece))) return undefined;
    return { side, mode, game: session.game, spot: held, stepPx, before: held.scene, after: session.scene };
  }
  return undefined;
}

/**
 * Whether a piece must be steered to a side. A paddle that keeps sliding after a key press can simply be pushed, unless
 * it also moves by itself across the line that its keys move it on.
 */
function needsSteering(piece: Piece): boolean {
  const across = (piece.keys[0]?.direction ?? 0) + 90;
  const goesAcross =
    piece.motion !== undefined && Math.abs(along(ahead(ORIGIN, piece.motion.direction, 1), across)) > 0.1;
  return canBeSteered(piece) && (!slides(piece) || goesAcross);
}

export function canHeadFor(piece: Piece, side: Side): boolean {
  if (needsSteering(piece)) return true;
  if (piece.pointer?.[side === "left" || side === "right" ? "x" : "y"]) return true;
  return piece.keys.some(
    (effect) =>
      effect.kind !== "turns" &&
      (findBearing(effect, piece) !== undefined || isSameWay(effect.direction, OUTWARD[side])),
  );
}

/** Whether one of a few still things, such as a bomb, lay just ahead of the actor when the game ended. */
function mayHaveHitSomething({ spot, side, stepPx }: Visit, pieces: Piece[]): boolean {
  const things = pieces.filter(({ role, count }) => role === "still" && count <= FEW_THINGS);
  const next = ahead(spot.actor, OUTWARD[side], stepPx);
  return shownActors(spot.scene).some(
    (other) => distance(other, next) < stepPx / 2 && things.some(({ actor }) => kindOf(actor) === kindOf(other)),
  );
}

/** The times that something which nobody steers came to a side, in the first rallies that bring it there. */
async function rallyTo(context: CheckContext, survey: Survey, index: number, side: Side): Promise<Visit[]> {
  const { stages } = survey.game.abilities;
  const guarded = survey.pieces.filter(hasControls).map((player) => guardedSide(player, survey.ready.window.view));
  const computers = findComputerGuards(context.rubric, survey).map((guard) => guard.side);
  const seen: Visit[] = [];
  /** The first try with no open side in which the ball moved towards `side` or away from it. */
  let slanted: number | undefined;
  const rally = async (open: Side | null, attempt: number, isHurried = false): Promise<void> => {
    const { visits, strides } = await (isHurried
      ? context.memoize(playHurriedRally, index, attempt)
      : context.memoize(playRally, index, open, attempt));
    seen.unshift(...visits.filter((visit) => visit.side === side));
    if (!open && strides.some((stride) => outwardPx(stride, side) !== 0)) slanted ??= attempt;
  };
  const others = new Set([...computers.filter((each) => each === side), ...guarded, ...computers]);
  for (const open of guarded.includes(side) ? [side, null] : [null, ...others]) {
    await rally(open, 0);
    // Keep trying if the ball only stopped there, since that may have been the last point of a match.
    if (seen.some(({ mode }) => mode !== "stop")) break;
  }
  // Another seed serves the ball another way. Against the computer, a rally with no placing of the ball is long.
  const rallies = computers.includes(side) && !stages ? 2 : MAX_RALLIES;
  const open = others.has(side) ? side : null;
  for (let attempt = 1; attempt < rallies && seen.length === 0; attempt++) await rally(open, attempt);
  if (seen.length === 0 && !open && stages && slanted !== undefined) await rally(null, slanted, true);
  return seen;
}

async function visitSide(context: CheckContext, index: number, side: Side): Promise<Visit[]> {
  const survey = await surveyPlay(context);
  const { pieces, ready } = survey;
  const piece = pieces.find((each) => each.index === index) as Piece;
  if (piece.role !== "controlled") return piece.motion ? rallyTo(context, survey, index, side) : [];
  // Something else may end the game on the way there.
  const visits: Visit[] = [];
  for (const attempt of canHeadFor(piece, side) ? ["", ", again"] : []) {
    const visit = await playSession(context, `Going to the ${side} edge${attempt}`, (session) =>
      needsSteering(piece)
        ? steerInto(new Steerer(session, piece), side, attempt !== "")
        : pushInto(session, piece, side),
    );
    const mayBeNewGame = visit?.mode === "respawn" && needsSteering(piece);
    if (mayBeNewGame && (await context.memoize(startsAgainAt, index, side))) visit.mode = "end";
    const isAtEdge =
      visit && depthOf(visit.spot.actor, side, ready.window.view) < longerSideOf(piece.actor.extent) + visit.stepPx * 2;
    const isInDoubt = visit?.mode === "end" && needsSteering(piece) && mayHaveHitSomething(visit, pieces);
    if (isAtEdge && !isInDoubt) return [visit];
    if (visit) visits.push(visit);
  }
  const depth = ({ spot }: Visit): number => depthOf(spot.actor, side, ready.window.view);
  return visits.sort((a, b) => depth(a) - depth(b)).slice(0, 1);
}

/** The times that a piece was brought to a side. None where it couldn't be. */
export function findVisits(context: CheckContext, { index }: Piece, side: Side): Promise<Visit[]> {
  return context.memoize(visitSide, index, side);
}

/**
 * Whether the computer guards a side, and sent the ball back again and again while the opposite side could be reached.
 */
export async function isNeverBeaten(context: CheckContext, ball: Piece, side: Side): Promise<boolean> {
  const isGuarded = findComputerGuards(context.rubric, await surveyPlay(context)).some((guard) => guard.side === side);
  if (!isGuarded || (await findVisits(context, ball, side)).length > 0) return false;
  const rallies = [
    await context.memoize(playRally, ball.index, null, 0),
    await context.memoize(playRally, ball.index, side, 0),
  ];
  const returns = rallies.flatMap((rally) => rally.returns).filter((each) => each.side === side);
  return returns.length >= FEWEST_RETURNS && (await findVisits(context, ball, opposingSide(side))).length > 0;
}

/**
 * Whether a ball never moved towards a side or away from it, however it was served and wherever the players took it.
 */
export async function staysLevelWith(context: CheckContext, ball: Piece, side: Side): Promise<boolean> {
  const rallies: Rally[] = [];
  for (let attempt = 0; attempt < MAX_RALLIES; attempt++)
    rallies.push(await context.memoize(playRally, ball.index, null, attempt));
  const wasPlayed = rallies.every(({ returns, visits }) => returns.length + visits.length > 0);
  const { pieces } = await surveyPlay(context);
  const returns = rallies.flatMap((rally) => rally.returns);
  const maySpin =
    returns.length > 0 && pieces.some(({ keys, pointer }) => pointer || keys.some(({ kind }) => kind !== "steps"));
  if (maySpin && !returns.some(({ wasMoving }) => wasMoving)) return false;
  return wasPlayed && rallies.every(({ strides }) => strides.every((stride) => outwardPx(stride, side) === 0));
}

/** The first visit of the kind that happened most. */
export function usualVisit(visits: Visit[]): Visit | undefined {
  const count = ({ mode }: Visit): number => visits.filter((visit) => visit.mode === mode).length;
  return visits.toSorted((a, b) => count(b) - count(a))[0];
}
