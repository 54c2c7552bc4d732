import { findAmount } from "./amounts.ts";
import { findLevel, readColumns } from "./columns.ts";
import { type Heading, type MarkingTable, sumOf } from "./draft.ts";

// Tables that are laid out another way, rewritten with one row for each criterion or for each of its levels.

const LEVEL_ROWS = ["Criterion", "Level", "Description", "Points"];

/** `90–100 | A` down to `F` turns a total into a grade. It looks like levels, but marks nothing. */
export function isGradeScale({ header, rows }: MarkingTable): boolean {
  return header.cells.some((label, at) => {
    const letters = rows.map(({ cells }) => cells[at] ?? "");
    const isOfGrades = letters.at(-1) === "F" && /grade|letter/i.test(label);
    return isOfGrades && letters.every((letter) => /^[A-F][+-]?$/.test(letter));
  });
}

export function inUsualLayout(written: MarkingTable, heading: Heading | undefined): MarkingTable {
  const table = withOneHeaderRow(written);
  return (
    fromRatingTriples(table) ??
    fromLevelPairs(table) ??
    fromRatingCells(table) ??
    fromCriteriaAsColumns(table) ??
    fromLevelsOfOne(table, heading) ??
    table
  );
}

/** `Good | Fair | Poor` with `4 | 2 | 0` on the row below it. */
function withOneHeaderRow(table: MarkingTable): MarkingTable {
  const [first, ...rows] = table.rows;
  const { levels } = readColumns(table);
  if (!first || levels.length < 2 || !/^(points|marks|score)?:?$/i.test(first.cells[0] ?? "")) return table;
  if (!levels.every(({ at, amount }) => !amount && findAmount(first.cells[at] ?? "", first.line))) return table;
  const cells = table.header.cells.map((label, at) =>
    at > 0 && first.cells[at] ? `${label} (${first.cells[at]})` : label,
  );
  return rows.length > 0 ? { header: { ...table.header, cells }, rows } : table;
}

/** Canvas's rubric CSV: `Rating Name`, `Rating Description` and `Rating Points`, over and over. */
function fromRatingTriples({ header, rows }: MarkingTable): MarkingTable | undefined {
  const at = (label: string) => header.cells.findIndex((cell) => cell.toLowerCase() === label);
  const [name, first] = [at("criteria name"), at("rating name")];
  if (name < 0 || first < 0) return undefined;
  const levelRows = rows.flatMap(({ line, cells }) =>
    cells.flatMap((_, place) => {
      const isRating = place >= first && (place - first) % 3 === 0 && cells[place + 2];
      const details = cells[at("criteria description")] ?? "";
      return isRating ? [{ line, cells: [cells[name] ?? "", ...cells.slice(place, place + 3), details] }] : [];
    }),
  );
  return { header: { ...header, cells: [...LEVEL_ROWS, "About"] }, rows: levelRows };
}

/** Two columns for each level: its words and its points, in either order. */
function fromLevelPairs({ header, rows }: MarkingTable): MarkingTable | undefined {
  const scores = header.cells.flatMap((label, at) => (/\b(points|pts|score|marks)$/i.test(label) ? [at] : []));
  const [first = 0] = scores;
  const isNumeric = (at: number) => rows.every(({ cells, line }) => !cells[at] || findAmount(cells[at], line));
  const isPaired = scores.every((at, place) => at === first + 2 * place && isNumeric(at));
  const offset = scores.at(-1) === header.cells.findLastIndex(Boolean) ? -1 : 1;
  if (scores.length < 2 || !isPaired || first + offset < 1 || isNumeric(first + offset)) return undefined;
  const levelRows = rows.flatMap(({ line, cells }) =>
    scores.flatMap((at) => (cells[at] ? [{ line, cells: [cells[0] ?? "", cells[at + offset] ?? "", cells[at]] }] : [])),
  );
  return { header: { ...header, cells: ["Criterion", "Description", "Points"] }, rows: levelRows };
}

