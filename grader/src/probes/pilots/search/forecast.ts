import { type Box, heightOf, type Point, widthOf } from "../../../scene/index.ts";
import { bouncesOf, shifted, velocityAt } from "../../events/motion.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import { reflect } from "../../statistics.ts";

/** Where a thing will be if it goes on as it does. */
export interface Forecast {
  thing: Thing;
  velocity: Point;
  /** Half its width and height. */
  half: Point;
  middle(scenes: number): Point;
  box(scenes: number): Box;
}

/** A thing that goes at a slant, or has turned before, is taken to bounce off the sides of the field. */
export function forecast(recording: Recording, thing: Thing): Forecast {
  const { field, last } = recording;
  const [place, velocity] = [placeAt(thing, last), velocityAt(thing, last)];
  const half = { x: widthOf(place.box) / 2, y: heightOf(place.box) / 2 };
  const bounces =
    (velocity.x !== 0 && velocity.y !== 0) ||
    (velocity.x !== 0 && thing.places.length < 400 && bouncesOf(thing).length > 0);
  const middle = (scenes: number): Point => {
    const [x, y] = [place.x + velocity.x * scenes, place.y + velocity.y * scenes];
    if (!bounces) return { x, y };
    return {
      x: reflect(x, Math.min(place.x, field.left + half.x), Math.max(place.x, field.right - half.x)),
      y: reflect(y, Math.min(place.y, field.bottom + half.y), Math.max(place.y, field.top - half.y)),
    };
  };
  const box = (scenes: number): Box => {
    const { x, y } = middle(scenes);
    return shifted(place.box, { x: x - place.x, y: y - place.y });
  };
  return { thing, velocity, half, middle, box };
}
