import type { Side } from "../../rubric/checks/settings.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import type { Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { classifyHalt, findSideAhead, outwardPx, readTurn, type Visit } from "../events/edges.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../play/pieces.ts";
import { guardedSide } from "../play/roles.ts";
import { playSession, type Session } from "../play/session.ts";
import { depthOf, longerSideOf, SIDES, shorterSideOf } from "../sight/space.ts";
import { isJump, type Stride } from "../sight/track.ts";
import { titled } from "../titled.ts";
import { findComputerGuards, isOnItsWayOut, putBefore, putBehind } from "./computer-guard.ts";
import { guardAll } from "./guarding.ts";
import { isFarFromWall, putNearer } from "./put-ball.ts";
import { continuesMatch, serveAgain } from "./serve-again.ts";

/** A playthrough in which the players go after an actor that nobody steers, such as a ball. */
export interface Rally {
  game: Game;
  ready: Scene;
  strides: Stride[];
  visits: Visit[];
  /** Each time that a paddle returned the ball: its side, and whether a player there was moving just then. */
  returns: { side: Side; wasMoving: boolean }[];
  isStaged: boolean;
}

interface RallyPlan {
  open: Side | null;
  attempt: number;
  isHurried: boolean;
}

/** How far the ball may travel in one rally, in lengths of the window. */
const LONGEST_WAY = 7;
/** How many seeds are tried, each of which may serve the ball another way. */
export const MAX_RALLIES = 3;
const MAX_FRAMES = 30_000;
/** Each side is seen twice, but only once in a game that takes more frames than this. */
const SLOW_GAME_FRAMES = 600;
const MAX_STAGINGS = 3;
/** Where on a paddle to hit the ball, in turn: some games only angle the ball when it hits near an end. */
const AIMS = [0, 0.25, -0.25, -0.25, 0.25];

/** Off a paddle's very end, most games send the ball steeply: to a wall that it hasn't met, or past a computer. */
const SHARP_AIMS = [0.42, 0.42, -0.42, -0.42];

/**
 * Plays the paddles a few frames at a time, and reads the ball's new strides for what it did at the sides. It stops
 * when each side has been seen often enough, or the ball has stopped for good.
 */
