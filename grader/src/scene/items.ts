import { z } from "zod";

// Every place is in the game's own units, with x to the right and y UP, whatever the toolkit does.
// Headings are degrees, anticlockwise from east.

const id = z.int();
const number = z.number();
const label = z.string().max(200);
/** `#rrggbb` in lower case, or empty for no paint. */
export const colorSchema = z.string().regex(/^(#[0-9a-f]{6})?$/);

export const pointSchema = z.object({ x: number, y: number });
export const boxSchema = z.object({ left: number, right: number, bottom: number, top: number });
export const sourcePlaceSchema = z.object({ file: z.string().max(1000), line: z.int(), endLine: z.int().optional() });

/** Something that keeps its identity while it moves: a turtle, a sprite. */
export const actorSchema = z.object({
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
});

export const textSchema = z.object({
  kind: z.literal("text"),
  id,
  layer: number,
  text: z.string().max(4000),
  /** The drawn box, by fixed font metrics. */
  box: boxSchema,
  color: colorSchema,
  font: z.object({ family: label, sizePx: number, bold: z.boolean() }),
  source: sourcePlaceSchema.optional(),
});

/** Paint that is no actor. `points` is flat x, y pairs: a path, or two opposite corners for the other forms. */
export const shapeSchema = z.object({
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
});

export const itemSchema = z.discriminatedUnion("kind", [actorSchema, textSchema, shapeSchema]);

export type Point = z.infer<typeof pointSchema>;
export type Box = z.infer<typeof boxSchema>;
export type SourcePlace = z.infer<typeof sourcePlaceSchema>;
export type Actor = z.infer<typeof actorSchema>;
export type Text = z.infer<typeof textSchema>;
export type Shape = z.infer<typeof shapeSchema>;
export type Item = z.infer<typeof itemSchema>;
