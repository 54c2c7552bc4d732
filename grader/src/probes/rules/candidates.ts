import type { ActorDescription } from "../../rubric/actor-description.ts";
import { colorFamily } from "../../scene/color.ts";
import { type Actor, distance, heightOf, type Point, widthOf } from "../../scene/index.ts";
import { gapOf, isMover, movesOf, norm, strideAt, travelOf } from "../events/motion.ts";
import { type Place, placeAt, type Recording, type Role, type Thing } from "../events/recording.ts";
import { lookOf, siteOfKind } from "../sight/kinds.ts";
import { depthOf, longerSideOf, nearestSide, shorterSideOf } from "../sight/space.ts";
import { groupBy, mean, median, minBy } from "../statistics.ts";

// The groups of things that one of a rubric's actors might stand for, and how well each fits its description.

/** A group of things, and what they were seen to do. */
export interface Candidate extends Role {
  members: Set<Thing>;
  /** One of them, as it first showed. */
  actor: Actor;
  /** The most that showed at once, and how many there were in the fullest recording. */
  atOnce: number;
  inAll: number;
  /** The share of them that move by themselves, and the share of that movement which is across the window. */
  moving: number;
  sideways: number;
  /** Where they first show, as a rule. */
  start: Point;
  isThereAtStart: boolean;
  /** Where they are only that part of a group which sets out from another, the key of that one. */
  source?: string;
}

/** A kind with more looks than this probably picks them at random, so it isn't split by look. */
const MOST_LOOKS = 8;
const ORIGIN_PX = 25;

/** Where a thing sets out: where it shows during play, is put to, or first moves from. */
export function outsetsOf(thing: Thing): Place[] {
  const [first, second, third] = thing.places as [Place, Place?, Place?];
  const waited = second && third && !second.jumped && second.at - first.at > (third.at - second.at) * 3;
  const landings = thing.places.filter(
    (place, index) => place.jumped && distance(place, thing.places[index - 1] as Place) > 100,
  );
  return [...(thing.first > 0 ? [first] : waited ? [{ ...first, at: second.at - 1 }] : []), ...landings];
}

/** Whether a thing sets out from one of another role. */
export function comesFrom(thing: Thing, source: Role, recording: Recording): boolean {
  // A player that blinks after a hit is still where it last showed.
  const sourcesAt = (moment: number): Thing[] =>
    source.player === undefined
      ? recording.shownOf(source, moment)
      : recording
          .thingsOf(source)
          .filter(({ first }) => first <= moment)
          .slice(-1);
  return outsetsOf(thing).some(({ at, box }) =>
    [at - 1, at].some((moment) =>
      sourcesAt(moment).some(
        (other) => other !== thing && gapOf(box, placeAt(other, moment).box) <= ORIGIN_PX + strideAt(thing, at + 2) * 2,
      ),
    ),
  );
}

export function describeGroup(role: Role, recordings: Recording[]): Candidate | undefined {
  const lists = recordings.map((recording) => recording.thingsOf(role));
  const members = lists.flat();
  const [first] = members;
  if (!first) return undefined;
  // A player is moving only if it does so with no input, which the first recording shows.
  const watched =
    role.player === undefined ? members.filter((thing) => thing.last - thing.first >= 3) : (lists[0] ?? []);
  const steps = travelOf(
    watched.slice(0, 40).flatMap((thing) => movesOf(thing).map(({ x, y }) => ({ x: Math.abs(x), y: Math.abs(y) }))),
  );
  const starts = members.map(({ places }) => places[0] as Place);
  const counts = recordings.flatMap((recording) =>
    [...new Set(recording.shown)]
      .slice(0, 200)
      .map((shown) => shown.filter((thing) => role.includes(thing, recording)).length),
  );
  const atOnce = Math.max(...counts);
  // A lone thing that is put back to wait for a serve is a new one in the recording, but to a player it is the one that moved.
  const isLone = atOnce === 1 && role.player === undefined;
  const judged = isLone ? lists.filter(({ length }) => length > 0) : watched.map((thing) => [thing]);
  return {
    ...role,
    members: new Set(members),
    actor: first.actor,
    atOnce,
    inAll: Math.max(...lists.map(({ length }) => length)),
    moving: judged.length === 0 ? 0 : mean(judged.map((things) => Number(things.some(isMover)))),
    sideways: steps.x / (steps.x + steps.y || 1),
    start: { x: median(starts.map(({ x }) => x)), y: median(starts.map(({ y }) => y)) },
    isThereAtStart: lists.filter((things) => things[0]?.first === 0).length * 2 >= lists.length,
  };
}