async function play(
  session: Session,
  ball: Piece,
  rubric: Rubric,
  { open, attempt, isHurried }: RallyPlan,
): Promise<Rally> {
  const isRetry = attempt > 0;
  const { game, ready, survey } = session;
  const track = session.track(ball);
  track.newOneComes = "anywhere";
  const { strides } = track;
  const players = survey.pieces.filter(({ role }) => role === "controlled");
  const computers = findComputerGuards(rubric, survey);
  const hasSwarm = Object.values(rubric.actors).some(({ swarm }) => swarm);
  const visits: Visit[] = [];
  const lookBack = (at: number): Scene => {
    const px = (strides[at] as Stride).px;
    return (strides[Math.max(0, at - Math.ceil(shorterSideOf(ready.window.view) / 6 / px))] as Stride).from.scene;
  };
  const guarded = [
    ...players.map((player) => guardedSide(player, ready.window.view)),
    ...computers.map(({ side }) => side),
  ];
  const returns: Rally["returns"] = [];
  let [read, wayPx, returnedPx] = [0, 0, 0];
  /** How often in a row each side has done the opposite of what this rally is for. */
  const thwarted = new Map<Side, number>();
  let stagings = 0;
  const walls = isHurried ? SIDES.filter((side) => !guarded.includes(side)) : [];
  const aims = isRetry || computers.some(({ side }) => side === open) ? SHARP_AIMS : AIMS;
  // Where the ball can't be placed, the computer is given a second ball to miss before the rally is given up.
  const patience = open && game.abilities.stages ? 1 : 2;
  const isThwarting = (side: Side): boolean => stagings < MAX_STAGINGS && (thwarted.get(side) ?? 0) >= patience;
  let settled = { way: 0, visits: 0 };
  while (wayPx < longerSideOf(ready.window.view) * LONGEST_WAY && session.scene.frame - ready.frame < MAX_FRAMES) {
    const pxPerFrame = (strides.at(-1)?.px ?? 10) / (ball.motion?.framesPerStep ?? 1);
    const stroke = { aim: aims[returns.length % aims.length] ?? 0, sweeps: isRetry && returns.length > 0 };
    const frames = guardAll(session, players, track, pxPerFrame, open, stroke);
    const count = strides.length;
    const thwarting = computers.find(({ side }) => isThwarting(side) && isOnItsWayOut(track, side, session));
    const wall = walls.find(
      (side) => visits.every((each) => each.side !== side) && isFarFromWall(track, side, session),
    );
    if (thwarting) {
      stagings += 1;
      thwarted.delete(thwarting.side);
      if (!(await (open ? putBehind : putBefore)(session, track, thwarting))) break;
    } else if (wall) {
      stagings += 1;
      if (!(await putNearer(session, track, wall))) break;
    } else await session.frames(frames);
    const isResting = strides.length === count;
    if (isResting) for (const player of players) session.hold(player, undefined);
    const halted = isResting && !(await session.awaitMove(ball));
    // Read each new stride with its neighbours, and record paddle returns and visits to the sides. Leave a stride for
    // the next pass if its meaning depends on strides that are yet to come.
    for (; read < strides.length; read++) {
      const [earlier, last, next] = [strides[read - 2], strides[read - 1], strides[read] as Stride];
      if (!last || (earlier && isJump(last, earlier.px))) continue;
      const turn = readTurn(strides, read, { open, guarded, halted });
      if (turn === "pending") break;
      if (!isJump(next, last.px)) wayPx += next.px;
      // Also look one stride further back: a game that snaps the ball to the paddle adds a step along its face.
      const turnsFrom = (side: Side) =>
        (outwardPx(last, side) || outwardPx(earlier ?? last, side)) > 0 && outwardPx(next, side) < 0;
      const returned = turn ? undefined : guarded.find(turnsFrom);
      if (returned) {
        const movesThen = (player: Piece): boolean =>
          guardedSide(player, ready.window.view) === returned &&
          session.track(player).strides.some(({ to }) => to.scene.index === next.to.scene.index);
        returns.push({ side: returned, wasMoving: players.some(movesThen) });
        returnedPx = wayPx;
      }
      // An open side should let the ball through, and any other should send it back.
      const against = open ? (!turn && turnsFrom(open) ? open : undefined) : turn?.side;
      if (against) thwarted.set(against, (thwarted.get(against) ?? 0) + 1);
      const wasOut = visits.at(-1)?.mode === "leave";
      if (!turn || (wasOut && turn.mode === "leave")) continue;
      // Some games make their pause after a point by letting the ball fly on out of sight.
      const outing = wasOut && turn.mode === "respawn" ? visits.pop() : undefined;
      visits.push({
        side: turn.side,
        mode: turn.mode,
        game,
        spot: last.to,
        stepPx: last.px,
        next: (strides[read + turn.slidSteps] as Stride).to,
        before: outing?.before ?? lookBack(read - 1),
        after: next.to.scene,
        isStaged: stagings > 0 && turn.mode !== "respawn",
      });
      settled = { way: wayPx + Math.max(last.px * 3, shorterSideOf(ready.window.view) / 20), visits: visits.length };
      read += turn.slidSteps;
    }
    const latest = visits.at(-1);
    // Keep extending the latest visit until the ball has gone a little further, so that a late effect is included.
    if (latest && settled.visits > 0) latest.after = session.scene;
    if (wayPx >= settled.way) settled = { way: 0, visits: 0 };
    const last = strides.at(-1);
    const side = halted && last && !isJump(last, strides.at(-2)?.px ?? last.px) ? findSideAhead(last, open) : undefined;
    // The ball stopped at a side. That is a respawn if a new serve continues the match; otherwise the rally is over.
    if (last && side) {
      const before = lookBack(strides.length - 1);
      const mode = classifyHalt(track, side, session.showsEnd(before));
      const visit = { side, game, spot: last.to, stepPx: last.px, before, after: session.scene };
      if (!(await serveAgain(session, ball)) || !continuesMatch(session, ball, before)) {
        visits.push({ ...visit, mode, isStaged: stagings > 0 && mode !== "end" });
        break;
      }
      visits.push({ ...visit, mode: "respawn", next: track.spot, after: session.scene });
      read = strides.length;
    } else if (halted && !(await serveAgain(session, ball))) break;
    const times = session.scene.frame - ready.frame > SLOW_GAME_FRAMES ? 1 : 2;
    const timesAt = (side: Side): number =>
      (guarded.includes(side) && !open ? returns : visits).filter((each) => each.side === side).length;
    // Done once the open side was seen often enough or, with none open, every side was and the last return is well
    // past.
    const isDone =
      settled.visits === 0 &&
      (open
        ? timesAt(open) >= times
        : !hasSwarm &&
          SIDES.every((each) => timesAt(each) >= times) &&
          wayPx > returnedPx + longerSideOf(ready.window.view) / 4);
    const hasSeenWalls = isHurried && settled.visits === 0 && walls.every((side) => timesAt(side) > 0);
    const { view } = ready.window;
    const isLost = latest && (halted || depthOf(track.actor, latest.side, view) < -shorterSideOf(view));
    if (latest?.mode === "leave" ? isLost : isDone || hasSeenWalls) break;
  }
  return { game, ready, strides, visits, returns, isStaged: stagings > 0 };
}

function startRally(context: CheckContext, index: number, plan: RallyPlan): Promise<Rally> {
  const title = titled(plan.open ? `Leaving the ${plan.open} side open` : "Keeping it in play", plan.attempt);
  return playSession(context, title, (session) =>
    play(session, session.survey.pieces.find((piece) => piece.index === index) as Piece, context.rubric, plan),
  );
}

/** The players keep the piece at `index` in play, except that those who guard the `open` side let it pass. */
export function playRally(context: CheckContext, index: number, open: Side | null, attempt: number): Promise<Rally> {
  return startRally(context, index, { open, attempt, isHurried: false });
}

/** Like `playRally` with no side open, but the piece is moved nearer to each unvisited wall that it heads for. */
export function playHurriedRally(context: CheckContext, index: number, attempt: number): Promise<Rally> {
  return startRally(context, index, { open: null, attempt, isHurried: true });
}
