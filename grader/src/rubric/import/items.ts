import { quote } from "../form/problem.ts";
import { findAmount, levelsIn, readHeading, saysBonus, splitLabel } from "./amounts.ts";
import { type Columns, findLevel, readColumns } from "./columns.ts";
import { type DraftLevel, type Heading, type Item, type MarkingTable, type Note, sumOf } from "./draft.ts";
import { type Entry, entryOf, isGroupRow } from "./entries.ts";
import { describeLevel, levelsOfRow } from "./row-levels.ts";

const TOTAL =
  /^((grand |overall |final |max(imum)?\.? )?(totals?|sum|summe|gesamt\w*|totaal)( (points?|marks?|score|possible|pts|available|grade))*|max(imum)?\.? (points|marks|score))$/i;
const SUBTOTAL = /\bsub-? ?total\b|^total for /i;

/** The criteria of one table. Undefined where it is no marking table. */
export function findItems(table: MarkingTable, heading: Heading | undefined, note: Note): Item[] | undefined {
  const columns = readColumns(table);
  const kind = findKind(table, columns, heading);
  if (!kind) return undefined;
  const entries = table.rows
    .filter(({ cells }) => cells.join().toLowerCase() !== table.header.cells.join().toLowerCase())
    .map((row) => entryOf(row, columns, table.header));
  for (const { worth } of entries) {
    const inPercent = worth?.percent || table.header.cells[columns.points ?? -1]?.includes("%");
    if (worth && inPercent && heading?.points) worth.value = Math.round(worth.value * heading.points) / 100;
    else if (inPercent) note(table.header.line, "each percent was read as one point.");
  }
  const items: Item[] = [];
  const groups = new Map<string, Heading>();
  let group: Heading | undefined;
  let groupStart = 0;

  for (const [place, entry] of entries.entries()) {
    const { row, title, worth } = entry;
    if (checkTotalRow(entry, items, groupStart, note)) {
      groupStart = items.length;
      continue;
    }
    const category = row.cells[columns.category ?? -1] ?? "";
    const isGroup = (!category || !title) && isGroupRow(entries, place, kind === "gates");
    const named = readHeading(category || (isGroup ? title : ""), row.line);
    if (named.title && plainName(named.title) !== plainName(group?.title)) {
      group = groups.get(plainName(named.title)) ?? named;
      groups.set(plainName(named.title), group);
      groupStart = items.length;
    }
    if (isGroup) continue;

    const last = items.at(-1);
    if (worth?.sign === "-") {
      note(row.line, `${quote(title)} is a deduction, which was left out. See "caps" and "late".`);
    } else if (!(last && last.group === group && addLevelRow(last, entry, columns))) {
      const item = kind === "gates" ? gateOf(entry, columns) : scoredOf(entry, columns, note);
      const whole = title || group?.title || heading?.title || "Overall";
      const id = row.cells[columns.id ?? -1] || undefined;
      for (const one of worth?.each ? whole.split(/, (?:and )?| and /) : [whole]) {
        items.push({ ...item, line: row.line, title: one, id, group });
      }
    }
  }
  return kind === "gates" ? items : items.filter((item) => settlePoints(item, note));
}

/** A name that is typed on several rows is seldom typed quite alike. */
function plainName(name = ""): string {
  return name.toLowerCase().replace(/[.:]$/, "");
}

function findKind({ header, rows }: MarkingTable, columns: Columns, heading?: Heading): "points" | "gates" | undefined {
  const column = (at: number | undefined) => (at === undefined ? [] : rows.map(({ cells }) => cells[at] ?? ""));
  const names = column(columns.name ?? columns.levelName);
  if (rows.length === 0) return undefined;
  const { line } = header;
  const mostly = (cells: string[], test: (cell: string) => unknown) => cells.filter(test).length > cells.length / 2;
  const givesPoints =
    columns.levels.length > 1 ||
    rows.some(({ cells, line }) => findAmount(cells[columns.points ?? -1] ?? "", line)) ||
    mostly(column(columns.levelName), (label) => findLevel(label, line)?.amount) ||
    mostly(names, (name) => splitLabel(name, line).amount);
  if (givesPoints) return "points";
  return (columns.go ?? columns.noGo) !== undefined || /\bno[- ]?go\b/i.test(heading?.title ?? "")
    ? "gates"
    : undefined;
}