const sizeOf = ({ actor: { extent } }: Thing): string =>
  `${Math.round(widthOf(extent) / 4)}x${Math.round(heightOf(extent) / 4)}`;

/** Whether two kinds are of one sort to a player, as the rows of a wall or the two halves of a gate are. */
function areAlike(a: Candidate, b: Candidate, span: number): boolean {
  const ratio = (sizeIn: (box: Actor["extent"]) => number) =>
    Math.abs(Math.log(sizeIn(a.actor.extent) / sizeIn(b.actor.extent)));
  const isSameSize = ratio(widthOf) < 0.5 && ratio(heightOf) < 0.5;
  const moveAlike = a.moving > 0.5 === b.moving > 0.5 && (a.moving <= 0.5 || Math.abs(a.sideways - b.sideways) < 0.25);
  // Two moving kinds that share a width or height and start in line, as the halves of a gate do.
  const isPair =
    a.moving > 0.5 &&
    Math.min(ratio(widthOf), ratio(heightOf)) < 0.1 &&
    Math.min(Math.abs(a.start.x - b.start.x), Math.abs(a.start.y - b.start.y)) < span * 0.1;
  const areNear = a.moving > 0.5 || !a.isThereAtStart || distance(a.start, b.start) < span * 0.6;
  // Moving things that look the same are of one sort, whichever line made them and whenever they come.
  const isSameLook =
    a.actor.shape === b.actor.shape && (a.actor.color === b.actor.color || /\.\w+$/.test(a.actor.shape));
  if (moveAlike && isSameSize && isSameLook && a.moving > 0.5) return true;
  // One thing that stands out from a crowd of tiles is a goal or the like, and not one more tile.
  // Things that come and go among tiles that stay aren't tiles either.
  const comesAndGoes = ({ inAll, atOnce }: Candidate) => inAll > atOnce * 2;
  const standsOut =
    a.moving <= 0.5 && !isSameLook && (a.atOnce > 1 !== b.atOnce > 1 || comesAndGoes(a) !== comesAndGoes(b));
  if (standsOut) return false;
  return moveAlike && a.isThereAtStart === b.isThereAtStart && areNear && (isSameSize || isPair);
}

/**
 * A kind may first show in a later playthrough. It counts as a known kind whose picture the same call draws in about its
 * size, or as one that looks the same and comes with no input, as a second wave does.
 */
function kindMatcher(known: Map<string, Thing[]>, idle: Recording): (thing: Thing) => string {
  const matches = new Map([...known.keys()].map((kind) => [kind, kind]));
  return ({ kind, actor }) => {
    if (!matches.has(kind)) {
      const unlikeness = (other: Thing) =>
        Math.abs(Math.log(longerSideOf(other.actor.extent) / longerSideOf(actor.extent)));
      const redrawn = [...known.values()]
        .map(([first]) => first as Thing)
        .filter((other) => actor.image && siteOfKind(other.kind) === siteOfKind(kind) && unlikeness(other) < 0.25);
      const twin = idle.things.find((other) => known.has(other.kind) && lookOf(other.actor) === lookOf(actor));
      matches.set(kind, (minBy(redrawn, unlikeness) ?? twin)?.kind ?? kind);
    }
    return matches.get(kind) as string;
  };
}

