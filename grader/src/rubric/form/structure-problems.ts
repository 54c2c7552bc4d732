import { areOpposite, type CategoryOutline, type CriterionOutline } from "./outline.ts";
import { type Path, type Problem, quote } from "./problem.ts";

/** Ids that are used twice, and keys that don't go together. */
export function* structureProblems(categories: CategoryOutline[]): Generator<Problem> {
  yield* duplicates(
    "category",
    categories.map(({ form, path }) => ({ id: form.id, when: form.when, path })),
  );
  yield* duplicates(
    "criterion",
    categories.flatMap(({ form, criteria }) => criteria.map((one) => ({ ...one, when: one.when ?? form.when }))),
  );
  for (const { form, path, criteria } of categories) {
    for (const key of ["checks", "manual", "levels"] as const) {
      if (form.criteria && form[key] !== undefined) {
        yield { path: [...path, key], message: `this category has "criteria", so "${key}" belongs in one of them.` };
      }
    }
    if (form.after.length > 0 && form.kind !== "milestone") {
      yield { path: [...path, "after"], message: '"after" is for `kind: milestone`. Did you mean "requires"?' };
    }
    if (form.choices.length > 0 && form.kind !== "bonus") {
      yield { path: [...path, "choices"], message: '"choices" is for `kind: bonus`.' };
    }
    yield* duplicates(
      "choice",
      form.choices.map(({ id }, index) => ({ id, path: [...path, "choices", index] })),
    );
    for (const criterion of criteria) {
      yield* duplicates("check", criterion.checks);
      yield* markingProblems(criterion, form.when);
    }
  }
}

function* markingProblems(criterion: CriterionOutline, outerCondition: string | undefined): Generator<Problem> {
  const { id, manual, checks, path } = criterion;
  if (manual) return;
  const counting = checks.filter((check) => check.role !== "remark");
  const isAlwaysChecked = counting.some(
    ({ when }) =>
      [undefined, criterion.when, outerCondition].includes(when) ||
      counting.some((other) => areOpposite(when, other.when)),
  );
  if (checks.length === 0) {
    yield { path, message: `${quote(id)} needs "checks", or \`manual: true\`.` };
  } else if (counting.length === 0) {
    yield { path, message: `${quote(id)} has only remarks, so nothing decides its result.` };
  } else if (!isAlwaysChecked) {
    yield { path, message: `an option can leave ${quote(id)} with no check. Put "when" on the criterion itself.` };
  }
}

/** Two parts may share an id where an option lets in only one of them. */
function* duplicates(what: string, parts: { id: string; when?: string; path: Path }[]): Generator<Problem> {
  const conditions = new Map<string, (string | undefined)[]>();
  for (const { id, when, path } of parts) {
    const earlier = conditions.get(id) ?? [];
    if (earlier.every((other) => areOpposite(when, other))) conditions.set(id, [...earlier, when]);
    else yield { path: [...path, "id"], message: `the ${what} id ${quote(id)} is used twice.` };
  }
}
