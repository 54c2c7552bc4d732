import { Document, isCollection, visit } from "yaml";
import type { z } from "zod";
import { checkCatalog } from "./checks/catalog.ts";
import { type JsonSchema, writtenForm } from "./json-schema.ts";

const INTRODUCTION = `# Checks

<!-- Made from the checks' schemas by \`npm run generate\`. -->

Each example is one entry of a criterion's \`checks\`. [rubric-format.md](rubric-format.md) has the keys that may stand beside a
check, and tells how results become points. For anything else, write a [probe script](probe-scripts.md).`;

/** The examples of one kind of check, as YAML list entries. */
export function examplesOf(kind: string, settings: z.ZodType): string[] {
  const examples = (settings.meta()?.examples ?? []) as object[];
  return examples.map((example) => {
    const document = new Document([Object.keys(example).length > 0 ? { [kind]: example } : kind]);
    visit(document, (_, node, path) => {
      if (isCollection(node) && path.length > 3) node.flow = true;
    });
    return document.toString({ lineWidth: 110 });
  });
}

function typeOf(schema: JsonSchema | boolean | undefined): string {
  if (typeof schema !== "object") return "anything";
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.flatMap((option) => typeOf(option).split(" or ")))].join(" or ");
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => `\`${value}\``).join(", ");
  if (schema.type === "array") return Array.isArray(schema.items) ? `a list of ${schema.items.length}` : "a list";
  const words = {
    string: "text",
    number: "a number",
    integer: "a whole number",
    boolean: "true or false",
    null: "null",
  };
  if (schema.properties) return `\`{ ${Object.keys(schema.properties).join(", ")} }\``;
  return schema.type === "object" ? "keys and values" : (words[schema.type as keyof typeof words] ?? "anything");
}

/** The objects that a setting may be, or be a list of. */
function objectsIn(schema: JsonSchema | boolean | undefined): JsonSchema[] {
  if (typeof schema !== "object") return [];
  if (schema.properties) return [schema];
  return [...(schema.anyOf ?? schema.oneOf ?? []), ...[schema.items ?? []].flat()].flatMap(objectsIn);
}

function rowsOf(schema: JsonSchema, defaultOf: (name: string) => unknown, prefix = ""): string[] {
  const rows = objectsIn(schema).flatMap(({ properties = {}, required = [] }) =>
    Object.entries(properties).flatMap(([name, setting]) => {
      if (typeof setting !== "object" || (prefix && !setting.description)) return [];
      const fallback = setting.default ?? defaultOf(name);
      const usual =
        fallback === undefined ? "" : `\`${JSON.stringify(fallback).replaceAll('"', "").replaceAll(",", ", ")}\``;
      const cells = [
        `\`${prefix}${name}\``,
        typeOf(setting),
        required.includes(name) ? "required" : usual,
        setting.description ?? "",
      ];
      const row = `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
      return [row, ...rowsOf(setting, () => undefined, `${prefix}${name}.`)];
    }),
  );
  return [...new Set(rows)];
}

/** docs/checks.md. */
export function checkReference(): string {
  const kinds: [string, z.ZodType][] = Object.entries(checkCatalog);
  const sections = kinds.map(([kind, settings]) => {
    // A JSON Schema leaves out the default of a setting that is transformed.
    const { shape } = settings as Partial<z.ZodObject>;
    const rows = rowsOf(writtenForm(settings), (name) => shape?.[name]?.safeParse(undefined).data);
    const table = rows.length > 0 ? ["| setting | takes | default | meaning |", "|---|---|---|---|", ...rows] : [];
    const example = `\`\`\`yaml\n${examplesOf(kind, settings).join("")}\`\`\``;
    return [`## ${kind}`, settings.description, example, table.join("\n")].filter(Boolean).join("\n\n");
  });
  const contents = kinds.map(([kind]) => `[${kind}](#${kind})`).join(" · ");
  return `${[INTRODUCTION, contents, ...sections].join("\n\n")}\n`;
}
