import { ahead, type Box, contains, distance, grow, middleOf, type Point, turnBetween } from "../../scene/index.ts";
import type { KeyEffect } from "../play/key-effect.ts";
import type { Piece } from "../play/pieces.ts";
import { type Session, turnTowards } from "../play/session.ts";
import { findField } from "../sight/field.ts";
import { along, isSameWay, minus, opposite, roomAhead, shorterSideOf, shownActors } from "../sight/space.ts";
import { isJump, type Stride, type Track } from "../sight/track.ts";
import { cutsCorner, isDoubleStep, trailOf } from "../sight/trail.ts";
import { median, minBy } from "../statistics.ts";
import { findSpace } from "./free-space.ts";
import { Obstacles } from "./obstacles.ts";

const WAYS = [0, 90, 180, 270];
const MAX_LAG_STEPS = 2;

/** How many steps a piece still takes the old way, after a key that is pressed right after a step. */
export function lagOf({ lagSteps, lagFrames, framesPerStep }: KeyEffect, stepsPerCell: number): number {
  // A piece at rest has no old way, and shows its lag by how late it sets out. A longer wait is a countdown.
  const waitedSteps = Math.floor((lagFrames - 1) / framesPerStep);
  const seen = lagSteps || (waitedSteps <= MAX_LAG_STEPS ? waitedSteps : 0);
  // The survey may have pressed just too late for a step. A press right after a step then has one step less of lag.
  const hasTimeToSpare = stepsPerCell === 1 && framesPerStep > 2;
  return Math.max(0, seen - Number(hasTimeToSpare));
}

/** Steers a piece that keeps going, one step at a time. */
export class Steerer {
  readonly track: Track;
  readonly stepPx: number;
  /** The steps that it takes to clear its own width, or its body's where that is less. */
  readonly stepsPerCell: number;
  /** How many of its latest places to keep clear of, for its body. */
  bodySteps = 8;
  readonly obstacles: Obstacles;
  private readonly field: Box;
  /** The way that it set out in the survey, even if a wall left it only a step or two. */
  private readonly firstCourse: number | undefined;
  private lagSteps: number;
  /** The directions of its next steps, which no key can change any more. */
  private pending: number[] = [];
  /** The true direction after each turning stride, since that stride itself may be diagonal. */
  private readonly slanted = new Map<Stride | undefined, number>();
  /** In some games a key takes a step of its own, before or after it turns the piece. */
  private keyStep: "before" | "after" | undefined;
  private straightSteps = Number.POSITIVE_INFINITY;

  constructor(
    readonly session: Session,
    readonly piece: Piece,
    prey?: Piece,
  ) {
    this.track = session.track(piece);
    const field = findField(session.ready);
    this.field = contains(field, this.track.actor) ? field : session.ready.window.view;
    const [first] = session.survey.tracks[piece.index]?.strides ?? [];
    const isCutShort = first !== undefined && piece.keys.some(({ px }) => Math.abs(px - first.px) < 1);
    this.firstCourse = piece.motion?.direction ?? (isCutShort ? first.direction : undefined);
    // It may set out at another speed than its keys give it.
    const steered = piece.keys.filter(({ kind }) => kind === "steers").map(({ px }) => px);
    this.stepPx =
      steered.length > 0 ? median(steered) : (piece.motion?.stepPx ?? piece.keys.find(({ px }) => px > 0)?.px ?? 1);
    const body = session.survey.pieces.filter(({ role }) => role === "follower");
    const widthPx = Math.min(shorterSideOf(piece.actor.extent), shorterSideOf((body[0] ?? piece).actor.extent));
    this.stepsPerCell = Math.max(1, Math.round(widthPx / this.stepPx - 0.2));
    this.obstacles = new Obstacles(session, this.field, this.stepPx * this.stepsPerCell, prey);
    this.lagSteps = Math.min(MAX_LAG_STEPS, ...piece.keys.map((effect) => lagOf(effect, this.stepsPerCell)));
  }

  /** The way it goes once the pending steps are taken. None while it waits for its first key. */
  get course(): number | undefined {
    const last = this.track.strides.findLast((stride) => !isJump(stride, this.stepPx));
    return this.pending.at(-1) ?? this.slanted.get(last) ?? last?.direction ?? this.firstCourse;
  }

  /** Where it will be when a key that is pressed now takes effect. */
  get position(): Point {
    const { course } = this;
    while (course !== undefined && this.pending.length < this.lagSteps) this.pending.push(course);
    return this.pending.reduce<Point>((at, way) => ahead(at, way, this.stepPx), this.track.actor);
  }

