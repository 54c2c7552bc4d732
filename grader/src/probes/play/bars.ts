import { type Actor, heightOf, type Scene, widthOf } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { findActor } from "../sight/moved.ts";
import { along, gapBetween, minus, shownActors } from "../sight/space.ts";
import { groupBy } from "../statistics.ts";
import type { Survey } from "./survey.ts";

// A bar, such as a paddle, may be built from several like actors in a line. At rest it looks just like a head and its
// body, and only the keys can tell the two apart.

const MAX_MEMBERS = 12;
const LARGEST_GAP_PX = 3;

interface Row {
  members: Actor[];
  /** 0 for a level row, 90 for an upright one. */
  direction: number;
}

function findRows(scene: Scene, direction: number): Row[] {
  const lineOf = (actor: Actor): string =>
    [actor.shape, widthOf(actor.extent), heightOf(actor.extent), along(actor, direction + 90)].join();
  const rows: Row[] = [];
  for (const line of groupBy(shownActors(scene), lineOf).values()) {
    let members: Actor[] = [];
    for (const actor of line.sort((a, b) => along(a, direction) - along(b, direction))) {
      const last = members.at(-1);
      if (!last || Math.abs(gapBetween(last, actor)) > LARGEST_GAP_PX) {
        members = [];
        rows.push({ members, direction });
      }
      members.push(actor);
    }
  }
  return rows.filter(({ members }) => members.length >= 2 && members.length <= MAX_MEMBERS);
}

/** Whether the whole row has left its place in some scene, with every member still on its line. */
function slidesIn({ members, direction }: Row, { scenes }: Game, from: Scene): boolean {
  const hasSlid = (member: Actor, scene: Scene): boolean => {
    const now = findActor(scene, member.id);
    const shift = now && minus(now, member);
    return shift !== undefined && along(shift, direction) !== 0 && along(shift, direction + 90) === 0;
  };
  return scenes.slice(from.index).some((scene) => members.every((member) => hasSlid(member, scene)));
}

/** The actor ids of each row that the keys slide as one bar, and of each similar row that slides by itself. */
export function findBars({ ready, game, pieces }: Survey, trials: readonly Game[]): number[][] {
  const rows = [0, 90].flatMap((direction) => findRows(ready, direction));
  // Don't take a head and its body for a bar: a head also turns, or moves across the line of the row.
  const turnsAside = ({ members, direction }: Row): boolean =>
    pieces.some(
      ({ actor, keys }) =>
        members.some((member) => gapBetween(member, actor) <= LARGEST_GAP_PX) &&
        keys.some((key) => key.kind === "turns" || Math.round(key.direction - direction) % 180 !== 0),
    );
  const driven = rows.filter(
    (row) => !turnsAside(row) && !slidesIn(row, game, ready) && trials.some((trial) => slidesIn(row, trial, ready)),
  );
  const isLikeDriven = (row: Row): boolean =>
    driven.some(({ members, direction }) => direction === row.direction && members.length === row.members.length);
  return rows
    .filter((row) => driven.includes(row) || (isLikeDriven(row) && slidesIn(row, game, ready)))
    .map(({ members }) => members.map(({ id }) => id));
}
