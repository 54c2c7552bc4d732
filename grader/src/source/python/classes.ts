import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { type CheckResult, fail, pass } from "../../scoring/check-result.ts";
import type { SyntaxNode } from "../syntax-tree.ts";
import { linesOf, listed, pointingAt } from "../wording.ts";
import type { PythonProgram } from "./program.ts";

export function checkDefinesClass({ files }: PythonProgram, settings: CheckSettings<"defines-class">): CheckResult {
  const classes = files.flatMap(({ root }) => root.all("class_definition"));
  const named = (name: string) => classes.find((node) => node.child("name")?.text === name);
  const definition = named(settings.name);
  if (!definition) return fail(`The program has no class named ${settings.name}.`);

  const lineage = new Set([definition]);
  const bases = new Set<string>();
  for (const member of lineage) {
    for (const base of basesOf(member)) {
      bases.add(base);
      lineage.add(named(base) ?? member);
    }
  }
  const nodes = [...lineage].flatMap((member) => member.child("body")?.walk() ?? []);
  const methods = new Set(
    nodes.filter((node) => node.is("function_definition")).map((node) => node.child("name")?.text),
  );
  const used = new Set(nodes.filter((node) => node.is("identifier") && node.role !== "name").map(({ text }) => text));
  const faults = [
    ...(settings.base && !bases.has(settings.base) ? [`is no subclass of ${settings.base}`] : []),
    ...settings.methods.filter((name) => !methods.has(name)).map((name) => `has no method ${name}()`),
    ...settings.uses.filter((names) => !names.some((name) => used.has(name))).map(([name]) => `doesn't use ${name}`),
  ];
  const heading = [definition.child("name") ?? definition];
  const subject = `The class ${settings.name} (${linesOf(heading)})`;
  return faults.length > 0
    ? fail(`${subject} ${listed(faults)}.`, pointingAt(heading))
    : pass(`${subject} has all that was asked for.`);
}

/** By their own names: `turtle.Turtle` is `Turtle`, and so is `T` after `from turtle import Turtle as T`. */
function basesOf(definition: SyntaxNode): string[] {
  const aliases = definition.ancestor("module")?.all("aliased_import") ?? [];
  return (definition.child("superclasses")?.parts ?? []).map(({ text }) => {
    const imported = aliases.find((alias) => alias.child("alias")?.text === text)?.child("name")?.text;
    return (imported ?? text).replace(/^.*\./s, "");
  });
}
