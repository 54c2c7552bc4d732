import { PlaymarkError } from "../../package/index.ts";
import { cellsUnder, plain, pointsText, type SheetFormat } from "./grade-sheet.ts";

/** In the order that Canvas demands. */
const STUDENT_COLUMNS = [
  ...["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"],
  ...["Integration ID", "Root Account", "Section"],
];
/** Canvas takes a column with such a title for one of its own totals, and drops it. */
const RESERVED_TITLE = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade)/;

export const canvasSheet: SheetFormat = {
  isHeader: (cells) => ["id", "section"].every((name) => cells.map(plain).includes(name)),
  open({ header, rows }, item) {
    const kept = STUDENT_COLUMNS.map((title) => ({ title, at: header.map(plain).indexOf(plain(title)) })).filter(
      ({ at }) => at >= 0,
    );
    const assignments = header.flatMap((cell, at) => {
      const [, name, id] = /^(.*?) ?\((\d+)\)$/s.exec(cell.normalize("NFKC")) ?? [];
      return name ? [{ title: `${name} (${id})`, name, id, at }] : [];
    });
    const fitting = assignments.filter(
      ({ title, name, id }) => item.name === undefined || [title, name, id].map(plain).includes(plain(item.name)),
    );
    const [known] = fitting;
    const title = known?.title ?? item.name;
    if (title === undefined || fitting.length > 1) {
      const names = fitting.map((each) => `"${each.title}"`).join(", ") || "none";
      throw new PlaymarkError("usage", "grade-item-needed", `Name the assignment. This export has: ${names}.`);
    }
    if (RESERVED_TITLE.test(title)) {
      throw new PlaymarkError("usage", "grade-item-reserved", `Canvas won't import "${title}". Rename the assignment.`);
    }
    const possible = rows.find(({ cells }) => cells.map(plain).includes("pointspossible"));
    const max = known ? (possible?.cells[known.at] ?? "").replace(/,(?=\d\d?$)/, ".") : String(item.max ?? "");
    return {
      max: Number(max),
      rows: rows
        .map(({ cells }) => ({
          cells,
          id: cellsUnder(header, cells, "id")[0],
          aliases: cellsUnder(header, cells, "sisuserid", "sisloginid"),
          name: cellsUnder(header, cells, "student", "lastname", "firstname").join(" "),
          closed: known && plain(cells[known.at]) === "ex" ? "Canvas has them as excused." : undefined,
        }))
        .filter(({ id }) => id),
      // Only our column goes back, since an import overwrites every score that it holds.
      write: (grades) => ({
        rows: [
          [...kept.map((column) => column.title), title],
          ["    Points Possible", ...kept.slice(1).map(() => ""), max],
          ...[...grades].map(([{ cells }, { points }]) => [
            ...kept.map(({ at }) => cells[at] ?? ""),
            pointsText(points),
          ]),
        ],
        warnings: known ? [] : [`The export has no assignment "${title}", so Canvas will offer to create it.`],
      }),
    };
  },
};
