import { type Actor, ahead, type Box, distance, middleOf, type Point, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { type Ending, pauseSince, readEnding } from "../events/game-end.ts";
import { findShown, type Occurrence, TOUCH_SLACK_PX, wasTaken } from "../events/occurrence.ts";
import { beginsNewGame } from "../events/restarts.ts";
import { findAtStart, type Piece } from "../play/pieces.ts";
import { playSession, type Session } from "../play/session.ts";
import { readAgain, readCounters } from "../sight/counters.ts";
import { isSameKind } from "../sight/kinds.ts";
import { arenasOf, depthOf, gapBetween, longerSideOf, nearestSide, shownActors } from "../sight/space.ts";
import { mayBeNextItem } from "../sight/successor.ts";
import { isJump, type Stride } from "../sight/track.ts";
import { readBody, type Trail, trailOf } from "../sight/trail.ts";
import { minBy } from "../statistics.ts";
import { Steerer } from "./steerer.ts";

/** A touch within this many pixels of the centre is one that any game counts. */
const EXACT_PX = 3;
/** Prey that grows and shrinks in place shifts its middle by less than this, through rounding. */
const SAME_PLACE_PX = 2;
const LONGEST_WAIT_FOR_PREY_MS = 4000;

/** Where `head` is when its top left corner lies on that of `prey`. */
function cornerCellOf(prey: Actor, { extent }: Actor): Point {
  return { x: prey.x + prey.extent.left - extent.left, y: prey.y + prey.extent.top - extent.top };
}

const hasNewCount = (before: Scene, after: Scene): boolean =>
  readCounters(before).some((counter) => readAgain(counter, after)?.value !== counter.value);

/** Steers an actor that keeps going into another, again and again. */
export class Chase {
  readonly steerer: Steerer;
  readonly occurrences: Occurrence[] = [];
  /** Touches off centre that left the prey where it was, or that had no other effect. A game may fairly take those for misses. */
  readonly glancing: Occurrence[] = [];
  ending: Ending | undefined;
  private target: Actor | undefined;
  /** Where the two differ in size, the prey may only count as caught when their top left corners meet. */
  private corner: "untried" | "aimed at" | "missed" = "untried";

  constructor(
    readonly session: Session,
    piece: Piece,
    private readonly prey: Piece,
  ) {
    this.steerer = new Steerer(session, piece, prey);
    this.target = findAtStart(prey, session.survey, session.ready);
  }

  get cellPx(): number {
    return this.steerer.stepPx * this.steerer.stepsPerCell;
  }

  /**
   * Steers into the prey once. `draws` scripts the random numbers that follow the touch. Returns false if the prey
   * wasn't touched or the game ended.
   */
  async touch(draws: number[] = []): Promise<boolean> {
    const { steerer, session, prey } = this;
    const { game } = session;
    let earlier = { scene: session.scene, body: readBody(steerer, session.scene, this.target) };
    // Step towards the prey until the head is on it or it is taken. Then go on for a few cells, and record the effect.
    for (let steps = 0; steps < (longerSideOf(session.ready.window.view) * 4) / steerer.stepPx; steps++) {
      const other = (await this.awaitTarget()) && this.findTarget();
      if (!other) return false;
      const { actor } = steerer.track;
      const isClose = gapBetween(actor, other) < steerer.stepPx + TOUCH_SLACK_PX;
      if (!isClose) earlier = { scene: session.scene, body: readBody(steerer, session.scene, other) };
      else if (draws.length > 0) game.queue({ do: "random", values: draws });
      // A large meal goes on adding to the body long after it was eaten.
      steerer.bodySteps = Math.max(steerer.bodySteps, earlier.body.lengthPx / this.cellPx + 3);
      const aim = this.corner === "aimed at" ? cornerCellOf(other, actor) : other;
      const goesOn = await this.step(steerer.wayTo(aim));
      const head = steerer.track.actor;
      const offPx = Math.max(Math.abs(head.x - aim.x), Math.abs(head.y - aim.y));
      // Some games want the two within a few pixels, so it goes as near as its steps allow.
      const isOnIt = offPx <= Math.max(steerer.stepPx / 2, Math.min(this.cellPx / 2, EXACT_PX));
      // A game may also move prey that has come to lie on the body, while the head goes away from it.
      const isNearing = distance(head, other) <= distance(actor, other) || gapBetween(actor, other) < 0;
      const isTaken = isClose && isNearing && wasTaken(other, session.scene, prey.motion?.stepPx ?? 0);
      if (!goesOn && (!isClose || this.hasRunAground())) return false;
      if (goesOn && !isOnIt && !isTaken) continue;
      const at = session.scene;
      // A meal may add a step of its own, which takes the head past the prey.
      const wasReached = [head, ...trailOf(steerer).slice(0, 1)].some(
        ({ x, y }) => gapBetween({ ...head, x, y }, other) < 0,
      );
      const isClean = goesOn && (await this.cruise(other, earlier.body));
      if (this.ending && this.hasRunAground()) return false;
      const hasOnlyBlinked =
        !isOnIt && !this.ending && this.target !== undefined && distance(this.target, other) < SAME_PLACE_PX;
      if (hasOnlyBlinked) continue;
      const body = { before: earlier.body, after: readBody(steerer, session.scene, this.findTarget()) };
      steerer.bodySteps = body.after.lengthPx / this.cellPx + 3;
      const { ending } = this;
      const isLeft = !ending && !wasTaken(other, session.scene, prey.motion?.stepPx ?? 0);
      // The prey stayed put: aim at its top left corner next time, or give up on the corner if that was just tried.
      if (isLeft && this.corner !== "missed" && distance(cornerCellOf(other, head), other) > steerer.stepPx / 3) {
        this.corner = this.corner === "untried" ? "aimed at" : "missed";
        return true;
      }
      // Prey may also go by a timer of its own, just before the head gets there.
      const hasSlippedAway = !wasReached && body.after.others <= body.before.others && !ending;
      const isGlancing = (isLeft && offPx > EXACT_PX) || (hasSlippedAway && !hasNewCount(earlier.scene, session.scene));
      if (isClean || ending) {
        (isGlancing ? this.glancing : this.occurrences).push({
          game,
          before: earlier.scene,
          at,
          after: session.scene,
          actor: head,
          other,
          body,
          ending,
        });
      }
      return !ending;
    }
    return false;
  }

  /** False when the game ended with this step. */
  async step(way?: number): Promise<boolean> {
    const { game, scene: before } = this.session;
    const stride = await this.steerer.step(way);
    const ending = readEnding({
      before,
      after: game.scene,
      play: stride ? "goes on" : "frozen",
      pause: pauseSince(game.scenes, before),
      isPutBack: stride && this.isPutBack(stride),
    });
    if (ending) this.ending = ending;
    return !this.ending;
  }

  /** In the open field, any jump is a restart. */
  private isPutBack(stride: Stride): boolean {
    const { stepPx, piece } = this.steerer;
    return isJump(stride, stepPx) && (!this.isByWall() || beginsNewGame(stride, [piece.actor], this.cellPx));
  }

  /** The head's last ordinary step. */
  private get lastStep(): Stride | undefined {
    return this.steerer.track.findLastStep(this.steerer.stepPx);
  }

  /** Whether the head's last ordinary step brought it to the edge. */
  private isByWall(): boolean {
    const last = this.lastStep;
    const isByEdgeOf = (arena: Box) =>
      last && depthOf(last.to.actor, nearestSide(last.to.actor, arena), arena) < this.cellPx * 1.6;
    return arenasOf(this.session.ready).some(isByEdgeOf);
  }

  /** Whether the head's last ordinary step ended on an obstacle, right before one, or at the edge. */
  hasRunAground(): boolean {
    const { stepPx, obstacles } = this.steerer;
    const last = this.lastStep;
    const places = last ? [last.to.actor, ahead(last.to.actor, this.steerer.course ?? last.direction, stepPx)] : [];
    return this.isByWall() || places.some((place) => obstacles.blocks(place));
  }

  /** Goes on for a few cells, so that a late effect shows. False if the game ended or the prey moved a second time. */
  private async cruise(touched: Actor, body: Trail): Promise<boolean> {
    const { steerer, session } = this;
    const places: Actor[] = [];
    // In some games a meal must pass down the whole body before the tail grows.
    const isDigesting = (steps: number): boolean =>
      steps < body.lengthPx / steerer.stepPx + 3 && readBody(steerer, session.scene, this.target).parts <= body.parts;
    for (let steps = 0; steps < steerer.stepsPerCell * 4 || isDigesting(steps); steps++) {
      const next = this.findTarget();
      const isNew =
        next && this.prey.count === 1 && !this.prey.motion && distance(next, places.at(-1) ?? touched) > SAME_PLACE_PX;
      if (isNew) places.push(next);
      if (!(await this.step(steerer.wayTo(middleOf(session.ready.window.view), places.slice(-1))))) return false;
    }
    return (await this.awaitTarget()) && places.length <= 1;
  }

  /** Circles in the middle until there is prey, which some games add only after a while. False if the game ended. */
  private async awaitTarget(): Promise<boolean> {
    const { steerer, session } = this;
    const untilMs = session.scene.timeMs + LONGEST_WAIT_FOR_PREY_MS;
    while (!this.findTarget() && session.scene.timeMs < untilMs) {
      if (!(await this.step(steerer.wayTo(middleOf(session.ready.window.view))))) return false;
    }
    return true;
  }

  private findTarget(): Actor | undefined {
    const { steerer, session, prey, target } = this;
    const same = target && findShown(session.scene, target);
    if (target && same && (prey.motion || distance(same, target) < SAME_PLACE_PX)) {
      this.target = same;
      return same;
    }
    const trail = [steerer.track.actor, ...trailOf(steerer).slice(0, steerer.bodySteps * steerer.stepsPerCell)];
    const isLoose = (actor: Actor): boolean => trail.every((at) => distance(at, actor) > steerer.stepPx / 2);
    const isLikely = (actor: Actor): boolean =>
      isSameKind(actor, prey.actor) ||
      (!same && mayBeNextItem(actor, session.ready.actors, prey.actor, steerer.piece.actor));
    // In some games what was eaten becomes a part of the body, and new prey is made.
    const likely = same && isLoose(same) ? [same] : shownActors(session.scene).filter(isLoose).filter(isLikely);
    this.target = minBy(likely, (actor) => distance(actor, steerer.track.actor)) ?? same;
    return this.target;
  }
}

export function startChase(session: Session, index: number, preyIndex: number): Chase {
  const [piece, prey] = [index, preyIndex].map(
    (each) => session.survey.pieces.find((one) => one.index === each) as Piece,
  );
  return new Chase(session, piece as Piece, prey as Piece);
}

/** One touch, after which the game's random draws are all `draw`. */
export function touchWithDraws(
  context: CheckContext,
  index: number,
  preyIndex: number,
  draw: number,
): Promise<Occurrence[]> {
  return playSession(
    context,
    `Steering into it, with ${draw < 0.5 ? "low" : "high"} random numbers`,
    async (session) => {
      const chase = startChase(session, index, preyIndex);
      await chase.touch([draw, draw]);
      return chase.occurrences;
    },
  );
}
