import { type Box, grow, heightOf, overlaps, type Point, unite, widthOf } from "../../scene/index.ts";
import { minus, shorterSideOf } from "../sight/space.ts";
import { type Happening, joinSimultaneous } from "./happening.ts";
import {
  dot,
  gapOf,
  isMover,
  movesOf,
  norm,
  STILL,
  scaled,
  shifted,
  strideAt,
  travelOf,
  velocityAt,
} from "./motion.ts";
import { type Place, placeAt, type Recording, type Role, type Thing } from "./recording.ts";

// Games test for a hit in many ways: boxes, masks, or the distance between two middles or two corners. One may respond
// before the boxes meet, and another only when the middles nearly do. So a touch is a stretch of nearness that ends in
// overlap or is cut short by the game, and it is square if the middle of one thing was headed for the core of the other.

/** A game may count a hit when the boxes are still this far apart. */
const REACH_PX = 24;
const LONGEST_MARGIN_PX = 40;
const NEAR_PASS_PX = 60;
/** So many like things that turn at once do so as a formation, whatever one of them is near. */
const LEAST_FORMATION = 3;

/** Half the width and height of the space around one thing's middle that the other's must enter for a square hit. */
export function coreOf(a: Box, b: Box): Point {
  const half = (sizeOf: (box: Box) => number): number => {
    const size = Math.max(sizeOf(a), sizeOf(b));
    const thinnest = Math.max(shorterSideOf(a), shorterSideOf(b));
    return Math.max(3, size / 2 - Math.min(LONGEST_MARGIN_PX, Math.max(thinnest * 0.35, size * 0.25)));
  };
  return { x: half(widthOf), y: half(heightOf) };
}

/** Whether a point at `offset` from the middle of a box of `half` size enters it within `steps` of `velocity`. */
export function entersBox(offset: Point, velocity: Point, half: Point, steps = Number.POSITIVE_INFINITY): boolean {
  let [enter, leave] = [0, steps];
  for (const axis of ["x", "y"] as const) {
    if (velocity[axis] === 0) {
      if (Math.abs(offset[axis]) > half[axis]) return false;
      continue;
    }
    const times = [-half[axis], half[axis]].map((edge) => (edge - offset[axis]) / velocity[axis]);
    enter = Math.max(enter, Math.min(...times));
    leave = Math.min(leave, Math.max(...times));
  }
  return enter <= leave;
}

function turnsAfter(thing: Thing, at: number): boolean {
  const [velocity, step] = [velocityAt(thing, at), minus(placeAt(thing, at + 1), placeAt(thing, at))];
  return velocity.x * step.x < 0 || velocity.y * step.y < 0;
}

/** Whether a thing that lay still and that nobody steers moves just after a moment, as when it is pushed or kicked. */
function setsOffAfter(thing: Thing, at: number): boolean {
  const liesStill = thing.player === undefined && thing.first < at && velocityAt(thing, at) === STILL;
  return liesStill && placeAt(thing, at + 1).at === at + 1;
}

/** Whether the game did something to a thing just after a moment: took it away, put it elsewhere, or turned it. */
function isInterrupted(recording: Recording, thing: Thing, at: number): boolean {
  if (at >= recording.last) return false;
  if (thing.last === at) return true;
  if (landsAt(thing, at + 1)) return true;
  if (thing.player !== undefined || !turnsAfter(thing, at)) return false;
  const turning = recording.shown[at]?.filter((other) => other.kind === thing.kind && turnsAfter(other, at)) ?? [];
  return turning.length < LEAST_FORMATION;
}

/** Whether a player steps towards a thing, and that goes the same way in the same moment. */
function pushesAfter(player: Thing, thing: Thing, at: number): boolean {
  if (player.player === undefined || !setsOffAfter(thing, at)) return false;
  const stepOf = (each: Thing) => minus(placeAt(each, at + 1), placeAt(each, at));
  const towards = minus(placeAt(thing, at), placeAt(player, at));
  return dot(stepOf(player), towards) > 0 && dot(stepOf(thing), towards) > 0;
}

/**
 * A player may turn a corner and take or push a thing in one step, so that the two never show together. That step is its
 * course.
 */
function velocityTowards(thing: Thing, other: Thing, at: number): Point {
  const meetsAtOnce = (thing.player !== undefined && other.last === at) || pushesAfter(thing, other, at);
  const next = meetsAtOnce ? placeAt(thing, at + 1) : undefined;
  return next?.at === at + 1 && !next.jumped ? minus(next, placeAt(thing, at)) : velocityAt(thing, at);
}

