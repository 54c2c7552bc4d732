import type { CheckContext } from "../../probes/check-context.ts";
import { dot, movesOf, norm, travelOf, UNIT } from "../../probes/events/motion.ts";
import { findPlayEnd } from "../../probes/events/play-end.ts";
import { placeAt, type Recording, type Thing } from "../../probes/events/recording.ts";
import { measureInputs } from "../../probes/pilots/search/measure.ts";
import { type Candidate, comesFrom, findCandidates } from "../../probes/rules/candidates.ts";
import { longerSideOf, SIDES } from "../../probes/sight/space.ts";
import { sum } from "../../probes/statistics.ts";
import type { Side } from "../../rubric/checks/settings.ts";
import type { Direction } from "../../rubric/rules/phrases.ts";
import { overlaps, type Point, widthOf } from "../../scene/index.ts";

/** A kind of thing in a solution. Until its rules are known, and so what to call it, `name` is a stand-in. */
export interface Kind {
  name: string;
  group: Candidate;
  isPlayer: boolean;
  /** It moves with no input. */
  moves: boolean;
  isMany: boolean;
  /** The one way in which it goes, if it keeps to one. */
  direction?: Direction;
  /** The sides of the field that it was seen to move towards. */
  sides: Side[];
  /** The kind at which it first shows. */
  source?: Kind;
}

const MOST_KINDS = 6;
const DIRECTIONS: Direction[] = ["left", "right", "up", "down"];
/** The share of a group, or of a path, that counts as all of it. */
const NEARLY_ALL = 0.8;

/** The direction that a path keeps to, if it keeps to one. */
export function directionOf(steps: readonly Point[]): Direction | undefined {
  const [travel, length] = [travelOf(steps), sum(steps.map(norm))];
  return DIRECTIONS.find((direction) => dot(travel, UNIT[direction]) > length * NEARLY_ALL);
}

/** Most of its members first show during play. */
export const comesLater = ({ members }: Candidate): boolean =>
  [...members].filter(({ first }) => first > 0).length > members.size / 2;

function setsOutFrom(group: Candidate, source: Candidate, recordings: Recording[]): boolean {
  if (!comesLater(group) || group.moving <= 0.5) return false;
  const fromThere = recordings.flatMap((recording) =>
    recording.thingsOf(group).filter((thing) => comesFrom(thing, source, recording)),
  );
  return fromThere.length >= group.members.size * NEARLY_ALL;
}

const isPartOf = (part: Candidate, whole: Candidate): boolean =>
  part !== whole && [...part.members].every((thing) => whole.members.has(thing));

const shareThings = (a: Candidate, b: Candidate): boolean => [...a.members].some((thing) => b.members.has(thing));

function isScenery({ actor, player }: Candidate, { field }: Recording): boolean {
  if (player !== undefined) return false;
  return widthOf(actor.extent) > widthOf(field) * 0.6 || longerSideOf(actor.extent) < 5 || actor.shape === "classic";
}

/** A shadow, or a second drawing that lags by a frame, touches a player all the time. It is no thing of its own. */
function staysOnPlayer(group: Candidate, recording: Recording): boolean {
  return recording.shown.every((shown, at) => {
    const isOnPlayer = (thing: Thing): boolean =>
      shown.some((other) => other.player !== undefined && overlaps(placeAt(thing, at).box, placeAt(other, at).box));
    return recording.shownOf(group, at).every(isOnPlayer);
  });
}

/** Leaves out what only shows once the game is over, such as a picture or a button on its last screen. */
function withoutEndScreen(groups: Candidate[], recordings: Recording[]): Candidate[] {
  const inPlay = groups.filter(({ player, moving }) => player !== undefined || moving > 0.5);
  const showsInPlay = (group: Candidate, recording: Recording): boolean => {
    const endAt = findPlayEnd(recording, inPlay)?.at ?? Infinity;
    return recording.thingsOf(group).some(({ first }) => first < endAt);
  };
  return groups.filter((group) => inPlay.includes(group) || recordings.some((each) => showsInPlay(group, each)));
}

/** The kinds of thing in the recordings, the players first. No thing is of two kinds. */
export async function findKinds(context: CheckContext, recordings: Recording[]): Promise<Kind[]> {
  const { players, idle, weapons } = await measureInputs(context);
  // What a shot knocks aside seems to answer the key that fires.
  const isOnlyShotAt = ({ player }: Candidate): boolean =>
    player !== undefined &&
    player > 0 &&
    (players[player]?.controls ?? []).every(({ button }) => weapons.some((weapon) => weapon.button === button));
  const isPartOfPlayer = (group: Candidate): boolean =>
    group.player === undefined && recordings.every((recording) => staysOnPlayer(group, recording));
  const candidates = findCandidates(recordings, players.length).filter(
    (group) => !isScenery(group, idle) && !isOnlyShotAt(group) && !isPartOfPlayer(group),
  );
  const groups = withoutEndScreen(candidates, recordings);
  const habitsOf = (group: Candidate): string =>
    [
      group.moving > 0.5,
      groups.some((other) => other.player !== undefined && setsOutFrom(group, other, recordings)),
    ].join();
  // The groups come largest first. One whose parts behave differently, as shots and bombs do, gives way to those parts.
  const isMixed = (group: Candidate): boolean =>
    group.player === undefined &&
    groups.some(
      (part) => isPartOf(part, group) && part.members.size >= recordings.length && habitsOf(part) !== habitsOf(group),
    );
  const chosen: Candidate[] = [];
  for (const group of groups) {
    if (!chosen.some((other) => shareThings(group, other)) && !isMixed(group)) chosen.push(group);
  }
  const interest = ({ player, moving }: Candidate): number => (player === undefined ? moving : 2);
  const kinds = chosen
    .sort((a, b) => interest(b) - interest(a))
    .slice(0, MOST_KINDS)
    .map((group, index): Kind => {
      const steps = [...group.members].flatMap((thing) => movesOf(thing));
      return {
        name: `thing-${index + 1}`,
        group,
        isPlayer: group.player !== undefined,
        moves: group.player === undefined ? group.moving > 0.5 : players[group.player]?.drifts === true,
        isMany: group.player === undefined && group.atOnce > 1,
        direction: directionOf(steps),
        sides: SIDES.filter((side) => steps.some((step) => dot(step, UNIT[side]) > norm(step) * 0.3)),
      };
    });
  for (const kind of kinds) {
    const sources = kinds.filter((other) => other !== kind && (other.isPlayer || !comesLater(other.group)));
    kind.source = sources.find((other) => setsOutFrom(kind.group, other.group, recordings));
  }
  return kinds;
}
