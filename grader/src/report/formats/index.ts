import { printable } from "../printable.ts";
import type { Report } from "../report.ts";
import { csvOf } from "./csv.ts";
import { gradescopeOf } from "./gradescope.ts";
import { htmlWriter } from "./html.tsx";
import { junitOf } from "./junit.ts";
import { markdownOf } from "./markdown.ts";
import { type FormatOptions, type ReportWriter, writeAtEnd } from "./report-writer.ts";
import { textWriter } from "./text.ts";

function jsonLines(toValue: (report: Report) => unknown): ReportWriter {
  // JSON leaves some unprintable characters raw. Spelled out, they are the same JSON.
  return { add: (report) => `${printable(JSON.stringify(toValue(report)))}\n`, end: () => "" };
}

const WRITERS = {
  text: ({ color }) => textWriter(color ?? false),
  json: () => jsonLines((report) => report),
  html: () => htmlWriter(),
  csv: () => writeAtEnd(csvOf),
  junit: () => writeAtEnd(junitOf),
  markdown: () => writeAtEnd(markdownOf),
  gradescope: ({ rubric }) => jsonLines((report) => gradescopeOf(report, rubric)),
} satisfies Record<string, (options: FormatOptions) => ReportWriter>;

export type ReportFormat = keyof typeof WRITERS;

export function openReportWriter(format: ReportFormat, options: FormatOptions = {}): ReportWriter {
  return WRITERS[format](options);
}

export function formatReports(reports: readonly Report[], format: ReportFormat, options: FormatOptions = {}): string {
  const writer = openReportWriter(format, options);
  return reports.map((report) => writer.add(report)).join("") + writer.end();
}