/**
 * Follows two things through one stretch of nearness. They touch if the game interrupts them as they are about to meet,
 * or if they overlap. The touch is doubtful unless it is square.
 */
function judgeApproach(recording: Recording, a: Thing, b: Thing, from: number, to: number, endAt?: number) {
  let overlapAt: number | undefined;
  let closest = { at: from, apart: Number.POSITIVE_INFINITY };
  let wasSquare = false;
  for (let at = from; at <= to; at++) {
    const [one, other] = [placeAt(a, at), placeAt(b, at)];
    const [offset, core] = [minus(one, other), coreOf(one.box, other.box)];
    const velocity = minus(velocityTowards(a, b, at), velocityTowards(b, a, at));
    const stride = strideAt(a, at) + strideAt(b, at);
    const gap = gapOf(one.box, other.box);
    const isClosing = dot(offset, velocity) < 0;
    const isOnCourse = entersBox(offset, velocity, core);
    if (gap < 0) overlapAt ??= at;
    if (norm(offset) < closest.apart) closest = { at, apart: norm(offset) };
    const happening = { recording, from: overlapAt ?? at, at, things: [a, b] };
    const isCut =
      (endAt !== undefined && at >= endAt - 1) ||
      [a, b].some((each) => isInterrupted(recording, each, at)) ||
      pushesAfter(a, b, at) ||
      pushesAfter(b, a, at);
    if (isCut) {
      const ahead = shifted(one.box, scaled(velocity, (stride + 2) / (norm(velocity) || 1)));
      // A thing may be about to meet the far end of a wide one, although their middles are parting.
      const wouldOverlap = gap < 0 || overlaps(ahead, other.box);
      const wouldMeet = isClosing && entersBox(offset, velocity, { x: core.x * 2 + 8, y: core.y * 2 + 8 });
      const doubtful = !(wasSquare || (isOnCourse && wouldOverlap));
      if (wouldOverlap || wouldMeet) return { ...happening, doubtful, wasAnswered: wouldOverlap };
    }
    const lastStep = at > from ? minus(minus(placeAt(a, at - 1), placeAt(b, at - 1)), offset) : STILL;
    wasSquare ||= entersBox(offset, lastStep, core, 1);
    // Once the middles have met and begin to part, any collision test should have fired.
    if (wasSquare && !isClosing) return { ...happening, doubtful: false };
  }
  if (overlapAt === undefined) return undefined;
  return { recording, from: overlapAt, at: Math.max(overlapAt, closest.at), things: [a, b], doubtful: !wasSquare };
}

/** The stretches in which `a` is near each of some things. `ranges` has the box around all the places of each. */
function* nearStretches(recording: Recording, a: Thing, ranges: Map<Thing, Box>, until: number) {
  const open = new Map<Thing, { from: number; to: number }>();
  let [shown, candidates]: [unknown, { b: Thing; range: Box }[]] = [undefined, []];
  for (let at = a.first; at <= Math.min(a.last, until); at++) {
    const around = grow(placeAt(a, at).box, REACH_PX + strideAt(a, at));
    if (shown !== recording.shown[at]) {
      shown = recording.shown[at];
      candidates = [];
      for (const b of recording.shown[at] ?? []) {
        const range = ranges.get(b);
        if (range && b !== a) candidates.push({ b, range });
      }
    }
    for (const { b, range } of candidates) {
      if (!overlaps(around, range) || !overlaps(around, placeAt(b, at).box)) continue;
      const stretch = open.get(b);
      if (stretch?.to === at - 1 && !(placeAt(b, at).at === at && placeAt(b, at).jumped)) {
        stretch.to = at;
        continue;
      }
      if (stretch) yield { b, ...stretch };
      open.set(b, { from: at, to: at });
    }
  }
  for (const [b, stretch] of open) yield { b, ...stretch };
}

/** Each time that a thing of one role met one of another, up to the end of the game at `endAt`. */
export function findTouches(recording: Recording, one: Role, other: Role, endAt?: number): Happening[] {
  const [few, many] = [recording.thingsOf(one), recording.thingsOf(other)].sort((a, b) => a.length - b.length);
  const ranges = new Map(many?.map((thing) => [thing, thing.places.map(({ box }) => box).reduce(unite)]));
  const touches: Happening[] = [];
  for (const a of few ?? []) {
    for (const { b, from, to } of nearStretches(recording, a, ranges, endAt ?? recording.last)) {
      // Things that show on top of each other, as a ball does on a paddle before the serve, have not met.
      const isBornThere = from === Math.max(a.first, b.first) || [a, b].some((each) => landsAt(each, from));
      const begin = isBornThere ? whenApproaching(a, b, from, to) : from;
      const touch = judgeApproach(recording, a, b, begin, to, endAt);
      if (touch && (touch.at < recording.last || endAt !== undefined)) touches.push(touch);
    }
  }
  return joinSimultaneous(touches);
}

