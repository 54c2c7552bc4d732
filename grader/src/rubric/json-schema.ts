import { z } from "zod";
import { checkCatalog } from "./checks/catalog.ts";
import { checkSiblings } from "./form/check-form.ts";
import { rubricForm } from "./form/rubric-form.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What may be written for `schema`, as against what it is read into. */
export function writtenForm(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return rest;
}

function checkSchema(): z.ZodType {
  const kinds: [string, z.ZodType][] = Object.entries(checkCatalog);
  const bare = kinds.filter(([, settings]) => settings.safeParse({}).success).map(([kind]) => kind);
  const entries = kinds.map(([kind, settings]) => {
    const written = kind === "script" ? settings.or(z.string()) : bare.includes(kind) ? settings.nullable() : settings;
    return [kind, written.optional()];
  });
  const oneOf = kinds.map(([kind]) => ({ required: [kind] }));
  const full = checkSiblings.extend(Object.fromEntries(entries)).meta({ oneOf });
  return bare.length > 0 ? z.enum(bare).or(full) : full;
}

/** The JSON Schema of a rubric, for editors. Sums, names and cycles are beyond it: `loadRubric` checks those. */
export function rubricJsonSchema(): JsonSchema {
  const check = checkSchema();
  // The loader's schema for a check is a function, so it leaves an empty definition to fill in.
  const { definitions, ...rubric } = writtenForm(rubricForm);
  const { definitions: ofChecks, ...written } = writtenForm(check);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    ...rubric,
    definitions: { ...(definitions as object), ...(ofChecks as object), check: written },
  };
}
