import { PlaymarkError } from "../../package/index.ts";
import type { Table } from "../table.ts";
import { labelOf, plain, type SheetFormat } from "./grade-sheet.ts";
import { namesAgree } from "./match-students.ts";

// The headers and the word "Participant" are in the user's language, so columns are also known by their order:
// identifier, name, ..., grade, maximum, can be changed, two times, feedback.
const LEAST_COLUMNS = 6;
const FEEDBACK_AFTER_GRADE = 5;
const IDENTIFIER = /^\D+?(\d+)$/;
const NO = /^(no|non|nein|nee|nej|nei|não)$/i;
const MAXIMUM = /^\d+[.,]\d+$/;

/** The grade stands before the maximum, which is the last column with the same decimal number in every row. */
function gradeColumn({ header, rows }: Table): number {
  const named = header.map(plain).indexOf("grade");
  if (named >= 0) return named;
  const first = rows[0]?.cells ?? [];
  return first.findLastIndex((cell, at) => MAXIMUM.test(cell) && rows.every(({ cells }) => cells[at] === cell)) - 1;
}

export const moodleSheet: SheetFormat = {
  isHeader: (cells) => cells.filter(Boolean).length >= LEAST_COLUMNS,
  open(table) {
    const { header } = table;
    const names = header.map(plain);
    const idAt = Math.max(0, names.indexOf("identifier"));
    const participants = table.rows.filter(({ cells }) => IDENTIFIER.test(cells[idAt] ?? ""));
    const gradeAt = gradeColumn({ ...table, rows: participants });
    if (gradeAt < 1 || participants.length === 0) {
      const problem = "This is no grade export of D2L or Canvas, and no grading worksheet of Moodle.";
      throw new PlaymarkError("usage", "not-a-gradebook", problem);
    }
    if (names.includes("scale")) {
      throw new PlaymarkError(
        "usage",
        "grade-item-scale",
        "This Moodle assignment is graded on a scale, not in points.",
      );
    }
    const inEnglish = names.includes("grade");
    const maxAt = inEnglish ? names.indexOf("maximumgrade") : gradeAt + 1;
    const changeableAt = inEnglish ? names.indexOf("gradecanbechanged") : maxAt + 1;
    const feedbackAt = inEnglish ? names.indexOf("feedbackcomments") : gradeAt + FEEDBACK_AFTER_GRADE;
    const rows = participants.map(({ cells }) => ({
      cells,
      id: IDENTIFIER.exec(cells[idAt] ?? "")?.[1],
      aliases: cells.filter((cell) => /^\S+@\S+$/.test(cell)),
      name: cells[inEnglish ? names.indexOf("fullname") : 1],
      closed: NO.test(cells[changeableAt] ?? "") ? "Moodle has locked their grade." : undefined,
    }));
    const maxText = rows[0]?.cells[maxAt] ?? "";
    const max = Number(maxText.replace(",", ".")) || undefined;
    return {
      rows,
      max,
      // A team's download carries the group's id, which may be some other student's participant id.
      admits: (row, grade) => !grade.id || namesAgree(row.name, grade.name),
      write(grades) {
        const warnings: string[] = [];
        const filled = rows.map((row) => {
          const grade = grades.get(row);
          if (!grade) return row.cells;
          if (max && grade.points > max) {
            warnings.push(
              `${labelOf(grade)} has ${grade.points}, but Moodle takes at most ${max}, so that was written.`,
            );
          }
          const points = Math.min(grade.points, max ?? Infinity).toFixed(2);
          const cells = row.cells.with(gradeAt, maxText.includes(",") ? points.replace(".", ",") : points);
          return grade.feedback && header[feedbackAt] ? cells.with(feedbackAt, grade.feedback) : cells;
        });
        return { rows: [header, ...filled], warnings };
      },
    };
  },
};
