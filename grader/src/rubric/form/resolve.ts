import type { Category, Criterion, Level, Rubric } from "../rubric.ts";
import { type CategoryOutline, type CriterionOutline, holds, minCreditOf } from "./outline.ts";
import { RUNTIME_IDS, type RubricForm } from "./rubric-form.ts";
import { titleFrom } from "./values.ts";

type Options = Record<string, boolean>;
type Marking = Pick<Rubric, "runtimes" | "options" | "categories" | "caps" | "late">;

/** Leaves out what the options switch off, along with every mention of it. */
export function resolveMarking(form: RubricForm, outline: CategoryOutline[], options: Options): Marking {
  const categories = outline
    .filter((category) => holds(category.form.when, options))
    .map((category) => resolveCategory(category, options))
    .filter((category) => category.criteria.length > 0);
  const criteria = categories.flatMap((category) => category.criteria);
  const results = new Set(criteria.flatMap(({ id, checks }) => [id, ...checks.map((check) => `${id}/${check.id}`)]));
  for (const criterion of criteria) criterion.requires = criterion.requires.filter((name) => results.has(name));
  for (const category of categories) {
    category.after = category.after.filter((name) => categories.some(({ id }) => id === name));
  }
  const isPlayed = criteria.some((criterion) => criterion.checks.length > 0);
  return {
    runtimes: form.runtime?.length ? [...new Set(form.runtime)] : isPlayed ? [...RUNTIME_IDS] : [],
    options: Object.fromEntries(
      Object.entries(form.options).map(([name, { description }]) => [name, { on: holds(name, options), description }]),
    ),
    categories,
    caps: form.caps
      .filter((cap) => holds(cap.when, options) && results.has(cap.unless))
      .map(({ unless, points, reason }) => ({ unless, hundredths: points, reason })),
    late: form.late
      .filter((step) => holds(step.when, options))
      .map(({ withinHours, points }) => ({ withinHours, hundredths: points }))
      .sort((a, b) => a.withinHours - b.withinHours),
  };
}

function resolveCategory({ form, criteria: outlines }: CategoryOutline, options: Options): Category {
  const criteria = outlines
    .filter((criterion) => holds(criterion.when, options))
    .map((criterion) => resolveCriterion(criterion, form.requires ?? [], options));
  const sum = criteria.reduce((so, criterion) => so + criterion.hundredths, 0);
  return {
    id: form.id,
    title: form.title ?? titleFrom(form.id),
    description: form.description,
    kind: form.kind,
    hundredths: form.kind === "bonus" ? (form.points ?? sum) : sum,
    criteria,
    after: form.after,
    bands: form.bands
      .map(({ full, min, max, descriptor }) => ({ minFull: full, minHundredths: min, maxHundredths: max, descriptor }))
      .sort((a, b) => b.minFull - a.minFull),
    clampToBand: typeof form.clampToBand === "string" ? holds(form.clampToBand, options) : form.clampToBand,
    choices: form.choices.map(({ id, title, byHand }) => ({ id, title: title ?? titleFrom(id), byHand })),
  };
}

function resolveCriterion(outline: CriterionOutline, categoryRequires: string[], options: Options): Criterion {
  const { id, description, hundredths, choice, manual = false } = outline;
  const levels: Level[] = outline.levels
    .map((level) => ({
      minCredit: minCreditOf(level, hundredths),
      hundredths: level.points,
      descriptor: level.descriptor,
    }))
    .sort((a, b) => b.minCredit - a.minCredit);
  if (!manual && levels.at(-1)?.minCredit) levels.push({ minCredit: 0, hundredths: 0 });
  return {
    id,
    title: outline.title ?? titleFrom(id),
    description,
    hundredths,
    manual,
    checks: outline.checks
      .filter((check) => holds(check.when, options))
      .map(({ id, kind, settings, role, weight, hidden, hint }) => ({
        id,
        kind,
        settings,
        role,
        weight,
        hidden,
        hint,
      })),
    levels,
    requires: [...new Set([...categoryRequires, ...outline.requires])],
    choice,
  };
}
