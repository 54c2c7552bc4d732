import { type Box, boundsOf, grow, heightOf, overlaps, widthOf } from "../../../scene/index.ts";
import { isMover } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import type { Physics } from "./planner.ts";

// What a player that walks and jumps may stand on, above the ground where it started.

const NEAR_PX = 250;
/** A player that has kept its height for this many scenes is standing, and not at the top of a jump. */
const STANDING_SCENES = 4;

export function walksAndJumps({ floor, controls }: Physics): boolean {
  return floor !== undefined && controls.some((control) => "by" in control && control.by.x !== 0);
}

/** Whether a thing is shaped like a platform, which is there to be landed on and not to be avoided. */
export function isPlatform({ actor: { extent } }: Thing, { half }: Physics): boolean {
  return widthOf(extent) >= Math.max(heightOf(extent), half.x * 2) * 2;
}

/** The player's physics, with the ledges that are near it now. `isInPlay` picks the things that it meets or avoids. */
export function withLedges(
  physics: Physics,
  recording: Recording,
  player: Thing,
  isInPlay: (thing: Thing) => boolean,
): Physics {
  const now = recording.last;
  const { box, y } = placeAt(player, now);
  const isSolid = (thing: Thing) =>
    thing !== player && (isPlatform(thing, physics) || !(isInPlay(thing) || isMover(thing)));
  const boxes = [
    ...(recording.shown[now] ?? []).filter(isSolid).map((thing) => placeAt(thing, now).box),
    ...recording.scene(now).shapes.map(boundsOf),
  ];
  const ledges: Box[] = boxes.filter((each) => widthOf(each) >= physics.half.x && overlaps(each, grow(box, NEAR_PX)));
  const recent = Array.from({ length: STANDING_SCENES }, (_, back) => placeAt(player, now - back - 1));
  // What it stands on may be part of a picture.
  if (recent.every((place) => Math.abs(place.y - y) <= 1)) ledges.push({ ...box, top: y - physics.half.y });
  return { ...physics, floor: Math.min(physics.floor ?? y, y), ledges };
}
