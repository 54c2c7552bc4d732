import type { EffectPhrase } from "../../rubric/rules/phrases.ts";
import { areaOf, distance, type Scene } from "../../scene/index.ts";
import { longerSideOf, shorterSideOf } from "../sight/space.ts";
import { findWords, legibleTexts, lettersOf, newWords } from "../sight/texts.ts";
import { findCountChanges, valuesOf } from "./counts.ts";
import type { Happening } from "./happening.ts";
import { findRides } from "./launches.ts";
import { bouncesOf, gapOf, stopsOf, wentOut } from "./motion.ts";
import { type Cast, endOf, roleOf } from "./named-things.ts";
import { type Place, placeAt, type Recording, type Role, type Thing } from "./recording.ts";

// The effects that happen at one moment. Those that last, such as moving, are in conduct.ts.

const LONGEST_ABSENCE_SECONDS = 3.5;
/** A thing that is taken away this near to the edge that it is going to has only left. */
const EDGE_SLACK_PX = 8;
const LONGEST_FADE_SECONDS = 1;
const LEAST_GROWTH = 1.08;

/** The thing that took the place of one that is gone, where a player would say that it only moved. */
function findHeir(recording: Recording, thing: Thing, kin: Thing[]): Thing | undefined {
  const isAlone = kin.every((other) => other === thing || other.first > thing.last || other.last < thing.last);
  return kin.find((other) => {
    if (other.first <= thing.last || recording.seconds(thing.last, other.first) > LONGEST_ABSENCE_SECONDS) return false;
    return other.first <= thing.last + 2 || isAlone || other.actor.id === thing.actor.id;
  });
}

function findJumps(recording: Recording, kin: Thing[]): Happening[] {
  return kin.flatMap((thing) => {
    // A still thing has no usual step, so any move of more than its own size is a jump.
    const isJump = (place: Place, index: number): boolean => {
      const [before, earlier, next] = [thing.places[index - 1], thing.places[index - 2], thing.places[index + 1]];
      if (!before || place.jumped) return place.jumped;
      const isLone =
        (!earlier || before.at - earlier.at > 3) && (!next || next.at - place.at > 3) && thing.places.length < 40;
      return isLone && thing.player === undefined && distance(before, place) > longerSideOf(place.box) * 1.5;
    };
    const jumps = thing.places.filter(isJump).map(({ at }) => ({ recording, from: at, at, things: [thing] }));
    const heir = thing.last < recording.last ? findHeir(recording, thing, kin) : undefined;
    const isElsewhere = heir && gapOf(placeAt(thing, thing.last).box, placeAt(heir, heir.first).box) > 0;
    return isElsewhere ? [...jumps, { recording, from: thing.last + 1, at: heir.first, things: [thing, heir] }] : jumps;
  });
}

/** A body of several parts grows when it gains a part that stays. */
function findNewParts(recording: Recording, thing: Thing): number[] {
  const size = longerSideOf(thing.actor.extent);
  const isPart = (other: Thing) => Math.abs(longerSideOf(other.actor.extent) - size) <= size * 0.35;
  const chainLengthAt = (at: number): number => {
    const shown = recording.shown[at] ?? [];
    const chain = [thing];
    const parts = shown.filter(
      (other) => other !== thing && isPart(other) && (other.places.length > 1 || other.last - other.first < 200),
    );
    // Search outwards from the head, adding each part that is next to one already in the chain.
    for (const link of chain) {
      chain.push(
        ...parts.filter(
          (part) => !chain.includes(part) && gapOf(placeAt(link, at).box, placeAt(part, at).box) <= size * 0.4,
        ),
      );
    }
    return chain.length;
  };
  const births = [
    ...new Set(
      recording.things
        .filter((other) => other.first > thing.first && other.first < thing.last && isPart(other))
        .map(({ first }) => first),
    ),
  ];
  const stride = Math.max(1, (thing.places[2]?.at ?? 1) - (thing.places[1]?.at ?? 0));
  const leastOver = (from: number) =>
    Math.min(
      ...[0, 1, 2].map((steps) => chainLengthAt(Math.max(thing.first, Math.min(thing.last, from + steps * stride)))),
    );
  return births.filter((at) => leastOver(at + stride * 2) > leastOver(at - stride * 3));
}

function findGrowth(recording: Recording, thing: Thing): number[] {
  const swellings = thing.places.filter(({ box }, index) => {
    const before = thing.places[index - 1];
    if (!before || longerSideOf(box) <= longerSideOf(before.box)) return false;
    // A large round thing that gains a pixel all round has grown, though by a small share.
    const gainsAllRound = thing.actor.shape === "circle" && shorterSideOf(box) > shorterSideOf(before.box);
    return gainsAllRound || areaOf(box) >= areaOf(before.box) * LEAST_GROWTH;
  });
  const chained = thing.player === undefined ? [] : findNewParts(recording, thing);
  return [...swellings.map(({ at }) => at), ...chained].sort((a, b) => a - b);
}

