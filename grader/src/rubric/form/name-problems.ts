import { type CategoryOutline, readCondition } from "./outline.ts";
import { type Path, type Problem, unknownName } from "./problem.ts";
import type { RubricForm } from "./rubric-form.ts";

/** Names that point at nothing, or round in a circle. */
export function* nameProblems(rubric: RubricForm, categories: CategoryOutline[]): Generator<Problem> {
  const criteria = categories.flatMap((category) => category.criteria);
  const actor = namesOf("actor", Object.keys(rubric.actors));
  const option = namesOf("option", Object.keys(rubric.options));
  const milestone = namesOf(
    "milestone",
    rubric.categories.filter(({ kind }) => kind === "milestone").map(({ id }) => id),
  );
  const result = namesOf("criterion or check", [
    ...criteria.map(({ id }) => id),
    ...criteria.flatMap(({ id, checks }) => checks.map((check) => `${id}/${check.id}`)),
  ]);
  const condition = (when: string | boolean | undefined, path: Path) =>
    typeof when === "string" ? option(readCondition(when).option, path) : [];

  const [requires, after]: [Link[], Link[]] = [[], []];
  for (const { form, path, criteria } of categories) {
    const choice = namesOf(
      "choice",
      form.choices.map(({ id }) => id),
    );
    yield* condition(form.when, [...path, "when"]);
    yield* condition(form.clampToBand, [...path, "clampToBand"]);
    for (const [index, to] of form.after.entries()) after.push({ from: form.id, to, path: [...path, "after", index] });
    for (const criterion of criteria) {
      yield* condition(criterion.when, [...criterion.path, "when"]);
      if (criterion.choice !== undefined) yield* choice(criterion.choice, [...criterion.path, "choice"]);
      for (const owner of [{ path, requires: form.requires ?? [] }, criterion]) {
        for (const [index, to] of owner.requires.entries()) {
          requires.push({ from: criterion.id, to, path: [...owner.path, "requires", index] });
        }
      }
      for (const check of criterion.checks) {
        yield* condition(check.when, [...check.path, "when"]);
        for (const named of check.actors) yield* actor(named.text, [...check.path, ...named.path]);
      }
    }
  }
  for (const { to, path } of requires) yield* result(to, path);
  for (const { to, path } of after) yield* milestone(to, path);
  for (const [index, cap] of rubric.caps.entries()) {
    yield* result(cap.unless, ["caps", index, "unless"]);
    yield* condition(cap.when, ["caps", index, "when"]);
  }
  for (const [index, step] of rubric.late.entries()) yield* condition(step.when, ["late", index, "when"]);
  yield* cycles(
    "requires",
    requires.map((link) => ({ ...link, to: link.to.replace(/\/.*/, "") })),
  );
  yield* cycles("after", after);
}

function namesOf(what: string, known: string[]): (name: string, path: Path) => Problem[] {
  const set = new Set(known);
  return (name, path) => (set.has(name) ? [] : [{ path, message: unknownName(what, name, known) }]);
}

interface Link {
  from: string;
  to: string;
  path: Path;
}

function* cycles(key: string, links: Link[]): Generator<Problem> {
  const outgoing = new Map<string, Link[]>();
  for (const link of links) outgoing.get(link.from)?.push(link) ?? outgoing.set(link.from, [link]);
  for (const start of outgoing.keys()) {
    // A link is followed once and then used up, so the whole search takes one step for each.
    const trail = new Set([start]);
    const stack = [start];
    for (let id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
      const link = outgoing.get(id)?.pop();
      if (!link) {
        trail.delete(id);
        stack.pop();
      } else if (trail.has(link.to)) {
        const circle = [...stack.slice(stack.indexOf(link.to)), link.to].join(" → ");
        yield { path: link.path, message: `"${key}" has a cycle: ${circle}.` };
        return;
      } else {
        trail.add(link.to);
        stack.push(link.to);
      }
    }
  }
}
