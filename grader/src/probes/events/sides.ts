import type { Side } from "../../rubric/checks/settings.ts";
import { type Box, heightOf, widthOf } from "../../scene/index.ts";
import { longerSideOf, SIDES } from "../sight/space.ts";
import type { Happening } from "./happening.ts";
import { dot, gapOf, movesOf, roomTo, stopsOf, strideAt, UNIT, velocityAt, wentOut } from "./motion.ts";
import { isStagedAt, type Place, placeAt, type Recording, type Role, type Thing } from "./recording.ts";

// A game's own side is often well inside the window: a ground, a bar with the score, or a court that isn't drawn. So a
// thing has also reached a side when, on its way there and in the outer part of the field, the game turns or stops it.

/** Shares of the field's width or height. */
const OUTER_PART = 0.3;
const AT_THE_EDGE = 0.1;
const LEAST_APPROACH = 0.05;
const CONTACT_PX = 14;
const HELD_SECONDS = 1;

/** Each run of a thing towards a side, as the place where it set out and the furthest that it came to. */
function runsTowards(thing: Thing, side: Side, until: number): { start: Place; end: Place; next?: Place }[] {
  const runs: { start: Place; end: Place; next?: Place }[] = [];
  let [start, end] = [thing.places[0] as Place, thing.places[0] as Place];
  for (const place of thing.places.slice(1)) {
    if (place.at > until) break;
    const gain = dot(place, UNIT[side]) - dot(end, UNIT[side]);
    // A sprite that tilts as it goes shifts its middle by a pixel or two.
    const isTurn = gain < (thing.player === undefined ? -0.05 : -3);
    if (place.jumped || isTurn) {
      if (end !== start) runs.push({ start, end, next: place });
      [start, end] = [place, place];
    } else if (gain > 0.05) end = place;
  }
  return end === start ? runs : [...runs, { start, end }];
}

/** In a corner, what the game does may be its answer to the other side. */
function isAtOtherSide(thing: Thing, { at, box }: Place, side: Side, field: Box): boolean {
  const isComing = (other: Side) => dot(velocityAt(thing, at), UNIT[other]) > 0;
  return SIDES.some((other) => other !== side && isComing(other) && roomTo(other, box, field) < CONTACT_PX);
}

/** Each time that a thing of the role came to a side. `others` are the roles that may have been in its way. */
export function findArrivals(
  recording: Recording,
  role: Role,
  side: Side,
  others: Role[],
  endAt?: number,
): Happening[] {
  const { field } = recording;
  const { view } = recording.scene(0).window;
  const extent = side === "left" || side === "right" ? widthOf(field) : heightOf(field);
  const until = endAt ?? recording.last;
  const isInContact = (thing: Thing, at: number): boolean =>
    others
      .filter(({ key }) => key !== role.key)
      // What it ran into may be gone by the time that the game draws it there.
      .flatMap((other) => [...recording.shownOf(other, at), ...recording.shownOf(other, at - 1)])
      .some((other) => gapOf(placeAt(thing, at).box, placeAt(other, at).box) < CONTACT_PX + strideAt(thing, at));

  return recording.thingsOf(role).flatMap((thing) =>
    // A run that ends in the outer part of the field is an arrival if the thing then turned, stopped, vanished, went
    // through or ended the game, unless a collision with another thing explains that.
    runsTowards(thing, side, until).flatMap(({ start, end, next }): Happening[] => {
      const room = roomTo(side, end.box, field);
      const approach = roomTo(side, start.box, field) - room;
      const hasApproached = approach >= extent * LEAST_APPROACH || isStagedAt(recording, start.at);
      if (thing.first > until || room > extent * OUTER_PART || !hasApproached) return [];
      const isAtEdge = room <= strideAt(thing, end.at) + 1;
      const lastSeen = next ? next.at - 1 : Math.min(thing.last, until);
      const endsGame = !next && endAt !== undefined && thing.last >= endAt - 1;
      const isGone = !next && thing.last < until;
      // A player that is held at a side may still go up and down along it.
      const isHeld = isAtEdge && thing.player !== undefined && recording.seconds(end.at, lastSeen) >= HELD_SECONDS;
      const rests = isHeld || stopsOf(recording, thing).includes(end.at);
      // A key may lift a player so far at once that it seems to jump.
      const isOwnHop = next !== undefined && recording.inputs.some(({ at }) => at <= next.at && next.at - at <= 2);
      const isTurned = next !== undefined && (thing.player === undefined || (next.jumped && !isOwnHop));
      // A strip of ground or a border may be mere paint, with the game's own side at the window's edge behind it.
      const isOnItsWay = !next && thing.last === recording.last && roomTo(side, end.box, view) >= 0;
      const isThrough = room < -Math.min(strideAt(thing, end.at) * 2, longerSideOf(end.box)) && !isOnItsWay;
      if (!(isTurned || endsGame || isGone || rests || isThrough || (isAtEdge && next))) return [];
      if (isGone && !isAtEdge && wentOut(recording, thing, extent * LEAST_APPROACH) && room > extent * AT_THE_EDGE)
        return [];
      // A thing that rested at the side until something hit it arrived when it stopped, not when it was hit.
      const at = rests && (!endsGame || isInContact(thing, lastSeen)) ? end.at : lastSeen;
      if (!isThrough && isInContact(thing, at) && !(isAtEdge && !endsGame)) return [];
      const nearFrom = thing.places.find(
        (place) =>
          place.at >= start.at && roomTo(side, place.box, field) <= Math.max(room, 0) + extent * LEAST_APPROACH,
      );
      const isShort = !isAtEdge && room > extent * AT_THE_EDGE && !(rests && thing.player !== undefined);
      const isCutOff = endsGame || isGone || next?.jumped === true;
      // Where there are several of a kind, another of them may have ended the game.
      const isBystander = endsGame && !isAtEdge && recording.shownOf(role, thing.last).length > 1;
      const doubtful = isShort || isBystander || (isCutOff && isAtOtherSide(thing, end, side, field));
      return [{ recording, from: nearFrom?.at ?? end.at, at, things: [thing], doubtful, normal: UNIT[side] }];
    }),
  );
}

/** Each time that a thing of the role went wholly out of the window. */
export function findExits(recording: Recording, role: Role, endAt = recording.last): Happening[] {
  return recording
    .thingsOf(role)
    .filter((thing) => thing.last <= endAt && movesOf(thing).length > 0 && wentOut(recording, thing))
    .map((thing) => ({ recording, from: thing.last, at: thing.last, things: [thing] }));
}
