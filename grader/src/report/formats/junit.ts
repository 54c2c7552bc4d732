import { printable } from "../printable.ts";
import type { CategoryReport, CriterionReport, Report } from "../report.ts";
import {
  categoryNotes,
  categoryStanding,
  criterionNotes,
  criterionStanding,
  headlineNotes,
  headlineOf,
  notableFindings,
  subjectOf,
} from "../standing.ts";
import { criterionText } from "./text.ts";

interface TestCase {
  group: string;
  name: string;
  /** A case without one has passed. */
  problem?: { tag: "failure" | "error" | "skipped"; message: string };
  details: string[];
}

function xmlText(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${xmlText(String(value)).replaceAll("\n", "&#10;")}"`)
    .join("");
}

function criterionCase(criterion: CriterionReport, category: CategoryReport): TestCase {
  const { state, text } = criterionStanding(criterion, category);
  const reason = notableFindings(criterion)[0]?.message ?? criterionNotes(criterion).join(" ");
  const tag = state === "open" || state === "optional" ? "skipped" : "failure";
  return {
    group: category.id,
    name: criterion.title,
    problem: state === "passed" ? undefined : { tag, message: reason ? `${text}: ${reason}` : text },
    details: criterionText(criterion),
  };
}

/** A milestone can be a No-Go though all its criteria are met, so its verdict is a case too. */
function verdictCase(category: CategoryReport, report: Report): TestCase {
  const { state, text } = categoryStanding(category);
  return {
    group: category.id,
    name: `Milestone: ${category.title}`,
    problem: state === "passed" ? undefined : { tag: state === "open" ? "skipped" : "failure", message: text },
    details: categoryNotes(category, report),
  };
}

function casesOf(report: Report): TestCase[] {
  if (report.status !== "graded") {
    const tag = report.status === "error" ? "error" : "failure";
    const problem = { tag, message: report.message ?? headlineOf(report) } as const;
    return [{ group: "submission", name: headlineOf(report), problem, details: headlineNotes(report) }];
  }
  return report.categories.flatMap((category) => [
    ...category.criteria.map((criterion) => criterionCase(criterion, category)),
    ...(category.kind === "milestone" ? [verdictCase(category, report)] : []),
  ]);
}

function tally(cases: TestCase[]): Record<string, number> {
  const count = (tag: string) => cases.filter(({ problem }) => problem?.tag === tag).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

function caseXml({ name, problem, details }: TestCase, classname: string): string {
  const head = `    <testcase${attributes({ classname, name, time: 0 })}`;
  const body = xmlText(details.join("\n"));
  if (!problem) return body ? `${head}><system-out>${body}</system-out></testcase>` : `${head}/>`;
  // GitLab shows the body of a failure and not its message, so the body is never empty.
  const { tag, message } = problem;
  return `${head}><${tag}${attributes({ message })}>${body || xmlText(message)}</${tag}></testcase>`;
}

/** A suite for each report and a case for each criterion. */
export function junitOf(reports: Report[]): string {
  // GitLab keeps only the first of the cases that have the same class and name.
  const uses = new Map<string, number>();
  const unique = (classname: string, name: string) => {
    const key = JSON.stringify([classname, name]);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return use === 1 ? name : `${name} (${use})`;
  };
  const suites = reports.map((report) => ({ report, cases: casesOf(report) }));
  const lines = suites.flatMap(({ report, cases }) => {
    const subject = subjectOf(report);
    const { status, seed, score, timings } = report;
    const properties = { status, result: headlineOf(report), seed, ...(status === "graded" ? score : {}) };
    return [
      `  <testsuite${attributes({ name: subject, ...tally(cases), time: Math.round(timings?.wallMs ?? 0) / 1000 })}>`,
      "    <properties>",
      ...Object.entries(properties).map(([name, value]) => `      <property${attributes({ name, value })}/>`),
      "    </properties>",
      ...cases.map((each) => {
        const classname = `${subject}.${each.group}`;
        return caseXml({ ...each, name: unique(classname, each.name) }, classname);
      }),
      "  </testsuite>",
    ];
  });
  const totals = attributes({ name: reports[0]?.rubric.id ?? "", ...tally(suites.flatMap(({ cases }) => cases)) });
  return ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${totals}>`, ...lines, "</testsuites>", ""].join("\n");
}
