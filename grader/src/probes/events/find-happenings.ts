import { type EffectPhrase, isEffect, type Phrase, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { writePhrase } from "../../rubric/rules/slots.ts";
import { contains, distance } from "../../scene/index.ts";
import { longerSideOf } from "../sight/space.ts";
import { isConduct, observeConduct } from "./conduct.ts";
import { counterKeyOf, ranOutAt } from "./counts.ts";
import { findEffects } from "./effects.ts";
import { addsUp, type Happening } from "./happening.ts";
import { type Cast, endOf, lastOfPlay, remember, roleOf, rolesKeyOf } from "./named-things.ts";
import { placeAt, type Recording, type Role } from "./recording.ts";
import { findArrivals, findExits } from "./sides.ts";
import { findPasses, findTouches } from "./touches.ts";

/** More things than this that do something at one moment may be a change of screen or level. */
const MOST_AT_ONCE = 4;

/** The other parts of a player that is drawn as a chain of things of about its size. */
function bodyOf(head: Role): Role {
  return {
    key: `body of ${head.key}`,
    includes(thing, recording) {
      const leader = recording.shownOf(head, thing.first)[0];
      if (!leader || thing.player !== undefined) return false;
      const size = longerSideOf(leader.actor.extent);
      const isOnTrail = (at: number) =>
        leader.places.some((place) => place.at <= at && distance(place, placeAt(thing, at)) < size / 2);
      return (
        Math.abs(longerSideOf(thing.actor.extent) - size) <= size * 0.35 &&
        (thing.kind === leader.kind || (thing.places.length > 3 && isOnTrail(thing.last)))
      );
    },
  };
}

/**
 * A head touches its body only when it lands on a segment's own place, since it is always next to some segment. If play
 * ends with a segment one step from the head, that is a doubtful touch: the last step may not have been drawn.
 */
function findSelfTouches(recording: Recording, head: Role, until: number): Happening[] {
  const body = new Set(recording.thingsOf(bodyOf(head)));
  const [leader] = recording.thingsOf(head);
  const size = leader ? longerSideOf(leader.actor.extent) : 0;
  const touches: Happening[] = [];
  for (const [index, place] of leader?.places.entries() ?? []) {
    const before = leader?.places[index - 1];
    if (!leader || !before || place.at > until || index < 4) continue;
    const isOldPart = (part: (typeof recording.things)[number]) => body.has(part) && part.first < before.at;
    const partsAt = (at: number, x: number, y: number) =>
      (recording.shown[at] ?? []).filter(
        (part) => isOldPart(part) && distance(placeAt(part, at), { x, y }) < size * 0.3,
      );
    const isLast = (leader.places[index + 1]?.at ?? until + 9) > until && until < recording.last;
    const ahead = isLast
      ? [
          [1, 0],
          [-1, 0],
          [0, 1],
          [0, -1],
        ]
          .map(([x = 0, y = 0]) => ({
            x: place.x + x * distance(before, place),
            y: place.y + y * distance(before, place),
          }))
          .filter((spot) => distance(spot, before) > 1)
          .flatMap(({ x, y }) => partsAt(place.at, x, y))
      : [];
    const parts = partsAt(place.at, place.x, place.y);
    const isNew = place.at - (touches.at(-1)?.at ?? -99) > (place.at - before.at) * 3;
    if (parts.length > 0 && isNew)
      touches.push({ recording, from: before.at, at: place.at, things: [leader, ...parts] });
    else if (ahead.length > 0)
      touches.push({ recording, from: place.at, at: until, things: [leader, ...ahead], doubtful: true });
  }
  return touches;
}

/** A click is doubtful where its target had moved on by the time of the press. */
function findClicks(recording: Recording, role: Role, until: number): Happening[] {
  return recording.inputs.flatMap(({ at, until: letGo, target }) => {
    if (!target || at >= until || target.thing.last < at || !role.includes(target.thing, recording)) return [];
    const { thing, spot } = target;
    const doubtful = !contains(placeAt(thing, at).box, spot);
    return { recording, from: at + 1, at: letGo, things: [thing], doubtful };
  });
}

function findEffectsAsEvents(effect: EffectPhrase, recording: Recording, cast: Cast, until: number): Happening[] {
  if (!isConduct(effect)) {
    const found = (findEffects(effect, recording, cast) ?? []).filter(
      ({ at }) => at <= until + (effect.form.startsWith("A ") ? -1 : 2),
    );
    const wanted = found.filter(
      ({ amount }) => !effect.form.endsWith("by AMOUNT") || ("amount" in effect && amount === effect.amount),
    );
    const moments = [...new Set(wanted.map(({ at }) => at))].map((moment) => wanted.filter(({ at }) => at === moment));
    const isOfNewScreen = (at: number) =>
      effect.form === "A vanishes" ||
      effect.form === "A jumps" ||
      recording.things.some(({ player, first }) => player !== undefined && first === at);
    // A wave may well appear all at once, as may a thing that is made of tiles, and a fleet turns as one.
    return moments
      .filter((together) => together.length <= MOST_AT_ONCE || !isOfNewScreen((together[0] as Happening).at))
      .map((together) => ({ ...(together[0] as Happening), things: together.flatMap(({ things }) => things) }));
  }
  // A lasting effect, such as moving, is looked for in each second of play.
  const happenings: Happening[] = [];
  for (let from = 0, to = recording.later(0, 1); to > from && to <= until; from = to, to = recording.later(to, 1)) {
    const things = recording
      .shownOf(roleOf(cast, effect.actor), from)
      .filter((thing) => observeConduct(effect, thing, { recording, from, to }, cast).holds);
    if (things.length > 0) happenings.push({ recording, from, at: to, things });
  }
  return happenings;
}

function find(event: Phrase, recording: Recording, cast: Cast): Happening[] {
  const [endAt, until] = [endOf(recording, cast)?.at, lastOfPlay(recording, cast)];
  if (event.form === "N is AMOUNT") {
    const [shown, counter] = [findEffectsAsEvents(event, recording, cast, until), cast.numbers.get(event.number)];
    const isUnshown =
      shown.length === 0 && counter && endAt !== undefined && ranOutAt(recording, counter, event.amount, endAt);
    return isUnshown ? [{ recording, from: endAt, at: endAt, things: [] }] : shown;
  }
  if (isEffect(event)) return findEffectsAsEvents(event, recording, cast, until);
  if (!("actor" in event)) return [];
  const role = roleOf(cast, event.actor);
  switch (event.form) {
    case "A touches B":
      if (event.other === event.actor && role.player !== undefined) return findSelfTouches(recording, role, until);
      return findTouches(recording, role, roleOf(cast, event.other), endAt);
    case "A passes B":
      return findPasses(recording, role, roleOf(cast, event.other), until);
    case "A reaches SIDE":
      return findArrivals(recording, role, event.side, [...cast.roles.values()], endAt);
    case "A leaves":
      return findExits(recording, role, until);
    case "click A":
      return findClicks(recording, role, until);
  }
}

/** Each time that an event of play happened in a recording, in order, up to the end of its first game. */
export function findHappenings(event: Phrase, recording: Recording, cast: Cast): Happening[] {
  const named = ["actor" in event && event.actor, "other" in event && event.other].map(
    (name) => name && roleOf(cast, name).key,
  );
  const counter = "number" in event && cast.numbers.get(event.number);
  const key = `${writePhrase(event)} ${named} ${counter && counterKeyOf(counter)} ${rolesKeyOf(cast)}`;
  return remember(recording, key, () => find(event, recording, cast).sort((a, b) => a.at - b.at));
}

/** Events that need fewer trials, because they are hard to misread and take much play to repeat. */
export const isPlainEvent = ({ form }: Phrase): boolean =>
  form === "A reaches SIDE" || form === "N is AMOUNT" || form === "game ends";

/** For `EVENT 3 times`, the third of the happenings of one game. */
export function nthOf({ times, form }: RuleEvent, happenings: Happening[]): Happening[] {
  if (times === undefined) return happenings;
  const isCounted = (happening: Happening) => addsUp(happening) || form === "A reaches SIDE";
  return happenings.filter(isCounted).slice(times - 1, times);
}