/** The players, each kind of thing, the looks within a kind, and the families of kinds that are alike. */
export function findCandidates(recordings: Recording[], playerCount: number): Candidate[] {
  const describe = (key: string, includes: Role["includes"], player?: number) =>
    describeGroup({ key, includes, player }, recordings) ?? [];
  const players = Array.from({ length: playerCount }, (_, player) =>
    describe(`player ${player}`, (thing) => thing.player === player, player),
  ).flat();
  const others = recordings.flatMap(({ things }) => things).filter(({ player }) => player === undefined);
  const byKind = groupBy(others, ({ kind }) => kind);
  const knownKindOf = kindMatcher(byKind, recordings[0] as Recording);
  const groups = [...byKind].flatMap(([kind, things]) => {
    const isOfKind = (thing: Thing) => thing.player === undefined && knownKindOf(thing) === kind;
    const splitBy = (traitOf: (thing: Thing) => string): Candidate[] => {
      const traits = [...new Set(things.map(traitOf))];
      if (traits.length < 2 || traits.length > MOST_LOOKS) return [];
      return traits.flatMap((trait) =>
        describe(`${kind} ${trait}`, (thing) => isOfKind(thing) && traitOf(thing) === trait),
      );
    };
    const whole = describe(kind, isOfKind);
    return Array.isArray(whole)
      ? []
      : {
          whole,
          sizes: splitBy(sizeOf),
          looks: [...splitBy(({ actor }) => actor.color), ...splitBy(({ actor }) => actor.shape)],
        };
  });
  // One line of code may make things as unlike as a ball and a brick.
  const units = groups.flatMap(({ whole, sizes }) =>
    sizes.some(({ moving }) => moving > 0.5) && sizes.some(({ moving }) => moving <= 0.5) ? sizes : [whole],
  );
  const span = shorterSideOf((recordings[0] as Recording).field);
  const families = units.flatMap((unit) => {
    const kin = units.filter((other) => other === unit || areAlike(unit, other, span));
    const includes: Role["includes"] = (thing, recording) => kin.some((each) => each.includes(thing, recording));
    return kin.length > 1 ? describe(kin.map(({ key }) => key).join(" + "), includes) : [];
  });
  const all = [
    ...players,
    ...families,
    ...groups.map(({ whole }) => whole),
    ...groups.flatMap(({ sizes, looks }) => [...sizes, ...looks]),
  ];
  const isSame = (a: Candidate, b: Candidate) =>
    a.members.size === b.members.size && [...a.members].every((thing) => b.members.has(thing));
  return all.filter((candidate, index) => all.findIndex((other) => isSame(candidate, other)) === index);
}

/** Below this, a group goes against its description. */
export const LEAST_FIT = -3;

/** How well a group fits a description, apart from its `from`. */
export function fitOf(candidate: Candidate, wanted: ActorDescription, { field }: Recording): number {
  const { actor, atOnce, inAll, moving, start, player } = candidate;
  const isPlayer = player !== undefined;
  let fit = isPlayer && wanted.controlled !== undefined ? (wanted.controlled ? 6 : -12) : 0;
  if (wanted.color && colorFamily(actor.color || actor.outline) === colorFamily(wanted.color)) fit += 3;
  if (actor.shape === wanted.shape) fit += 1;
  if (isPlayer && wanted.controlled === undefined) fit -= wanted.swarm || wanted.from ? 8 : 1;
  if (wanted.controlled && !isPlayer) fit += candidate.isThereAtStart ? -1 : -6;
  if (wanted.moving !== undefined && !isPlayer) fit += (wanted.moving ? moving : 1 - moving) * 6 - 3;
  if (wanted.side !== undefined) {
    const extent = wanted.side === "left" || wanted.side === "right" ? widthOf(field) : heightOf(field);
    fit +=
      (nearestSide(start, field) === wanted.side ? 1 : 0) + (depthOf(start, wanted.side, field) < extent / 2 ? 2 : -3);
  }
  if (wanted.swarm) fit += Math.min(2.5, Math.log2(Math.max(atOnce, inAll)) * 0.7);
  else if (!isPlayer && !wanted.from) fit -= atOnce > 3 ? 2 : atOnce > 1 ? 0.5 : 0;
  // Scenery is as wide as the window, mere specks, or a pen that was never hidden.
  if (widthOf(actor.extent) > widthOf(field) * 0.6) fit -= 6;
  const staysASpeck = ({ places }: Thing) => places.every(({ box }) => longerSideOf(box) < 5);
  if (!isPlayer && longerSideOf(actor.extent) < 5 && [...candidate.members].slice(0, 3).every(staysASpeck)) fit -= 2;
  if (!isPlayer && actor.shape === "classic") fit -= 1;
  if (
    !isPlayer &&
    wanted.moving &&
    [...candidate.members].every((thing) => norm(travelOf(movesOf(thing))) < 3 && thing.places.length < 30)
  )
    fit -= 0.5;
  return fit;
}
