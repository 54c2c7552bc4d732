import { z } from "zod";
import { actorDescriptionSchema, numberDescriptionSchema } from "../actor-description.ts";
import { checkForm } from "./check-form.ts";
import { condition, id, name, oneOrList, points, text } from "./values.ts";

// A rubric as it is written. Points come out as whole hundredths.

export const RUNTIME_IDS = ["python-turtle", "pygame", "tkinter", "javafx", "swing", "browser"] as const;

const level = z.strictObject({
  when: z
    .union([z.enum(["all", "some", "none"]), z.number().min(0).max(1)])
    .optional()
    .describe("How much of the checks must hold: all, some, none, or the least credit from 0 to 1."),
  points: points.default(0),
  descriptor: text.optional().describe("The marking table's words for this level."),
});

const levels = z.union([
  z
    .strictObject({ all: points, some: points.optional(), none: points.default(0) })
    .transform(({ all, some, none }) => [
      { when: "all" as const, points: all },
      ...(some === undefined ? [] : [{ when: "some" as const, points: some }]),
      { when: "none" as const, points: none },
    ]),
  z.array(level).min(1).max(50),
]);

const heading = {
  id,
  title: text.optional().describe("By default made from the id."),
  description: text.optional(),
  when: condition.optional(),
};

const marking = {
  checks: z.array(checkForm).max(200).optional(),
  manual: z.boolean().optional().describe("A person gives the points."),
  levels: levels.optional().describe("Turns the checks' credit into points. Without it, points are in proportion."),
  requires: oneOrList(id.or(z.string()))
    .optional()
    .describe("Criteria that must be full, or checks (`criterion/check`) that must pass. Otherwise this is blocked."),
};

const criterion = z.strictObject({
  ...heading,
  points: points.optional().describe("By default those of the highest level. A milestone or checklist has none."),
  ...marking,
  choice: id.optional().describe("In a bonus: the one of its `choices` that this belongs to."),
});

const band = z.strictObject({
  full: z.int().min(0).describe("The least number of full criteria that reaches it."),
  min: points,
  max: points,
  descriptor: text,
});

const choice = z.strictObject({
  id,
  title: text.optional(),
  byHand: z.boolean().default(false).describe("Staff mark every category in the game's place, and there is no bonus."),
});

const category = z.strictObject({
  ...heading,
  kind: z.enum(["points", "milestone", "bonus", "checklist"]).default("points"),
  points: points.optional().describe("What its criteria add up to or, for a bonus, the cap."),
  criteria: z
    .array(criterion)
    .min(1)
    .max(200)
    .optional()
    .describe("Without it, the category is its own one criterion."),
  ...marking,
  after: oneOrList(id).default([]).describe("Milestones that must be Go before this one."),
  bands: z.array(band).max(50).default([]),
  clampToBand: z
    .union([z.boolean(), condition])
    .default(false)
    .describe("Holds the points inside the band: true, or the option that turns this on."),
  choices: z
    .array(choice)
    .max(50)
    .default([])
    .describe("The exclusive ways to earn a bonus. The first is the default."),
});

const cap = z.strictObject({
  unless: z.string().describe("The criterion, or the check (`criterion/check`), that lifts the cap."),
  points,
  reason: text,
  when: condition.optional(),
});

const lateStep = z.strictObject({
  withinHours: z.number().positive(),
  points: points.describe("The points lost."),
  when: condition.optional(),
});

const filePath = z.string().min(1).max(500);

export const rubricForm = z
  .strictObject({
    $schema: z.string().optional().describe("For editors. Playmark ignores it."),
    format: z.literal(1).optional(),
    id: id.optional().describe("By default made from the title, or from the file's name."),
    title: text.optional(),
    description: text.optional(),
    runtime: oneOrList(z.enum(RUNTIME_IDS))
      .optional()
      .describe("What the game is written for, the likeliest first. By default any."),
    runtimeVersion: text.optional().describe("The language version that the assignment was written for."),
    units: z
      .enum(["game", "pixels"])
      .optional()
      .describe(
        "What places are measured in, where a turtle game sets its own coordinates. By default, the game's units.",
      ),
    entry: filePath.optional().describe("The name that the assignment gives to the file that starts the game."),
    field: z
      .strictObject({ width: z.number().positive(), height: z.number().positive() })
      .optional()
      .describe("The playing field, where the assignment fixes its size whatever the window's."),
    answers: z.array(text).max(50).default([]).describe("What to answer, in order, when the game asks before play."),
    actors: z.record(name, actorDescriptionSchema).default({}).describe("How to tell the game's actors apart."),
    numbers: z
      .record(name, numberDescriptionSchema)
      .default({})
      .describe(
        "The counters in the window that rules speak of: digits in text or as pictures, or a row of like icons.",
      ),
    options: z
      .record(name, z.strictObject({ default: z.boolean().default(false), description: text }))
      .default({})
      .describe("Switches that an instructor can set without editing the rubric."),
    points: points.optional().describe("What the categories add up to, without any bonus."),
    categories: z.array(category).min(1).max(200),
    caps: z.array(cap).max(50).default([]).describe("Ceilings on the total."),
    late: z.array(lateStep).max(50).default([]).describe("Late penalties. Work after the last step earns nothing."),
    scripts: oneOrList(filePath).default([]).describe("TypeScript files that define `script` checks."),
    starter: filePath.optional().describe("A folder with the code that students are given."),
    starterFingerprints: filePath.optional().describe("A file with fingerprints of starter code that isn't included."),
    reference: filePath.optional().describe("A file or folder with a solution that earns full marks."),
  })
  .meta({ title: "Playmark rubric" });

export type RubricForm = z.output<typeof rubricForm>;
export type CategoryForm = z.output<typeof category>;
export type CriterionForm = z.output<typeof criterion>;
export type LevelForm = z.output<typeof level>;
