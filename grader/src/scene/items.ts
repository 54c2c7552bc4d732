import { z } from "zod";

// Every place is in the game's own units, with x to the right and y UP, whatever the toolkit does.
// Headings are degrees, anticlockwise from east.

const id = z.int();
const number = z.number();
const label = z.string().max(200);
/** A number for the call in the student's code that made or drew an item. It is the same in every playthrough. */
const site = z.int().optional();
/** `#rrggbb` in lower case, or empty for no paint. */
export const colorSchema = z.string().regex(/^(#[0-9a-f]{6})?$/);

export const pointSchema = z.object({ x: number, y: number });
export const boxSchema = z.object({ left: number, right: number, bottom: number, top: number });
export const sourcePlaceSchema = z.object({ file: z.string().max(1000), line: z.int(), endLine: z.int().optional() });

/**
 * Something that keeps its identity while it moves. A driver reports one where the game's library has such an object, as
 * for a turtle. The tracker finds the others in the paint.
 */
const actorSchema = z.object({
  kind: z.literal("actor"),
  id,
  /** Items with a higher layer are drawn over those with a lower one. */
  layer: number,
  x: number,
  y: number,
  heading: number,
  /** False when hidden, and when its shape paints nothing. */
  visible: z.boolean(),
  /** `turtle`, `square`, `circle`, another name that the game registered, or an image's file name. */
  shape: label,
  color: colorSchema,
  outline: colorSchema,
  /** The drawn box, as offsets from x and y, turned and stretched as on the screen. */
  extent: boxSchema,
  /** What is painted, as polygons of flat x, y offsets at heading 0. Left out for a plain box or an image. */
  parts: z
    .array(z.object({ points: z.array(number).max(2000), color: colorSchema }))
    .max(64)
    .optional(),
  image: z.boolean().optional(),
  /** Where the game made it. */
  source: sourcePlaceSchema.optional(),
  site,
  /** Set by the tracker on an actor that it found in the paint: a name for its kind, which stays as its look changes. */
  paintedKind: z.string().max(300).optional(),
  /** Set by the tracker on a box: the looks of the paint that lies on it, such as the mark on a board's tile. */
  bears: z.array(z.string().max(300)).max(16).optional(),
});

const textSchema = z.object({
  kind: z.literal("text"),
  id,
  layer: number,
  text: z.string().max(4000),
  /** The drawn box, by fixed font metrics. */
  box: boxSchema,
  color: colorSchema,
  font: z.object({ family: label, sizePx: number, bold: z.boolean() }),
  /** It is drawn and then wiped within each frame, so that it flickers in a real window. */
  flickers: z.boolean().optional(),
  source: sourcePlaceSchema.optional(),
});

/** One piece of paint. `points` is flat x, y pairs: a path, or two opposite corners for the other forms. */
const shapeSchema = z.object({
  kind: z.literal("shape"),
  id,
  layer: number,
  form: z.enum(["line", "polygon", "rectangle", "oval", "image"]),
  points: z.array(number).max(2000),
  color: colorSchema,
  outline: colorSchema,
  lineWidthPx: number,
  /** An image's file name. */
  name: label.optional(),
  // The rest are hints for the tracker, and a driver gives those that it can.
  source: sourcePlaceSchema.optional(),
  site,
  /** Its id follows one object of the game's as that moves, such as a `Rect`. Otherwise an id tells nothing. */
  followsObject: z.boolean().optional(),
  /** The same call of the student's function drew the shape just under it, so the two may be parts of one thing. */
  sameCall: z.boolean().optional(),
  /** The library keeps it until the game removes it, as Tk does. It stays among the shapes even when it shows an actor. */
  retained: z.boolean().optional(),
});

export const itemSchema = z.discriminatedUnion("kind", [actorSchema, textSchema, shapeSchema]);

export type Point = z.infer<typeof pointSchema>;
export type Box = z.infer<typeof boxSchema>;
export type SourcePlace = z.infer<typeof sourcePlaceSchema>;
export type Actor = z.infer<typeof actorSchema>;
export type Text = z.infer<typeof textSchema>;
export type Shape = z.infer<typeof shapeSchema>;
export type Item = z.infer<typeof itemSchema>;