  /** 2 in a game whose keys take a step of their own, which makes its turns twice as wide. */
  get stepsInATurn(): number {
    return this.keyStep ? 2 : 1;
  }

  /** How many steps it can still take that way inside the field. */
  stepsOfRoom(way: number): number {
    return Math.floor(roomAhead(this.position, way, this.field) / this.stepPx);
  }

  /** Whether an obstacle lies within so many steps that way. */
  meetsObstacle(way: number, steps: number): boolean {
    const { position, stepPx } = this;
    return Array.from({ length: steps }).some((_, at) =>
      this.obstacles.blocks(ahead(position, way, (at + 1) * stepPx)),
    );
  }

  /** Whether the next step that way leads onto a place where it has been, and where something still lies. */
  meetsBody(way: number): boolean {
    const next = ahead(this.track.actor, way, this.stepPx);
    const isThere = (actor: Point): boolean => distance(actor, next) < this.stepPx / 2;
    return trailOf(this).some(isThere) && shownActors(this.session.scene).some(isThere);
  }

  canGo(way: number): boolean {
    return this.findKey(way) !== undefined || isSameWay(way, this.course ?? Number.NaN);
  }

  /** One step, after the key for `way`. Nothing when the piece moves no more. */
  async step(way: number | undefined = this.course): Promise<Stride | undefined> {
    const { course, track, session } = this;
    const turns = way !== undefined && (course === undefined || !isSameWay(way, course));
    const key = way !== undefined && (turns || this.piece.needsNudges) ? this.findKey(way) : undefined;
    if (key) this.keyDown(key);
    this.straightSteps = key && turns ? 1 : this.straightSteps + 1;
    if (course !== undefined) {
      while (this.pending.length < this.lagSteps) this.pending.push(course);
      this.pending.push(key ? (key.kind === "turns" ? (course + key.degrees + 360) % 360 : key.direction) : course);
    }
    const hasMoved = await session.awaitMove(this.piece);
    session.hold(this.piece, undefined);
    if (!hasMoved) return undefined;
    const [stride, expected] = [track.strides.at(-1) as Stride, this.pending.shift()];
    if (key && course !== undefined && cutsCorner(stride, course, this.stepPx)) this.keyStep = "before";
    else if (key) this.keyStep = isDoubleStep(stride, this.stepPx) ? "after" : undefined;
    if (key?.kind === "steers" && Math.abs(turnBetween(key.direction, stride.direction)) < 50)
      this.slanted.set(stride, key.direction);
    else if (expected !== undefined && !isSameWay(expected, stride.direction) && !isJump(stride, this.stepPx)) {
      // A piece that starts at rest shows only now that it answers a step late.
      const isLate = key !== undefined && this.lagSteps === 0 && this.stepsPerCell === 1;
      if (isLate) this.lagSteps = 1;
      this.pending = isLate ? [expected] : [];
    }
    return stride;
  }

  /** Presses any key. A piece that moves only for a key is given time to answer, and its step is returned. */
  async press(key: KeyEffect): Promise<Stride | undefined> {
    const { session, track, piece } = this;
    const earlier = track.strides.length;
    this.keyDown(key);
    if (piece.needsNudges) await session.frames(key.lagFrames + key.framesPerStep - 1);
    session.hold(piece, undefined);
    return track.strides[earlier];
  }

