import type { Rubric } from "../../rubric/rubric.ts";
import { findRides } from "../events/launches.ts";
import { isMover } from "../events/motion.ts";
import type { Recording, Thing } from "../events/recording.ts";
import { hasShots } from "../play/roles.ts";
import { lookOf } from "../sight/kinds.ts";
import { type Candidate, comesFrom, describeGroup, findCandidates, fitOf, LEAST_FIT, outsetsOf } from "./candidates.ts";

// The ways to give a rubric's names to a game's things, ranked by the actors' descriptions alone.

export interface Option {
  roles: Map<string, Candidate>;
  fit: number;
}

const BEAM_WIDTH = 24;
/** A casting that fits the descriptions worse than the best by more than this is not considered. */
const FIT_MARGIN = 3.5;
/** The penalty for giving a name to only some of a group of like things, and leaving the rest unnamed. */
const FIT_FOR_LEAVING_OUT = 2.5;
/** A shot appears within this many scenes of the release of the input that fired it. */
const LONGEST_DELAY_SCENES = 4;
/** Two groups go different ways if the shares of their movement that are sideways differ by more than this. */
const OTHER_COURSE_SHARE = 0.6;
const MOST_SLIPS_SHARE = 0.25;

export const isWithin = (part: Candidate, whole?: Candidate): boolean =>
  [...part.members].every((thing) => whole?.members.has(thing));

/** Whether a player fires some of a group whose other things come with no input, as where shots and bombs are of one class. */
function isPartlyFired(candidate: Candidate, players: Candidate[], recordings: Recording[]): boolean {
  const firedIn = (recording: Recording) =>
    recording.thingsOf(candidate).filter((thing) => players.some((player) => comesFrom(thing, player, recording)));
  // The tracker may take a new shot for a jump of a bomb that has just gone.
  const followsInput = (thing: Thing, { inputs }: Recording) =>
    outsetsOf(thing).some((outset) =>
      inputs.some(({ at, until }) => outset.at > at && outset.at <= until + LONGEST_DELAY_SCENES),
    );
  const comesWithNoInput = (recordings[0]?.thingsOf(candidate).length ?? 0) > 0;
  if (!comesWithNoInput) return false;
  const volleys = recordings.map((recording) => ({ recording, fired: firedIn(recording) }));
  return (
    volleys.some(({ fired }) => fired.filter(isMover).length >= 2) &&
    volleys.every(({ recording, fired }) => fired.every((thing) => followsInput(thing, recording)))
  );
}

/** Whether a lone thing that shows from the start rides on a player, and was seen to set off from there. */
function isLaunchedFromRide(candidate: Candidate, recordings: Recording[]): boolean {
  if (!candidate.isThereAtStart || candidate.atOnce > 1) return false;
  const rides = recordings.flatMap((recording) =>
    recording.thingsOf(candidate).flatMap((thing) => findRides(recording, thing)),
  );
  return rides.some(({ launchAt }) => launchAt !== undefined);
}

/** Whether two groups are partly the same things. The tracker now and then takes a new shot for a bomb that just went. */
function shareThings(one: Candidate, other: Candidate): boolean {
  const shared = [...one.members].filter((thing) => other.members.has(thing)).length;
  const mayBeSlips = one.source !== undefined && other.source !== undefined && one.source !== other.source;
  return shared > (mayBeSlips ? Math.min(one.members.size, other.members.size) * MOST_SLIPS_SHARE : 0);
}

/**
 * The part of a group that sets out from another, if most of it does or that part is all that does. Of a group that
 * `isMixed`, it is that part however large or small.
 */
function comingFrom(
  candidate: Candidate,
  source: Candidate,
  recordings: Recording[],
  isMixed: boolean,
): Candidate | undefined {
  if (source.player !== undefined && isLaunchedFromRide(candidate, recordings)) return candidate;
  // Like things that two lines of code make may set out from one place, but neither sort comes from the other.
  if (source.player === undefined && lookOf(candidate.actor) === lookOf(source.actor)) return undefined;
  const fromThere = recordings.flatMap((recording) =>
    recording.thingsOf(candidate).filter((thing) => comesFrom(thing, source, recording)),
  );
  // The rows of a crowd that is there from the start stand close together, but none comes from another.
  const goesItsOwnWay = candidate.moving > 0.5 && Math.abs(candidate.sideways - source.sideways) > OTHER_COURSE_SHARE;
  const isCrowd = (recordings[0]?.shownOf(candidate, 0).length ?? 0) > 3 && !goesItsOwnWay;
  if (fromThere.length === 0) return undefined;
  if (isMixed) return partFrom(candidate, source, recordings);
  if (isCrowd) return undefined;
  // Where play begins a little late, some are already in flight, and nobody saw where they set out.
  const inFlight = [...candidate.members].filter(({ first, places }) => first === 0 && places[1]?.at === 1).length;
  // One bomb that is used over and over may be in flight all through a short recording.
  const leastFromThere = Math.max(goesItsOwnWay ? 0 : inFlight, (candidate.members.size - inFlight) * 0.8);
  if (fromThere.length >= leastFromThere) return candidate;
  if (fromThere.length < candidate.members.size * 0.15 || candidate.isThereAtStart) return undefined;
  return partFrom(candidate, source, recordings);
}

