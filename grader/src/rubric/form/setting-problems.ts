import { isColor } from "../../scene/color.ts";
import type { CheckKind } from "../checks/catalog.ts";
import type { CategoryOutline } from "./outline.ts";
import { type Problem, quote } from "./problem.ts";
import type { RubricForm } from "./rubric-form.ts";

const NEED_STARTER: CheckKind[] = ["no-placeholders", "method-changed", "constant-changed"];

/** Settings that are well formed, but that would fail or mislead once a game is graded. */
export function* settingProblems(rubric: RubricForm, categories: CategoryOutline[]): Generator<Problem> {
  for (const [name, { color }] of Object.entries(rubric.actors)) {
    if (color === undefined || isColor(color)) continue;
    const message = `unknown colour ${quote(color)}. Give a name such as "blue", or "#0000ff".`;
    yield { path: ["actors", name, "color"], message };
  }
  const hasStarter = (rubric.starter ?? rubric.starterFingerprints) !== undefined;
  for (const { kind, settings, path } of categories
    .flatMap(({ criteria }) => criteria)
    .flatMap(({ checks }) => checks)) {
    if (NEED_STARTER.includes(kind) && !hasStarter) {
      yield { path, message: `${quote(kind)} needs "starter" or "starterFingerprints".` };
    }
    if (kind === "file-name" && !("name" in settings) && rubric.entry === undefined) {
      yield { path, message: '"file-name" needs "name", or the rubric\'s "entry".' };
    }
  }
}
