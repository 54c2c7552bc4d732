import { type Limits, PlaymarkError, readLimits } from "../package/index.ts";
import { splitAddedStarter, withStarter } from "./added-starter.ts";
import type { CheckSettings } from "./checks/catalog.ts";
import { explain } from "./form/explain.ts";
import { nameProblems } from "./form/name-problems.ts";
import { type CategoryOutline, defaultOptions, outlineOf } from "./form/outline.ts";
import { pointsProblems } from "./form/points-problems.ts";
import { type Problem, unknownName } from "./form/problem.ts";
import { resolveMarking } from "./form/resolve.ts";
import { type RubricForm, rubricForm } from "./form/rubric-form.ts";
import { settingProblems } from "./form/setting-problems.ts";
import { structureProblems } from "./form/structure-problems.ts";
import { idFrom, titleFrom } from "./form/values.ts";
import { parseYaml } from "./form/yaml-document.ts";
import { type NamedFiles, readNamedFiles } from "./named-files.ts";
import { openSource, type RubricSource } from "./open-source.ts";
import type { Rubric } from "./rubric.ts";
import { ruleProblems } from "./rules/rule-problems.ts";
import { findCheckNames, scriptCompiler } from "./script-source.ts";
import { versionOf } from "./version.ts";

export interface LoadOptions {
  /** The rubric's options to switch on or off. The rest keep their defaults. */
  options?: Record<string, boolean>;
  limits?: Limits;
}

/** Reads and checks a rubric. It runs no script. A refusal is a `PlaymarkError` that lists each problem with its line. */
export async function loadRubric(source: RubricSource, loadOptions: LoadOptions = {}): Promise<Rubric> {
  if (typeof source === "string" || !("files" in source)) return readRubric(source, loadOptions);
  const { own, starter } = splitAddedStarter(source.files);
  return withStarter(await readRubric({ files: own }, loadOptions), starter);
}

async function readRubric(source: RubricSource, loadOptions: LoadOptions): Promise<Rubric> {
  const { limits = readLimits() } = loadOptions;
  const opened = await openSource(source, limits);
  const document = parseYaml(opened.name, opened.text);
  if (typeof document.value === "string") {
    const message = "this is no rubric. To make one from a marking table, use `playmark rubric import`.";
    document.refuse([{ path: [], message }]);
  }
  const parsed = rubricForm.safeParse(document.value);
  if (!parsed.success) return document.refuse(explain(parsed.error.issues, rubricForm, document.value, "the rubric"));

  const form = parsed.data;
  const outline = outlineOf(form);
  const named = await readNamedFiles(form, opened, limits);
  if (named.modules.size > 0) {
    const compile = await scriptCompiler();
    for (const [path, text] of named.modules) compile(path, text);
  }
  const problems = [
    ...structureProblems(outline),
    ...nameProblems(form, outline),
    ...pointsProblems(form, outline),
    ...settingProblems(form, outline),
    ...ruleProblems(
      form,
      outline.flatMap(({ criteria }) => criteria).flatMap(({ checks }) => checks),
    ),
    ...named.problems,
    ...scriptProblems(outline, named),
  ];
  if (problems.length > 0) document.refuse(problems);

  const options = optionsInForce(form, loadOptions.options ?? {});
  const id = form.id ?? (idFrom(form.title ?? "") || idFrom(opened.name.replace(/\.[^.]*$/, "")) || "rubric");
  const bytes = Buffer.from(opened.text);
  const name = /\.(ya?ml|json)$/i.test(opened.name) ? opened.name : `${id}.yaml`;
  const others = [...named.files]
    .map(([path, bytes]) => ({ path, bytes }))
    .filter(({ path }) => path !== name)
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    id,
    version: versionOf([{ path: id, bytes }, ...others], options),
    title: form.title ?? titleFrom(id),
    description: form.description,
    runtimeVersion: form.runtimeVersion,
    units: form.units,
    entry: form.entry,
    field: form.field,
    answers: form.answers,
    actors: form.actors,
    numbers: form.numbers,
    ...resolveMarking(form, outline, options),
    ...named.paths,
    files: [{ path: name, bytes }, ...others],
  };
}

function* scriptProblems(outline: CategoryOutline[], { modules, problems }: NamedFiles): Generator<Problem> {
  const known = findCheckNames([...modules.values()]);
  if (!known || problems.length > 0) return;
  for (const check of outline.flatMap(({ criteria }) => criteria).flatMap(({ checks }) => checks)) {
    if (check.kind !== "script") continue;
    const { name } = check.settings as CheckSettings<"script">;
    if (known.includes(name)) continue;
    const advice = modules.size === 0 ? ' List the file that defines it under "scripts".' : "";
    yield { path: check.path, message: unknownName("script check", name, known) + advice };
  }
}

function optionsInForce(form: RubricForm, given: Record<string, boolean>): Record<string, boolean> {
  const known = Object.keys(form.options);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new PlaymarkError("rubric", "unknown-option", unknownName("option", unknown, known));
  return { ...defaultOptions(form), ...given };
}
