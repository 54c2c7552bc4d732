import { type Actor, type Scene, widthOf } from "../../scene/index.ts";
import { kindOf, siteOfKind, stemOf } from "../sight/kinds.ts";
import { shownActors } from "../sight/space.ts";
import { groupBy, minBy } from "../statistics.ts";
import type { Recording } from "./recording.ts";

// Some games have a few tiles that never move, and show a thing by giving one of them another colour or picture for a
// while. A player sees something come up in that tile, so it is followed as a thing of its own.

const FEWEST_TILES = 4;
/** Drivers and the tracker give no ids below 0. */
const FIRST_ID = -1;

const faceOf = ({ shape, color, image }: Actor): string => (image ? stemOf(shape) : color);

/** Whether the tiles of some kind changed their looks in a recording with no input. */
export function showsPopUps({ things }: Recording): boolean {
  const still = things.filter(({ first, places }) => first === 0 && places.length === 1);
  return [...groupBy(still, ({ kind }) => kind).values()].some(
    (tiles) => tiles.length >= FEWEST_TILES && tiles.some(({ changes }) => changes.length > 0),
  );
}

/** The tiles of one kind that don't look like most of them. */
function findOddOnes(tiles: Actor[]): Actor[] {
  const usual = minBy([...groupBy(tiles, faceOf).values()], ({ length }) => -length) ?? [];
  return tiles.length < FEWEST_TILES ? [] : tiles.filter((tile) => !usual.includes(tile));
}

/** For the scenes of one playthrough in turn, it gives their actors and one more for each thing that has come up. */
export function popUpFinder(): (scene: Scene) => Actor[] {
  let nextId = FIRST_ID;
  let showing = new Map<string, Actor>();
  return (scene) => {
    const actors = shownActors(scene);
    // A tile keeps its first kind, even if it began in the odd colour. So group tiles by the call that drew them.
    const kinds = groupBy(actors, (actor) => `${siteOfKind(kindOf(actor))} ${actor.image} ${widthOf(actor.extent)}`);
    const before = showing;
    showing = new Map();
    for (const tile of [...kinds.values()].flatMap(findOddOnes)) {
      const key = `${tile.id} ${faceOf(tile)}`;
      const paintedKind = `${siteOfKind(kindOf(tile))} ${faceOf(tile)} in a tile`;
      showing.set(key, before.get(key) ?? { ...tile, id: nextId--, paintedKind });
    }
    return [...actors, ...showing.values()];
  };
}