/** As copied from a Canvas page, with all levels in one cell: `5 pts Full Marks / 0 pts No Marks`. */
function fromRatingCells({ header, rows }: MarkingTable): MarkingTable | undefined {
  if (header.cells.join().toLowerCase() !== "criteria,ratings,pts") return undefined;
  const levelRows = rows.flatMap(({ line, cells: [label = "", ratings = "", points = ""] }) => {
    const name = label.replace(/^This criterion is linked to a Learning Outcome:? ?/, "");
    const [, ...parts] = ratings.split(/(?<![\d.])(\d+(?:\.\d+)?)(?: to >[\d.]+)? pts/);
    if (parts.length === 0) return [{ line, cells: [name, ratings, points] }];
    const wordsAt = (at: number) => (parts[at] ?? "").replace(/^[ :]+|[ /;]+$/g, "");
    return parts.flatMap((part, at) => (at % 2 === 0 ? [{ line, cells: [name, wordsAt(at + 1), part] }] : []));
  });
  return { header: { ...header, cells: ["Criterion", "Description", "Points"] }, rows: levelRows };
}

/** Levels down the side, and a column for each criterion. */
function fromCriteriaAsColumns(table: MarkingTable): MarkingTable | undefined {
  const { header, rows } = table;
  const { points, levelName, name, description, levels, go } = readColumns(table);
  const side = [...new Set([levelName ?? 0, points ?? 0])];
  const criteria = header.cells.flatMap((label, at) => (label && !side.includes(at) ? [at] : []));
  const labels = rows.map(({ cells }) => side.map((at, place) => (place > 0 ? `(${cells[at]})` : cells[at])).join(" "));
  const isLevelSide = levelName === 0 || points === 0 || !header.cells[0] || /\blevel/i.test(header.cells[0]);
  const isNamed = description !== undefined || (/^criteri/i.test(header.cells[name ?? -1] ?? "") && name !== 0);
  if (!isLevelSide || isNamed || criteria.length < 2 || levels.length > 1 || go !== undefined) return undefined;
  if (rows.length < 2 || new Set(labels).size < rows.length) return undefined;
  if (!labels.every((label) => findLevel(label, header.line))) return undefined;
  return {
    header: { ...header, cells: ["Criterion", ...labels] },
    rows: criteria.map((at) => ({ ...header, cells: [header, ...rows].map(({ cells }) => cells[at] ?? "") })),
  };
}

/** `5 | Runs and is explained`, `3 | Runs`, `0 | No show`: the levels of the one criterion that the heading names. */
function fromLevelsOfOne(table: MarkingTable, heading: Heading | undefined): MarkingTable | undefined {
  const { points, levelName, name, description, levels, category } = readColumns(table);
  const scores = points ?? levelName;
  if (scores === undefined || levels.length > 0 || category !== undefined || table.rows.length < 2) return undefined;
  const values = table.rows.map(({ cells, line }) => findAmount(cells[scores] ?? "", line)?.value ?? Number.NaN);
  const steps = values.slice(1).map((value, place) => Math.sign(value - (values[place] ?? 0)));
  if (!steps.every((step) => step !== 0 && step === steps[0])) return undefined;
  const namesLevels = levelName !== undefined && name === undefined;
  const isTop =
    heading?.points === Math.max(...values) && heading.points !== sumOf(values.map((points) => ({ points })));
  if (!namesLevels && !isTop && !(scores === 0 && values.includes(0))) return undefined;
  const rows = table.rows.map(({ line, cells }) => {
    const [level = "", words = ""] = [
      cells[levelName === scores ? -1 : (levelName ?? -1)],
      cells[description ?? name ?? -1],
    ];
    return { line, cells: [heading?.title || "Overall", level, words, cells[scores] ?? ""] };
  });
  return { header: { ...table.header, cells: LEVEL_ROWS }, rows };
}
