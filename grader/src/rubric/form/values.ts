import { z } from "zod";

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

/** YAML reads `title: 2048` as a number. */
export const text = z.union([z.string().max(10_000), z.number().transform(String)]);

export const name = z
  .string()
  .max(80)
  .regex(NAME, 'use only letters, digits, "-", "_" and ".", as in "alex-movement".');

export const id = z.union([name, z.int().min(0).transform(String)]);

/** Written as points, and read as whole hundredths. */
export const points = z
  .number()
  .min(0)
  .max(100_000)
  .refine((value) => Math.abs(value * 100 - Math.round(value * 100)) < 1e-6, "at most two decimals are allowed.")
  .transform((value) => Math.round(value * 100));

export const condition = z
  .string()
  .describe(
    "One of the rubric's `options` that must be on, or `not` and one that must be off. Otherwise this is left out.",
  );

export function oneOrList<Item extends z.ZodType>(item: Item) {
  return z.union([item.transform((one) => [one]), z.array(item).max(200)]);
}

/** `Alex's movement` gives `alexs-movement`. Empty where the title has no letter or digit. */
export function idFrom(title: string): string {
  const words =
    title
      .normalize("NFC")
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const fitting = words
    .slice(0, 6)
    .filter((_, count, first) => count === 0 || first.slice(0, count + 1).join("-").length <= 36);
  return [...fitting.join("-")].slice(0, 36).join("");
}

/** `alex-movement` gives `Alex movement`. */
export function titleFrom(name: string): string {
  return name.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
}
