import { z } from "zod";
import { type CheckKind, checkCatalog } from "../checks/catalog.ts";
import { actorName } from "../checks/settings.ts";
import type { Check } from "../rubric.ts";
import { explain } from "./explain.ts";
import { findNearest, type Path, type Problem, quote, unknownName } from "./problem.ts";
import { stringsOf } from "./schema-walk.ts";
import { condition, id, text } from "./values.ts";

/** The keys that may stand beside a check's kind. */
export const checkSiblings = z.strictObject({
  id: id.optional().describe("Its name in reports and in `requires`. By default its kind, or its script's name."),
  role: z
    .enum(["scored", "guard", "essential", "remark"])
    .default("scored")
    .describe(
      "`scored` counts both ways. A `guard` earns nothing, but its failure keeps from full points. " +
        "A failed `essential` loses the criterion. A `remark` never changes the points.",
    ),
  weight: z.number().positive().max(1000).default(1).describe("Its share of the criterion's credit."),
  hidden: z.boolean().default(false).describe("Only staff see its finding."),
  hint: text.optional().describe("Shown to the student when it fails."),
  when: condition.optional(),
});

export interface CheckForm extends z.output<typeof checkSiblings>, Pick<Check, "kind" | "settings"> {
  /** The actors that its settings name, and where. */
  actors: { path: Path; text: string }[];
}

/** `- moves: { … }` with its siblings. A union of all kinds would accept the same, but could not say what is wrong. */
export const checkForm = z
  .unknown()
  .transform((written, context): CheckForm => {
    const result = readCheck(typeof written === "string" ? { [written]: null } : written);
    if (!Array.isArray(result)) return result;
    for (const { path, message } of result) {
      context.addIssue({ code: "custom", path: [...path], message, params: { worded: true } });
    }
    return z.NEVER;
  })
  .meta({ id: "check" });

function readCheck(written: unknown): CheckForm | Problem[] {
  const shape = "Write a check as `- moves: { … }`.";
  if (typeof written !== "object" || !written || Array.isArray(written)) return [{ path: [], message: shape }];
  const [allKinds, siblingKeys] = [Object.keys(checkCatalog), Object.keys(checkSiblings.shape)];
  const keys = Object.keys(written);
  const [kind, secondKind] = keys.filter((key): key is CheckKind => allKinds.includes(key));
  if (!kind) {
    const strangers = keys.filter((key) => !siblingKeys.includes(key));
    const key = strangers.find((stranger) => findNearest(stranger, allKinds)) ?? strangers[0];
    if (key === undefined) return [{ path: [], message: `this check has no kind. ${shape}` }];
    return [{ path: [key], message: unknownName("check", key, allKinds) }];
  }
  if (secondKind) {
    const message = `${quote(kind)} and ${quote(secondKind)} share one entry. Start each check with its own "- ".`;
    return [{ path: [secondKind], message }];
  }

  const { [kind]: given, ...rest } = written as Record<string, unknown>;
  const value = kind === "script" && typeof given === "string" ? { name: given } : (given ?? {});
  const schema: z.ZodType = checkCatalog[kind];
  const [settings, siblings] = [schema.safeParse(value), checkSiblings.safeParse(rest)];
  const inside = <Found extends { path: Path }>(found: Found) => ({ ...found, path: [kind, ...found.path] });
  if (!settings.success || !siblings.success) {
    return [
      ...explain(settings.error?.issues ?? [], schema, value, `the check ${quote(kind)}`).map(inside),
      ...explain(siblings.error?.issues ?? [], checkSiblings, rest, "a check"),
    ];
  }
  const actors = stringsOf(actorName, schema, value).map(inside);
  return { ...siblings.data, kind, settings: settings.data as Check["settings"], actors };
}
