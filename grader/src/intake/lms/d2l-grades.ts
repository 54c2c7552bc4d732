import { PlaymarkError } from "../../package/index.ts";
import { cellsUnder, csvText, labelOf, plain, pointsText, type SheetFormat } from "./grade-sheet.ts";

/** A student as D2L's import knows them. One of the two ids is enough. */
export interface D2lGrade {
  orgDefinedId?: string;
  username?: string;
  points: number;
}

const ID_COLUMNS = [
  ["OrgDefinedId", "orgDefinedId"],
  ["Username", "username"],
] as const;

function d2lRows(item: string, grades: D2lGrade[]): string[][] {
  const used = ID_COLUMNS.filter(([, key]) => grades.some((grade) => grade[key]));
  const columns = used.length > 0 ? used : ID_COLUMNS;
  return [
    [...columns.map(([header]) => header), `${item} Points Grade`, "End-of-Line Indicator"],
    ...grades.map((grade) => [
      ...columns.map(([, key]) => grade[key]?.replace(/^#?(?=.)/, "#") ?? ""),
      pointsText(grade.points),
      "#",
    ]),
  ];
}

/** The file that D2L's grade import takes. It needs no export to start from, only the roster's ids. */
export function writeD2lGrades(item: string, grades: D2lGrade[]): string {
  return csvText(d2lRows(item, grades));
}

export const d2lSheet: SheetFormat = {
  isHeader: (cells) => cells.some((cell) => ["orgdefinedid", "endoflineindicator"].includes(plain(cell))),
  open({ header, rows }, item) {
    const items = header.flatMap((cell) => {
      const [, name, max] =
        /^(.+?)[\s_]+Points[\s_]Grade(?:[\s_]*<.*?MaxPoints:([\d.]+).*|[\s_]*<.*)?$/is.exec(cell) ?? [];
      return name ? [{ name, max: Number(max) }] : [];
    });
    const [only] = items.length === 1 ? items : [];
    const known = item.name === undefined ? only : items.find(({ name }) => plain(name) === plain(item.name));
    const name = known?.name ?? item.name;
    if (name === undefined) {
      const names = items.map((each) => `"${each.name}"`).join(", ") || "none";
      throw new PlaymarkError("usage", "grade-item-needed", `Name the grade item. This export has: ${names}.`);
    }
    return {
      max: known?.max,
      rows: rows.map(({ cells }) => ({
        cells,
        aliases: cellsUnder(header, cells, "orgdefinedid", "username", "email"),
        name: cellsUnder(header, cells, "firstname", "lastname").join(" "),
      })),
      write(grades) {
        const lines = [...grades].map(([{ cells }, { points }]) => ({
          orgDefinedId: cellsUnder(header, cells, "orgdefinedid")[0],
          username: cellsUnder(header, cells, "username")[0],
          points,
        }));
        const over = [...grades.values()].filter(({ points }) => points > (known?.max || item.max || Infinity));
        const warnings = [
          ...(known ? [] : [`The export has no item "${name}", so D2L will offer to create it.`]),
          ...over.map((grade) => `${labelOf(grade)} is over the maximum. D2L caps that unless "Can Exceed" is on.`),
        ];
        return { rows: d2lRows(name, lines), warnings };
      },
    };
  },
};
