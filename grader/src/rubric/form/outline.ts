import type { CheckSettings } from "../checks/catalog.ts";
import type { CheckForm } from "./check-form.ts";
import type { Path } from "./problem.ts";
import type { CategoryForm, CriterionForm, LevelForm, RubricForm } from "./rubric-form.ts";

// The written rubric with every implied criterion, id and point value spelled out, and each part's place in the document.
// What an option switches off is still in it, so that a fault there is found before someone turns the option on.

export interface CheckOutline extends CheckForm {
  id: string;
  path: Path;
}

export interface CriterionOutline extends CriterionForm {
  checks: CheckOutline[];
  levels: LevelForm[];
  requires: string[];
  hundredths: number;
  path: Path;
}

export interface CategoryOutline {
  form: CategoryForm;
  criteria: CriterionOutline[];
  path: Path;
}

export function outlineOf(rubric: RubricForm): CategoryOutline[] {
  return rubric.categories.map((form, index) => {
    const path = ["categories", index];
    const { id, title, when, points, checks, manual, levels, requires } = form;
    const criteria = form.criteria?.map((criterion, place) =>
      outlineCriterion(criterion, [...path, "criteria", place]),
    );
    const own = { id, title, when, points, checks, manual, levels, requires };
    return { form, path, criteria: criteria ?? [outlineCriterion(own, path)] };
  });
}

function outlineCriterion(form: CriterionForm, path: Path): CriterionOutline {
  const { checks = [], levels = [], requires = [] } = form;
  const taken = new Set(checks.map((check) => check.id));
  const freeId = (check: CheckForm) => {
    const base = check.kind === "script" ? (check.settings as CheckSettings<"script">).name : check.kind;
    let id = base;
    for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
    taken.add(id);
    return id;
  };
  return {
    ...form,
    checks: checks.map((check, index) => ({
      ...check,
      id: check.id ?? freeId(check),
      path: [...path, "checks", index],
    })),
    levels,
    requires,
    hundredths: form.points ?? Math.max(0, ...levels.map((level) => level.points)),
    path,
  };
}

/** `not strict` is the option `strict`, wanted off. */
export function readCondition(condition: string): { option: string; on: boolean } {
  const option = condition.replace(/^not\s+/, "");
  return { option, on: option === condition };
}

export function holds(condition: string | undefined, options: Record<string, boolean>): boolean {
  if (condition === undefined) return true;
  const { option, on } = readCondition(condition);
  return options[option] === on;
}

/** Whether exactly one of the two holds, whatever the options. */
export function areOpposite(a: string | undefined, b: string | undefined): boolean {
  if (a === undefined || b === undefined) return false;
  const [first, second] = [readCondition(a), readCondition(b)];
  return first.option === second.option && first.on !== second.on;
}

export function defaultOptions(rubric: RubricForm): Record<string, boolean> {
  return Object.fromEntries(Object.entries(rubric.options).map(([name, option]) => [name, option.default]));
}

/** The least credit that reaches a level. A level that a person picks is placed by its points. */
export function minCreditOf({ when, points }: LevelForm, hundredths: number): number {
  if (when === undefined) return hundredths > 0 ? points / hundredths : 0;
  return typeof when === "number" ? when : { all: 1, some: 1e-6, none: 0 }[when];
}