  /** The safe direction that leads most directly to `goal`, keeping clear of the places in `shun`. */
  wayTo(goal: Point, shun: Point[] = []): number | undefined {
    const { course, stepPx, stepsPerCell } = this;
    const position = this.turningPlace(goal);
    if (course !== undefined && this.straightSteps < stepsPerCell + Number(stepsPerCell > 1)) return course;
    // It may set out another way in each playthrough, which its first step shows.
    const isSettingOut = this.track.strides.length === 0 && course !== undefined;
    if (isSettingOut && this.stepsOfRoom(course) > stepsPerCell) return course;
    const { view } = this.session.scene.window;
    const cell = stepPx * stepsPerCell;
    const body = this.track.strides.slice(
      -this.bodySteps * stepsPerCell,
      stepsPerCell > 1 ? -stepsPerCell * 2 : undefined,
    );
    const taken = [...shun, ...body.map(({ from }) => from.actor)];
    const isAt = (one: Point, other: Point): boolean => distance(one, other) < cell * 0.9;
    const hasSpaceFrom = findSpace(position, cell, taken, this.field, this.obstacles.middles);
    const backwards = course ?? this.wayFromBody();
    const ways = WAYS.filter((way) => this.canGo(way) && !isSameWay(way, opposite(backwards ?? Number.NaN)));
    // Score each direction. Walls and obstacles are worst, then the body, dead ends and the window's rim. Among equally
    // safe ones, prefer nearing the goal and going straight.
    return minBy(ways, (way) => {
      const next = ahead(position, way, cell);
      const gain = along(minus(goal, position), way);
      const leavesField = !contains(this.field, next) && (contains(this.field, goal) || gain <= stepPx / 2);
      const isFatal = leavesField || (this.obstacles.blocks(next) && !isAt(next, goal));
      const isOnDetour = stepsPerCell === 1 ? this.obstacles.leadsTo(goal, position, next) : undefined;
      const isNearing = isOnDetour ?? gain > stepPx / 2;
      // The oldest of its places are the likeliest to be clear again.
      const recency = (taken.findLastIndex((at) => isAt(at, next)) + 1) / taken.length;
      const danger = isFatal ? 200 : recency > 0 ? 100 + recency * 50 : hasSpaceFrom(next) ? 0 : 75;
      const isOutside = !contains(grow(view, -cell * 1.2), next) && !isNearing;
      const inward = along(minus(middleOf(view), position), way) / shorterSideOf(view);
      const isStraight = isSameWay(way, course ?? Number.NaN);
      const merit = isNearing ? 4 + Number(isStraight) * 2 : gain > -stepPx / 2 ? 2 : 0;
      return danger + Number(isOutside) * 50 - merit - inward;
    });
  }

  /** Steers until it is within `px` of `goal`. False when it halted or jumped on the way. */
  async reach(goal: Point, px: number): Promise<boolean> {
    const maxSteps = (shorterSideOf(this.session.scene.window.view) * 3) / this.stepPx;
    for (let steps = 0; steps < maxSteps; steps++) {
      if (steps > 0 && distance(this.position, goal) <= Math.max(px, this.stepPx * 0.75)) return true;
      const stride = await this.step(this.wayTo(goal));
      if (!stride || isJump(stride, this.stepPx)) return false;
    }
    return false;
  }

  /** Brings it round to `way`, by a side step where that lies behind it. */
  async face(way: number): Promise<boolean> {
    const { view } = this.session.scene.window;
    for (let steps = 0; steps < 40 + this.stepsPerCell * 4; steps++) {
      const turnsNoNearer = this.piece.keys.every(({ kind }) => kind === "turns") && !this.findKey(way);
      if (this.track.strides.length > 0 && (turnsNoNearer || isSameWay(this.course ?? Number.NaN, way))) return true;
      const farAhead = ahead(this.position, way, shorterSideOf(view) * 4);
      const stride = await this.step(this.findKey(way)?.kind === "turns" ? way : this.wayTo(farAhead));
      if (!stride || isJump(stride, this.stepPx)) return false;
    }
    return false;
  }

  /** A key that works only while it is held stays down until the next step. */
  private keyDown(key: KeyEffect): void {
    if (key.kind === "glides") this.session.hold(this.piece, key.key);
    else this.session.tap(key);
  }

  /** Where a turn that is asked for now begins. A goal that lies straight ahead needs none. */
  private turningPlace(goal: Point): Point {
    const { course, position, stepPx } = this;
    if (this.keyStep !== "before" || course === undefined) return position;
    const offset = minus(goal, position);
    const isAhead = Math.abs(along(offset, course + 90)) <= stepPx / 2 && along(offset, course) > 0;
    return isAhead ? position : ahead(position, course, stepPx);
  }

  private wayFromBody(): number | undefined {
    const { actor } = this.piece;
    const body = this.session.survey.pieces.filter(({ role }) => role === "follower");
    const neck = minBy(body, (each) => distance(each.actor, actor));
    return neck && minBy(WAYS, (way) => along(minus(neck.actor, actor), way));
  }

  private findKey(way: number) {
    const steers = this.piece.keys.find(
      ({ kind, direction }) =>
        (kind === "steers" || this.piece.needsNudges) && Math.abs(turnBetween(direction, way)) < 5,
    );
    return steers ?? turnTowards(this.piece, { heading: this.course ?? this.track.actor.heading }, way);
  }
}
