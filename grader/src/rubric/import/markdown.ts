import { stripVTControlCharacters } from "node:util";
import { readHeading } from "./amounts.ts";
import type { Heading, MarkingTable, Row, Section } from "./draft.ts";

const LONGEST_CELL = 4000;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", ndash: "–", mdash: "—" };

/** A cell or a heading as it reads, on one line. */
export function plainText(marked: string): string {
  const code: string[] = [];
  return stripVTControlCharacters(marked.slice(0, LONGEST_CELL))
    .normalize("NFC")
    .replace(/[\uFF01-\uFF5E]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/`([^`]*)`/g, (_, inside: string) => `\n${code.push(inside) - 1}\n`)
    .replace(/<\/?(?:br|p|li|ul|ol) ?\/?>/gi, " ")
    .replace(/<\/?(?:b|i|u|em|strong|code|small|sub|sup)>|\*\*/gi, "")
    .replace(/(?<![\w*])(__|_|\*)([^\s_*][^_*]{0,300})\1(?![\w*])/g, "$2")
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/&(\w+);/g, (whole, name: string) => (Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? "") : whole))
    .replace(/\\([*_+#.-])/g, "$1")
    .replace(/\n(\d+)\n/g, (_, place: string) => code[Number(place)] ?? "")
    .replaceAll("\\|", "|")
    .replace(/ +/g, " ")
    .trim();
}

function rowOf(text: string, line: number): Row {
  const cells = text
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/);
  const bold = /^\s*(\*\*|__|<b>|<strong>)/.test(cells.find((cell) => cell.trim()) ?? "");
  return { line, cells: cells.map(plainText), bold };
}

function isRule(text: string | undefined = ""): boolean {
  return text.includes("|") && text.includes("-") && /^[\s|:-]+$/.test(text);
}

/**
 * The tables of a Markdown file under their headings. A heading that states points takes in the headings below it.
 * Undefined where the text has no table.
 */
export function findSections(text: string): { title?: Heading; sections: Section[] } | undefined {
  const lines = text.split("\n").map((line) => line.replace(/^ {0,3}> ?/, ""));
  let title: Heading | undefined;
  let section: Section = { tables: [], bullets: [] };
  const sections = [section];
  let pointsDepth = Number.POSITIVE_INFINITY;
  let table: MarkingTable | undefined;
  let fenced = false;

  for (const [index, source] of lines.entries()) {
    const line = index + 1;
    if (/^\s*(```|~~~)/.test(source)) fenced = !fenced;
    if (fenced || isRule(source)) continue;
    const [, marks, label] = /^(#{1,6})\s(.*)/.exec(source) ?? [];
    if (source.includes("|") && isRule(lines[index + 1])) {
      table = { header: rowOf(source, line), rows: [] };
      section.tables.push(table);
    } else if (marks && label) {
      table = undefined;
      const heading = readHeading(plainText(label).replace(/ #+$/, ""), line);
      if (marks.length === 1 && !title) title = heading;
      heading.isWhole = heading === title || /\b(rubric|total|grading|marking)\b/i.test(heading.title);
      if (marks.length > pointsDepth && heading.points === undefined) continue;
      if (marks.length > pointsDepth && section.tables.length === 0) sections.pop();
      pointsDepth = heading.points === undefined || heading.isWhole ? Number.POSITIVE_INFINITY : marks.length;
      section = { heading, tables: [], bullets: [] };
      sections.push(section);
    } else if (table && source.includes("|")) {
      const row = rowOf(source, line);
      if (row.cells.some(Boolean)) table.rows.push(row);
    } else if (source.trim()) {
      // An empty line doesn't end a table: people put them between rows.
      table = undefined;
      if (/^\s*[-*+] /.test(source)) section.bullets.push(plainText(source.trim().slice(2)));
      else if (/^\s/.test(source))
        section.bullets.push(`${section.bullets.pop() ?? ""} ${plainText(source)}`.slice(0, LONGEST_CELL));
    }
  }
  return sections.some(({ tables }) => tables.length > 0) ? { title, sections } : undefined;
}
