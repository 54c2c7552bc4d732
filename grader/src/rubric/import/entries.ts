import { quote } from "../form/problem.ts";
import { type Amount, findAmount, splitLabel } from "./amounts.ts";
import { type Columns, findLevel } from "./columns.ts";
import { type Row, UnreadableCell } from "./draft.ts";

/** A row with its cells sorted out. */
export interface Entry {
  row: Row;
  title: string;
  worth?: Amount;
  description: string;
  /** It says more than a name and points. */
  isDetailed: boolean;
}

export function entryOf(row: Row, columns: Columns, header: Row): Entry {
  const cell = (at: number | undefined) => row.cells[at ?? -1] ?? "";
  if (row.cells.slice(header.cells.length).some(Boolean)) {
    const advice = "Put a cell with a comma in quotes, or write \\| for a bar in Markdown.";
    throw new UnreadableCell(row.line, `this row has more cells than the header. ${advice}`);
  }
  const label = splitLabel(cell(columns.name), row.line);
  const written = cell(columns.points);
  const inCell = findAmount(written, row.line) ?? splitLabel(written, row.line).amount;
  const filled = row.cells.filter(Boolean);
  if (!inCell && filled.length > 1 && /[\p{L}\d]/u.test(written) && !/^(n\/?a|=?sum.*)$/i.test(written)) {
    throw new UnreadableCell(row.line, `${quote(written)} can't be read as points. Write a number, such as 5 or 2.5.`);
  }
  const worth = inCell ?? label.amount ?? findLevel(cell(columns.levelName), row.line)?.amount;
  const isMultiplier =
    worth && !worth.percent && /weight/i.test(header.cells[columns.points ?? -1] ?? "") && worth.value <= 3;
  if (isMultiplier && columns.levels.some(({ amount }) => amount && !amount.percent)) worth.sign = "×";
  const name = !inCell || label.amount?.value === inCell.value ? label.text : cell(columns.name);
  const extras = columns.levelName === undefined ? columns.others : [];
  const description = [columns.description, ...extras].map(cell).filter(Boolean).join("; ");
  const details = [columns.go, columns.noGo, columns.levelName, ...columns.levels.map(({ at }) => at)];
  // A title across the whole table stands in its first cell, whatever that column is for.
  const lone = filled.length === 1 && columns.category === undefined && row.cells[0] && !inCell ? row.cells[0] : "";
  const title = /^\d+$/.test(name)
    ? `${header.cells[columns.name ?? 0]} ${name}`.trim()
    : name.replace(/^[-•] /, "") || lone;
  return { row, title, worth, description, isDetailed: description !== "" || details.some(cell) };
}

/** A row that heads the rows under it: a name alone, or one that is set apart and whose points are theirs added up. */
export function isGroupRow(entries: Entry[], place: number, isGate: boolean): boolean {
  const [entry, next] = [entries[place], entries[place + 1]];
  if (!entry || !next?.title || next.title === entry.title) return false;
  if (!entry.worth)
    return !entry.isDetailed && (isGate ? next.isDetailed : next.worth !== undefined || next.isDetailed);
  const isUpper = ({ title }: Entry) => title === title.toUpperCase() && title !== title.toLowerCase();
  const numberOf = ({ row }: Entry) => /^\d+(\.\d+|\.?[a-z]\b)?/.exec(row.cells[0] ?? "") ?? [];
  const [[number, part], [nextNumber, nextPart]] = [numberOf(entry), numberOf(next)];
  const isSetApart =
    (entry.row.bold && !next.row.bold) ||
    (!entry.isDetailed && next.isDetailed) ||
    (isUpper(entry) && !isUpper(next)) ||
    !entry.title ||
    (!part && nextPart !== undefined && nextNumber === `${number}${nextPart}`);
  if (!isSetApart) return false;
  if (!next.worth) return next.isDetailed && !entry.isDetailed;
  let left = Math.round(entry.worth.value * 100);
  let count = 0;
  for (; left > 0 && place + count + 1 < entries.length; count++) {
    left -= Math.round((entries[place + count + 1]?.worth?.value ?? 0) * 100);
  }
  return left === 0 && (count > 1 || entry.row.bold === true);
}
