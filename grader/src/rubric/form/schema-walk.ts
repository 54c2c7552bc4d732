import { z } from "zod";
import type { Path } from "./problem.ts";

type Schema = z.core.$ZodType;

/** The plain schemas that a written value may meet, without defaults, transforms and unions around them. */
function plainForms(schema: Schema): Schema[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(plainForms);
  if (schema instanceof z.ZodPipe) return plainForms(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  const { def } = schema._zod;
  return "innerType" in def ? plainForms(def.innerType as Schema) : [schema];
}

function formsOfChild(form: Schema, key: PropertyKey): Schema[] {
  let child: Schema | undefined;
  if (form instanceof z.ZodObject && Object.hasOwn(form.shape, key)) child = form.shape[String(key)];
  if (form instanceof z.ZodArray && typeof key === "number") child = form.element;
  if (form instanceof z.ZodTuple && typeof key === "number") child = form.def.items[key];
  if (form instanceof z.ZodRecord) child = form.valueType;
  return child ? plainForms(child) : [];
}

/** The keys that the object at `path` may have. */
export function keysAt(schema: Schema, path: Path): string[] {
  let forms = plainForms(schema);
  for (const key of path) forms = forms.flatMap((form) => formsOfChild(form, key));
  return [...new Set(forms.flatMap((form) => (form instanceof z.ZodObject ? Object.keys(form.shape) : [])))];
}

/** The strings in `value` that `wanted` is the schema of. */
export function stringsOf(wanted: Schema, schema: Schema, value: unknown): { path: Path; text: string }[] {
  function search(forms: Schema[], inner: unknown, path: Path): { path: Path; text: string }[] {
    if (typeof inner === "string") {
      const isKeyword = forms.some(
        (form) => (form instanceof z.ZodEnum || form instanceof z.ZodLiteral) && form.safeParse(inner).success,
      );
      // `describe` makes a copy of a schema, which shares its definition.
      return !isKeyword && forms.some((form) => form._zod.def === wanted._zod.def) ? [{ path, text: inner }] : [];
    }
    if (typeof inner !== "object" || !inner) return [];
    const entries: [PropertyKey, unknown][] = Array.isArray(inner) ? [...inner.entries()] : Object.entries(inner);
    return entries.flatMap(([key, child]) => {
      const keyForms = forms.flatMap((form) => (form instanceof z.ZodRecord ? plainForms(form.keyType) : []));
      const childForms = forms.flatMap((form) => formsOfChild(form, key));
      return [...search(keyForms, key, [...path, key]), ...search(childForms, child, [...path, key])];
    });
  }
  return search(plainForms(schema), value, []);
}
