import { type CategoryOutline, type CriterionOutline, defaultOptions, holds, minCreditOf } from "./outline.ts";
import { type Problem, quote } from "./problem.ts";
import type { RubricForm } from "./rubric-form.ts";

/** Points that don't add up. Totals are held against the default options; other options change them. */
export function* pointsProblems(rubric: RubricForm, categories: CategoryOutline[]): Generator<Problem> {
  const options = defaultOptions(rubric);
  let total = 0;
  for (const category of categories) {
    const { form, path, criteria } = category;
    const inForce = criteria.filter(({ when }) => when === form.when || holds(when, options));
    const sum = inForce.reduce((so, criterion) => so + criterion.hundredths, 0);
    if (form.kind === "points" && holds(form.when, options)) total += form.points ?? sum;
    if (form.kind === "points" && form.points !== undefined && form.points !== sum) {
      const message = `${quote(form.id)} is worth ${form.points / 100} points, but its criteria add up to ${sum / 100}.`;
      yield { path: [...path, "points"], message };
    }
    const scored = form.kind === "points" || form.kind === "bonus";
    if (!scored && form.criteria && form.points) {
      yield { path: [...path, "points"], message: `a ${form.kind} gives no points.` };
    }
    for (const criterion of criteria) {
      if (!scored && criterion.hundredths > 0) {
        yield { path: [...criterion.path, "points"], message: `a ${form.kind} gives no points.` };
      } else if (scored && criterion.points === undefined && criterion.levels.length === 0) {
        yield { path: criterion.path, message: `${quote(criterion.id)} needs "points".` };
      } else {
        yield* levelProblems(criterion);
      }
    }
    yield* bandProblems(category, form.points ?? sum);
  }
  if (rubric.points !== undefined && rubric.points !== total) {
    const message = `the rubric is worth ${rubric.points / 100} points, but its categories add up to ${total / 100}.`;
    yield { path: ["points"], message };
  }
}

function* levelProblems({ id, levels, hundredths, manual, path }: CriterionOutline): Generator<Problem> {
  if (levels.length === 0) return;
  const at = [...path, "levels"];
  const top = Math.max(...levels.map((level) => level.points));
  if (top !== hundredths) {
    const message = `${quote(id)} is worth ${hundredths / 100} points, but its highest level gives ${top / 100}.`;
    yield { path: at, message };
  }
  if (manual) return;
  const unreached = levels.findIndex((level) => level.when === undefined);
  if (unreached >= 0) {
    const message = 'this level needs "when": all, some, none, or the least credit from 0 to 1.';
    yield { path: [...at, unreached], message };
    return;
  }
  const steps = levels
    .map((level, index) => ({ index, points: level.points, credit: minCreditOf(level, hundredths) }))
    .sort((a, b) => b.credit - a.credit);
  for (const [place, step] of steps.entries()) {
    const above = steps[place - 1];
    if (above?.credit === step.credit) {
      yield { path: [...at, step.index], message: 'two levels have the same "when".' };
    } else if (above && above.points < step.points) {
      yield { path: [...at, step.index], message: "this level asks for less than another, but gives more points." };
    }
  }
}

function* bandProblems({ form, path, criteria }: CategoryOutline, hundredths: number): Generator<Problem> {
  for (const [index, band] of form.bands.entries()) {
    const at = [...path, "bands", index];
    if (band.min > band.max || band.max > hundredths) {
      yield { path: at, message: `a band must run upwards from "min" to "max", within ${hundredths / 100} points.` };
    }
    if (band.full > criteria.length) {
      yield { path: at, message: `this band needs ${band.full} full criteria, but there are ${criteria.length}.` };
    }
    if (form.bands.findIndex((other) => other.full === band.full) < index) {
      yield { path: at, message: 'two bands have the same "full".' };
    }
  }
  if (form.clampToBand && form.bands.length === 0) {
    yield { path: [...path, "clampToBand"], message: '"clampToBand" needs "bands".' };
  }
}
