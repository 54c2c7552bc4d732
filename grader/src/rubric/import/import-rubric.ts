import { decodeText, readTable } from "../../intake/index.ts";
import { type Limits, PlaymarkError, readLimits } from "../../package/index.ts";
import { quote } from "../form/problem.ts";
import { idFrom, titleFrom } from "../form/values.ts";
import { loadRubric } from "../load-rubric.ts";
import { refuseLargeRubric } from "../shelf.ts";
import { levelsIn, readHeading } from "./amounts.ts";
import { isMarkingHeader } from "./columns.ts";
import { type Heading, type Item, type Note, type Section, sumOf, UnreadableCell } from "./draft.ts";
import { findItems } from "./items.ts";
import { inUsualLayout, isGradeScale } from "./layouts.ts";
import { findSections, plainText } from "./markdown.ts";
import { rubricYaml } from "./rubric-yaml.ts";

const EXPECTED = 'a column of points, a column for each level, or columns "Go" and "No-Go"';
const MOST_CRITERIA = 200;
const MOST_CELLS = 20_000;

export interface ImportedRubric {
  yaml: string;
  /** What was guessed or left out, each as `file:line: …`. */
  notes: string[];
}

/** Turns a Markdown or CSV marking table into a rubric of manual criteria. */
export async function importRubric(
  { name, bytes }: { name: string; bytes: Uint8Array },
  limits: Limits = readLimits(),
): Promise<ImportedRubric> {
  refuseLargeRubric(name, bytes.length, limits);
  const refuse = (message: string) => new PlaymarkError("rubric", "bad-marking-table", message);
  const firstLines = new Map<string, number>();
  const note: Note = (line, message) => firstLines.set(message, firstLines.get(message) ?? line);
  try {
    const { title, sections } = findSections(decodeText(bytes)) ?? csvSections(name, bytes);
    const sizes = sections.flatMap(({ tables }) =>
      tables.map(({ header, rows }) => header.cells.length * (rows.length + 1)),
    );
    if (sizes.reduce((sum, size) => sum + size, 0) > MOST_CELLS) {
      throw refuse(`${name} has more than ${MOST_CELLS} cells, which is too many for a marking table.`);
    }
    const items = itemsOf(sections, note);
    if (items.length === 0) throw refuse(`${name} has no marking table. It needs one with ${EXPECTED}.`);
    if (items.length > MOST_CRITERIA) throw refuse(`${name} has more than ${MOST_CRITERIA} criteria.`);

    const notes = [...firstLines].sort((a, b) => a[1] - b[1]).map(([message, line]) => `${name}:${line}: ${message}`);
    const comments = [
      "Every criterion is marked by hand. To have one graded, put `checks` in place of `manual: true`.",
    ];
    const yaml = rubricYaml(title?.title || titleFrom(name.replace(/\.[^.]*$/, "")), items, comments);
    await loadRubric({ name: "The rubric made from it", bytes: Buffer.from(yaml) }, { limits });
    return { yaml, notes };
  } catch (error) {
    throw error instanceof UnreadableCell ? refuse(`${name}:${error.line}: ${error.message}`) : error;
  }
}

function csvSections(name: string, bytes: Uint8Array): { title?: Heading; sections: Section[] } {
  const isHeader = (cells: string[]) => isMarkingHeader(cells.map(plainText));
  const { header, rows, above } = readTable(bytes, { name, isHeader, expected: EXPECTED, owner: "rubric" });
  const isNumbers = header.every((label) => /^[\d.,]*$/.test(label));
  const stray = above.find(({ cells }) => cells.filter(Boolean).length > header.length / 2);
  if (isNumbers && stray) throw new UnreadableCell(stray.line, `this header isn't understood. It needs ${EXPECTED}.`);
  const table = {
    header: { line: (above.at(-1)?.line ?? 0) + 1, cells: header.map(plainText) },
    rows: rows.map(({ line, cells }) => ({ line, cells: cells.map(plainText) })),
  };
  const named = table.rows[0]?.cells[header.findIndex((label) => /^rubric name$/i.test(label))];
  const label = named ?? plainText(above[0]?.cells.find(Boolean) ?? "").replace(/^#+ /, "");
  const title = label ? { ...readHeading(label, above[0]?.line ?? 1), isWhole: true } : undefined;
  return { title, sections: [{ heading: title, tables: [table], bullets: [] }] };
}

function itemsOf(sections: Section[], note: Note): Item[] {
  const read = sections.map((section) => {
    const items = section.tables.flatMap((table) => {
      const found = isGradeScale(table)
        ? undefined
        : findItems(inUsualLayout(table, section.heading), section.heading, note);
      if (!found)
        note(
          table.header.line,
          `the table of ${quote(table.header.cells.join(", "))} marks nothing, and was left out.`,
        );
      return found ?? [];
    });
    return { ...section, items };
  });

  const headings = new Set(
    read.flatMap(({ heading, items }) => (heading && items.length > 0 ? idFrom(heading.title) : [])),
  );
  const marked = read.filter(({ heading, items }) => {
    const named = items.filter((item) => item.title !== heading?.title && headings.has(idFrom(item.title)));
    const isSummary = named.length > items.length / 2;
    if (isSummary) note(named[0]?.line ?? 1, "this table sums up the others, and was left out.");
    return items.length > 0 && !isSummary;
  });

  // Where headings carry the points, one that has no table under it is a criterion too.
  const headingsCount = marked.some(({ heading }) => heading?.points !== undefined && !heading.isWhole);
  const total = sumOf(marked.flatMap(({ items }) => items.filter(({ bonus }) => !bonus)));
  return read.flatMap((section): Item[] => {
    const { heading, items, bullets } = section;
    if (!marked.includes(section)) {
      if (!headingsCount || !heading?.points || items.length > 0 || heading.isWhole) return [];
      const levels = bullets.flatMap((bullet) => levelsIn(bullet, heading.line).slice(0, 1));
      const fit = Math.max(0, ...levels.map(({ points }) => points)) === heading.points;
      return [{ ...heading, levels: fit ? levels : [], group: heading }];
    }
    const sum = sumOf(items.filter(({ bonus }) => !bonus));
    const isTotal = heading?.isWhole && heading.points === total;
    if (heading?.points !== undefined && !heading.bonus && !isTotal && sum !== heading.points) {
      note(heading.line, `the heading says ${heading.points} points, but the rows under it add up to ${sum}.`);
    }
    if (heading?.title.includes("%")) note(heading.line, "a weight in a heading was not applied to the points.");
    const isCategory = marked.length > 1 || headingsCount;
    return items.map((item) => ({ ...item, group: item.group ?? (isCategory ? heading : undefined) }));
  });
}