function landsAt(thing: Thing, at: number): boolean {
  const place = placeAt(thing, at);
  return place.at === at && place.jumped;
}

/** The first moment at which two things are apart and drawing nearer. */
function whenApproaching(a: Thing, b: Thing, from: number, to: number): number {
  for (let at = from; at <= to; at++) {
    const [one, other] = [placeAt(a, at), placeAt(b, at)];
    const isClosing = dot(minus(one, other), minus(velocityAt(a, at), velocityAt(b, at))) < 0;
    if (isClosing && gapOf(one.box, other.box) >= -1) return at;
  }
  return to + 1;
}

/** The axis along which two things go by each other: that of the one that isn't steered. */
function passingAxis(a: Thing, b: Thing): "x" | "y" {
  const [steered, free] = a.player === undefined ? [b, a] : [a, b];
  const spread = (thing: Thing) => travelOf(movesOf(thing).map(({ x, y }) => ({ x: Math.abs(x), y: Math.abs(y) })));
  const [own, other] = [spread(steered), spread(free)];
  const isSlanted = Math.min(other.x, other.y) > Math.max(other.x, other.y) * 0.2;
  if (isSlanted && steered.player !== undefined) {
    const { box } = steered.places[0] as Place;
    const slidesSideways = norm(own) > 0 ? own.x > own.y : widthOf(box) > heightOf(box);
    return slidesSideways ? "y" : "x";
  }
  const travel = norm(other) > 0 ? other : own;
  return travel.x > travel.y ? "x" : "y";
}

/** Each time that a thing of one role got by one of another. A pass that touched, or wasn't finished, is doubtful. */
export function findPasses(recording: Recording, one: Role, other: Role, endAt = recording.last): Happening[] {
  const passes: Happening[] = [];
  const others = recording.thingsOf(other);
  for (const a of recording.thingsOf(one)) {
    for (const b of others) {
      const [first, last] = [Math.max(a.first, b.first), Math.min(a.last, b.last, endAt)];
      if (a === b || first >= last || (a.places.length === 1 && b.places.length === 1)) continue;
      const axis = passingAxis(a, b);
      const [low, high] = axis === "x" ? (["left", "right"] as const) : (["bottom", "top"] as const);
      // A player dodges a moving thing at any distance. Any other two things must come near for a pass to count.
      const isDodge = [a, b].some(({ player }) => player !== undefined) && isMover(a.player === undefined ? a : b);
      let side = 0;
      let level: { from: number; gapPx: number } | undefined;
      const note = (at: number, isPast: boolean): void => {
        if (level && (isDodge || level.gapPx <= NEAR_PASS_PX))
          passes.push({ recording, from: level.from, at, things: [a, b], doubtful: level.gapPx < -2 || !isPast });
        level = undefined;
      };
      const hasCrossed = (at: number) => (placeAt(a, at)[axis] - placeAt(b, at)[axis]) * side < 0;
      // Track which side of `b` the thing `a` is on. A pass begins when they draw level, and ends when `a` is wholly on
      // the other side. `level` holds the smallest gap in between.
      for (let at = first; at <= last; at++) {
        if (landsAt(b, at) || (a.player === undefined && landsAt(a, at))) {
          note(at - 1, hasCrossed(at - 1));
          side = 0;
        }
        const [own, others] = [placeAt(a, at).box, placeAt(b, at).box];
        const now = own[low] >= others[high] ? 1 : own[high] <= others[low] ? -1 : 0;
        if (side !== 0 && now !== side) level ??= { from: at, gapPx: Number.POSITIVE_INFINITY };
        if (level) level.gapPx = Math.min(level.gapPx, gapOf(own, others));
        if (now === side) level = undefined;
        if (now === -side) note(at, true);
        side = now || side;
      }
      note(last, hasCrossed(last) && last < endAt);
    }
  }
  const joined = joinSimultaneous(passes, 4);
  // Touching one half of a gate makes the pass of both halves doubtful.
  for (const pass of joined) pass.doubtful = passes.some(({ at, doubtful }) => doubtful && Math.abs(at - pass.at) <= 4);
  return joined;
}
