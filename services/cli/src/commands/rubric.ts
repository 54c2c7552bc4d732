import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Rubric } from "@playmark/grader/rubric";
import type { Command } from "commander";
import { rubricOptionFlag } from "../flags.ts";
import { addRubricInitCommand } from "./inspect.ts";
import { addFingerprintCommand } from "./rubric-fingerprint.ts";
import { addPushCommand } from "./rubric-push.ts";
import { addRubricTestCommand } from "./rubric-test.ts";

const loadRoom = () => import("@playmark/grader/rubric");
const loadPackage = () => import("@playmark/grader/package");

export function addRubricCommand(program: Command): void {
  const rubric = program.command("rubric").description("write, check and list rubrics");

  rubric.command("list").description("list the built-in rubrics").action(list);
  rubric
    .command("check")
    .description("load a rubric, and list each problem with its line")
    .argument("<id|path>", "a built-in rubric's id, or a YAML or JSON file, a folder or a zip")
    .addOption(rubricOptionFlag())
    .action(check);
  rubric
    .command("import")
    .description("print a rubric of manual criteria, made from a marking table")
    .argument("<file>", "Markdown or CSV, with levels, points for each item, or Go/No-Go criteria")
    .action(importTable);
  rubric
    .command("schema")
    .description("print the JSON Schema of a rubric, for editors")
    .action(async () => console.log(JSON.stringify((await loadRoom()).rubricJsonSchema(), null, 2)));
  rubric.command("types").description('print the types of "playmark/probe", for editors').action(printTypes);
  addPushCommand(rubric);
  addFingerprintCommand(rubric);
  addRubricInitCommand(rubric);
  addRubricTestCommand(rubric);
}

function pointsOf({ categories }: Rubric): string {
  const sum = (kind: string) => categories.reduce((so, one) => so + (one.kind === kind ? one.hundredths : 0), 0) / 100;
  const milestones = categories.filter(({ kind }) => kind === "milestone").length;
  const parts = [
    (sum("points") > 0 || milestones === 0) && count(sum("points"), "point"),
    sum("bonus") > 0 && `${sum("bonus")} bonus`,
    milestones > 0 && count(milestones, "milestone"),
  ];
  return parts.filter(Boolean).join(" and ");
}

function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

async function list(): Promise<void> {
  const { builtInRubricIds, loadRubric } = await loadRoom();
  const rubrics = await Promise.all(builtInRubricIds().map((id) => loadRubric(id)));
  const width = Math.max(...rubrics.map(({ id }) => id.length));
  for (const rubric of rubrics) {
    console.log(
      `${rubric.id.padEnd(width)}  ${rubric.title}: ${pointsOf(rubric)}, for ${rubric.runtimes.join(" or ")}`,
    );
  }
}

async function check(source: string, flags: { option?: Record<string, boolean> }): Promise<void> {
  const [{ loadRubric }, { readLimits }] = await Promise.all([loadRoom(), loadPackage()]);
  const rubric = await loadRubric(source, { options: flags.option, limits: readLimits(process.env) });
  const criteria = rubric.categories.flatMap((category) => category.criteria);
  const manual = criteria.filter((criterion) => criterion.manual).length;
  const checks = criteria.flatMap((criterion) => criterion.checks).length;
  console.log(`${rubric.id} is valid (version ${rubric.version}).`);
  console.log(
    `${pointsOf(rubric)}; ${count(criteria.length, "criterion", "criteria")}, ${manual} manual; ${count(checks, "check")}.`,
  );
  for (const [name, { on, description }] of Object.entries(rubric.options)) {
    console.log(`Option ${name} is ${on ? "on" : "off"}: ${description.trim()}`);
  }
}

async function importTable(path: string): Promise<void> {
  const [{ importRubric }, { readLimits }] = await Promise.all([loadRoom(), loadPackage()]);
  const { readUserFile } = await import("../user-files.ts");
  const limits = readLimits(process.env);
  const { bytes } = await readUserFile(path, limits);
  const { yaml, notes } = await importRubric({ name: basename(path), bytes }, limits);
  for (const note of notes) console.error(note);
  process.stdout.write(yaml);
}

/** Wrapped as a declared module, the types work beside a script with nothing installed. */
async function printTypes(): Promise<void> {
  const types = await readFile((await loadPackage()).packageFile("rubrics/probe.d.ts"), "utf8");
  console.log(`declare module "playmark/probe" {\n${types.replace(/^(export )?declare /gm, "$1")}}`);
}