/** Whether the row is a total. One that doesn't agree with the rows above it gets a note. */
function checkTotalRow(
  { row, title, worth, isDetailed }: Entry,
  items: Item[],
  groupStart: number,
  note: Note,
): boolean {
  const label = (title || row.cells.find(Boolean) || "").replace(/ ?\(.*\)|:$/g, "");
  const isNamed = TOTAL.test(label) || SUBTOTAL.test(label);
  const mayBeTotal = !isDetailed && (/\btotal\b/i.test(label) || row.cells.filter(Boolean).length === 1);
  if (!worth || !(isNamed || mayBeTotal)) return isNamed;
  const parts = SUBTOTAL.test(label) ? [items.slice(groupStart)] : [items, items.slice(groupStart)];
  const sums = parts.flatMap((part) => [sumOf(part.filter(({ bonus }) => !bonus)), sumOf(part)]);
  const agrees = sums.includes(worth.value);
  if (isNamed && !agrees) note(row.line, `the table says ${worth.value} in all, but its rows add up to ${sums[0]}.`);
  return isNamed || (agrees && items.length > 1);
}

function levelOf({ row, worth, description }: Entry, columns: Columns): DraftLevel {
  const label = row.cells[columns.levelName ?? -1] ?? "";
  return {
    points: worth?.value ?? 0,
    descriptor: describeLevel(findLevel(label, row.line)?.name ?? label, description),
  };
}

/** Where levels are rows, a row with no name, or with the name above it, is one more level. */
function addLevelRow(item: Item, entry: Entry, columns: Columns): boolean {
  const { title, worth } = entry;
  if (!worth || columns.levels.length > 0 || (title && plainName(title) !== plainName(item.title))) return false;
  if (item.levels.length === 0 && item.points === worth.value && title) return false;
  if (item.levels.length === 0 && item.points !== undefined && item.description) {
    item.levels.push({ points: item.points, descriptor: item.description });
    item.description = undefined;
  }
  item.levels.push(levelOf(entry, columns));
  item.points = Math.max(item.points ?? 0, worth.value);
  return true;
}

type Marking = Pick<Item, "description" | "points" | "levels" | "bonus">;

function gateOf({ row, description }: Entry, { go = -1, noGo }: Columns): Marking {
  if (noGo === undefined) return { description, levels: [] };
  const level = (when: "all" | "none", at: number) => ({ when, points: 0, descriptor: row.cells[at] ?? "" });
  return { description, levels: [level("all", go), level("none", noGo)] };
}

function scoredOf(entry: Entry, columns: Columns, note: Note): Marking {
  const { row, title, worth, description } = entry;
  const cell = (at: number | undefined) => row.cells[at ?? -1] ?? "";
  const base = { description, points: worth?.value, bonus: worth?.sign === "+" || saysBonus(title) };
  if (columns.levels.length > 0) {
    const { levels, guessed } = levelsOfRow(row, columns.levels, worth);
    if (guessed) note(row.line, "the table gives some levels no points, so they were spread evenly.");
    return {
      ...base,
      levels,
      points: worth?.sign === "×" ? sumOf(levels.toSorted((a, b) => b.points - a.points).slice(0, 1)) : worth?.value,
    };
  }
  if (worth && cell(columns.levelName)) {
    return {
      ...base,
      description: columns.others.map(cell).filter(Boolean).join("; "),
      levels: [levelOf(entry, columns)],
    };
  }
  if (worth && columns.go !== undefined && columns.noGo !== undefined) {
    const levels = [
      { points: worth.value, descriptor: cell(columns.go) },
      { points: 0, descriptor: cell(columns.noGo) },
    ];
    return { ...base, levels };
  }
  const inner = levelsIn(description, row.line);
  return { ...base, levels: inner.length > 1 && inner[0]?.points === worth?.value ? inner : [] };
}

/** Makes an item's points and its highest level agree. False for a row that has neither. */
function settlePoints(item: Item, note: Note): boolean {
  if (item.points === undefined && item.levels.length === 0) {
    note(item.line, `${quote(item.title)} has no points, and was left out.`);
    return false;
  }
  const top = Math.max(0, ...item.levels.map(({ points }) => points));
  item.points = Math.max(top, item.points ?? 0);
  if (item.levels.length > 0 && top < item.points)
    item.levels = [...item.levels, { points: item.points, descriptor: "" }];
  item.levels = item.levels.toSorted((a, b) => b.points - a.points);
  return true;
}