function partFrom(candidate: Candidate, source: Candidate, recordings: Recording[]): Candidate | undefined {
  const known = new WeakMap<Thing, boolean>();
  const includes: Candidate["includes"] = (thing, recording) => {
    const isIncluded =
      known.get(thing) ?? (candidate.includes(thing, recording) && comesFrom(thing, source, recording));
    // A thing that is still in play may yet be put back at the source.
    if (isIncluded || thing.last < recording.last) known.set(thing, isIncluded);
    return isIncluded;
  };
  const part = describeGroup({ key: `${candidate.key} from ${source.key}`, includes }, recordings);
  return part && { ...part, source: source.key };
}

/** The castings of the actors that fit their descriptions, the best first. No thing has two names. */
export function findOptions(rubric: Rubric, recordings: Recording[], playerCount: number): Option[] {
  const { actors } = rubric;
  const candidates = findCandidates(recordings, playerCount);
  const depthOf = (name: string, seen = 0): number =>
    actors[name]?.from && seen < 9 ? depthOf(actors[name].from, seen + 1) + 1 : 0;
  const names = Object.keys(actors).filter((name) => actors[name]?.grid === undefined);
  const players = candidates.filter(({ player }) => player !== undefined);
  // Where the rubric has a name for what the player fires, no other name can stand for that.
  const shots = (hasShots(rubric) ? candidates : []).filter(
    (candidate) =>
      recordings[0]?.thingsOf(candidate).length === 0 &&
      recordings.every((recording) =>
        recording.thingsOf(candidate).every((thing) => players.some((player) => comesFrom(thing, player, recording))),
      ),
  );
  const mixed = (hasShots(rubric) ? candidates : []).filter((each) => isPartlyFired(each, players, recordings));
  const origins = new Map<string, Candidate | undefined>();
  let options: Option[] = [{ roles: new Map(), fit: 0 }];
  // A beam search: extend each casting with every group that fits the next name, or with none, and keep the best. A
  // source is cast before the actors that come `from` it.
  for (const name of names.sort((a, b) => depthOf(a) - depthOf(b))) {
    const wanted = actors[name] ?? {};
    options = options.flatMap(({ roles, fit }) => {
      const source = wanted.from === undefined ? undefined : roles.get(wanted.from);
      const choices = candidates.flatMap((whole) => {
        const originKey = `${whole.key}|${source?.key}`;
        if (source && !origins.has(originKey))
          origins.set(originKey, comingFrom(whole, source, recordings, mixed.includes(whole)));
        const candidate = wanted.from === undefined ? whole : origins.get(originKey);
        if (
          !candidate ||
          (source?.player === undefined && shots.includes(whole)) ||
          [...roles.values()].some((role) => shareThings(candidate, role))
        )
          return [];
        const own = fitOf(candidate, wanted, recordings[0] as Recording) + (source ? 2 + candidate.moving * 4 : 0);

        return own < LEAST_FIT ? [] : { roles: new Map([...roles, [name, candidate]]), fit: fit + own };
      });
      return [...choices, { roles, fit: fit + LEAST_FIT - 0.5 }];
    });
    options = options.sort((a, b) => b.fit - a.fit).slice(0, BEAM_WIDTH);
  }
  // Penalize each role that is only part of a larger, similar group of which no other role uses any thing.
  for (const option of options) {
    for (const role of option.roles.values()) {
      const others = [...option.roles.values()].filter((other) => other !== role);
      const isWider = (wide: Candidate) =>
        wide.members.size > role.members.size && isWithin(role, wide) && Math.abs(wide.moving - role.moving) < 0.3;
      const isFree = (wide: Candidate) =>
        others.every(({ members }) => [...members].every((thing) => !wide.members.has(thing)));
      if (candidates.some((wide) => isWider(wide) && isFree(wide))) option.fit -= FIT_FOR_LEAVING_OUT;
    }
  }
  const [best] = options.sort((a, b) => b.fit - a.fit) as [Option];
  // The best casting may have filled a moving swarm's name with a still object, such as its spawner. If so, also keep
  // castings with one role fewer.
  const isStrained = [...best.roles].some(
    ([name, { moving, atOnce }]) => actors[name]?.moving && actors[name].swarm && moving === 0 && atOnce <= 2,
  );
  const leastRoles = best.roles.size - Number(isStrained);
  return options.filter(({ fit, roles }) => fit >= best.fit - FIT_MARGIN && roles.size >= leastRoles);
}
