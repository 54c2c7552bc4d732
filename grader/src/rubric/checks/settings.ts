import { z } from "zod";

/** A key of the rubric's `actors`. The loader finds such settings by this schema, and refuses an unknown actor. */
export const actorName = z.string().min(1).describe("One of the rubric's `actors`.");

const key = z.union([z.string().min(1), z.int().min(0).max(9).transform(String)]);

export const keyChoice = z
  .union([key.transform((one) => [one]), z.array(key).min(1)])
  .describe("A key, or a list of which any one will do: `w`, `Up`, `space`.");

export const side = z.enum(["left", "right", "top", "bottom"]);
export type Side = z.infer<typeof side>;