/** What a player could read, in the window or in a dialog. */
function findSayings(recording: Recording, wanted?: string): Happening[] {
  const promptOf = ({ program }: Scene) => (program.state === "waiting" ? program.prompt : "");
  const says = (scene: Scene, words: string) =>
    findWords(legibleTexts(scene), words).length > 0 || lettersOf(promptOf(scene)).includes(lettersOf(words));
  return recording.scenes.flatMap((scene, at) => {
    const before = recording.scenes[at - 1];
    if (!before || (scene.texts === before.texts && promptOf(scene) === promptOf(before))) return [];
    const fresh = newWords(before, scene)[0]?.text ?? (promptOf(scene) === promptOf(before) ? "" : promptOf(scene));
    const isSaid = wanted === undefined ? fresh !== "" : says(scene, wanted) && !says(before, wanted);
    return isSaid ? { recording, from: at, at, things: [], words: wanted ?? fresh } : [];
  });
}

function findOfThings(recording: Recording, role: Role, momentsOf: (thing: Thing) => number[]): Happening[] {
  return recording
    .thingsOf(role)
    .flatMap((thing) => momentsOf(thing).map((at) => ({ recording, from: at, at, things: [thing] })));
}

/** A thing appears where it first shows and where it is put. One that rides on a player does so when it sets off. */
function findAppearances(recording: Recording, role: Role): Happening[] {
  const landings = findJumps(recording, recording.thingsOf(role)).filter(({ things }) => things.length === 1);
  const showings = [...findOfThings(recording, role, ({ first }) => (first > 0 ? [first] : [])), ...landings];
  const rides = new Map(recording.thingsOf(role).map((thing) => [thing, findRides(recording, thing)]));
  const launchesOf = (thing: Thing) => rides.get(thing)?.flatMap(({ launchAt }) => launchAt ?? []) ?? [];
  const isReload = ({ at, things: [thing] }: Happening) =>
    thing !== undefined && launchesOf(thing).length > 0 && rides.get(thing)?.some(({ from }) => from === at);
  return [...showings.filter((showing) => !isReload(showing)), ...findOfThings(recording, role, launchesOf)];
}

/** A thing that kept its look, and then changes just before it goes, is fading or bursting. Its end began then. */
function findStartOfEnd(recording: Recording, { changes, last }: Thing): number {
  const isNear = (from: number, to: number) => recording.seconds(from, to) <= LONGEST_FADE_SECONDS;
  const index = changes.findIndex((at) => isNear(at, last));
  const [earlier, onset] = [changes[index - 1], changes[index]];
  return onset === undefined || (earlier !== undefined && isNear(earlier, onset)) ? last + 1 : onset;
}

function findVanishings(recording: Recording, role: Role): Happening[] {
  const gone = recording.thingsOf(role).filter(({ last }) => last < recording.last);
  return gone.map((thing) => ({
    recording,
    from: findStartOfEnd(recording, thing),
    at: thing.last + 1,
    things: [thing],
    doubtful: wentOut(recording, thing, EDGE_SLACK_PX),
  }));
}

function find(effect: EffectPhrase, recording: Recording, cast: Cast): Happening[] | undefined {
  if ("number" in effect) {
    const counter = cast.numbers.get(effect.number);
    const changes = counter ? findCountChanges(recording, counter) : [];
    if (effect.form === "N is AMOUNT")
      return changes.filter(({ at }) => counter && valuesOf(recording, counter)[at] === effect.amount);
    const sign = effect.form.startsWith("N rises") ? 1 : -1;
    return changes.flatMap((change) =>
      (change.amount ?? 0) * sign > 0 ? { ...change, amount: Math.abs(change.amount ?? 0) } : [],
    );
  }
  const role = roleOf(cast, "actor" in effect ? effect.actor : "");
  switch (effect.form) {
    case "game ends": {
      const end = endOf(recording, cast);
      return end && end.sign !== "crash" ? [{ recording, from: end.at, at: end.at, things: [] }] : [];
    }
    case "game says something":
      return findSayings(recording);
    case "game says WORDS":
      return findSayings(recording, effect.words);
    case "A appears":
    case "A appears at random":
      return findAppearances(recording, role);
    case "A vanishes":
      return findVanishings(recording, role);
    case "A jumps":
      return findJumps(recording, recording.thingsOf(role));
    case "A bounces":
      return recording
        .thingsOf(role)
        .flatMap((thing) =>
          bouncesOf(thing).map(({ at, normal }) => ({ recording, from: at, at, things: [thing], normal })),
        );
    case "A stops":
      return findOfThings(recording, role, (thing) => stopsOf(recording, thing));
    case "A grows":
      return findOfThings(recording, role, (thing) => findGrowth(recording, thing));
    case "A changes":
      return findOfThings(recording, role, ({ changes }) => changes);
    default:
      return undefined;
  }
}

/** Each time that an effect happened, in order. It is `undefined` for an effect that has no one moment. */
export function findEffects(effect: EffectPhrase, recording: Recording, cast: Cast): Happening[] | undefined {
  return find(effect, recording, cast)?.sort((a, b) => a.at - b.at);
}
