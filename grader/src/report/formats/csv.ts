import { stringify } from "csv-stringify/sync";
import { oneLine } from "../printable.ts";
import type { CategoryReport, Report } from "../report.ts";
import { categoryStanding, criteriaOf, isOpen, totalOf } from "../standing.ts";

type Cell = string | number | undefined;
type Column = [header: string, cell: (report: Report) => Cell];

/** Work that was not graded gets an empty cell, which no spreadsheet averages in as a zero. */
function ifGraded(cell: (report: Report) => Cell): (report: Report) => Cell {
  return (report) => (report.status === "graded" ? cell(report) : undefined);
}

function ifPoints(cell: (report: Report) => number): (report: Report) => Cell {
  return ifGraded((report) => (report.score.max > 0 ? cell(report) : undefined));
}

const STUDENT_COLUMNS: Column[] = [
  ["student", ({ student }) => student?.name],
  ["student_id", ({ student }) => student?.id],
  ["submitted_at", ({ student }) => student?.submittedAt],
  ["late", ({ student }) => (student?.late === undefined ? undefined : student.late ? "yes" : "no")],
];

const SCORE_COLUMNS: Column[] = [
  ["submission", ({ submission }) => submission.name],
  ["status", ({ status }) => status],
  ["total", ifPoints(totalOf)],
  ["earned", ifPoints(({ score }) => score.earned)],
  ["max", ifPoints(({ score }) => score.max)],
  ["bonus", ifPoints(({ score }) => score.bonus)],
  ["pending", ifPoints(({ score }) => score.pending)],
];

const LAST_COLUMNS: Column[] = [
  [
    "review",
    (report) =>
      criteriaOf(report)
        .flatMap(({ id, review }) => (review ? [id] : []))
        .join(" "),
  ],
  ["message", ({ message, cap }) => [message, cap?.reason].filter(Boolean).join(" ")],
];

function categoryCell(category: CategoryReport | undefined): Cell {
  if (!category || category.kind === "milestone") return category?.verdict;
  if (category.criteria.every(isOpen)) return undefined;
  return category.kind === "checklist" || category.max === 0 ? categoryStanding(category).text : category.earned;
}

/** A row for each report and a column for each category. */
export function csvOf(reports: Report[]): string {
  const taken = new Set([...STUDENT_COLUMNS, ...SCORE_COLUMNS, ...LAST_COLUMNS].map(([header]) => header));
  const categoryIds = new Set(reports.flatMap(({ categories }) => categories.map(({ id }) => id)));
  const columns = [
    ...(reports.some(({ student }) => student) ? STUDENT_COLUMNS : []),
    ...SCORE_COLUMNS,
    ...[...categoryIds].map(
      (id): Column => [
        taken.has(id) ? `${id} (category)` : id,
        ifGraded(({ categories }) => categoryCell(categories.find((category) => category.id === id))),
      ],
    ),
    ...LAST_COLUMNS,
  ];
  const rows = [columns.map(([header]) => header), ...reports.map((report) => columns.map(([, cell]) => cell(report)))];
  // Spreadsheets may trim a cell before they look for a formula, and some split at a semicolon that isn't quoted.
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? oneLine(cell).trim() : cell)));
  return stringify(cells, { escape_formulas: true, quoted_match: ";" });
}
