import { type Amount, findAmount, splitLabel } from "./amounts.ts";
import type { MarkingTable, Row } from "./draft.ts";

const ROLES = {
  number: /^(#|no\.?|nr\.?|number|s\.? ?no\.?|step|(?:question|item|task|criterion) ?(#|no\.?))$/,
  noGo: /\bno[- ]?go\b|^(fail(ed|s)?|not met|no|rejected)$/,
  go: /\bgo\b|^(pass(ed|es)?|met|yes|accepted)$/,
  skipped:
    /^(comments?|feedback|remarks|rubric name|criteria enable range|.*\b(earned|awarded|received|your|self)\b.*)$/,
  points:
    /^((max(imum)?\.?|total|possible|available|rating|level) )?(points?|pts\.?|marks?|scores?|value|worth|weight(ing|age)?|max(imum)?\.?|out of|possible|total|%|percent(age)?|punkte|puntos|pontos|punten|poäng|punti)( (possible|available|value|max|allocated))?$/,
  id: /^(id|key|code|(criterion|item) id)$/,
  category: /^(categor(y|ies)|section|milestone|area|part|phase|group|topic|kategorie|categoría|catégorie)( name)?$/,
  levelName: /^(levels?|ratings?|performance( level)?|band|grade|achievement( level)?)( name)?$/,
  description: /\b(descri\w+|details?|notes?|expectations?|explanation|evidence|beschreibung)\b|^(what|how) /,
  name: /^(criteri\w+|kriteri\w+|critère\w?|items?|tasks?|requirements?|features?|components?|aspects?|name|skills?|dimensions?|questions?)\b/,
};
type Role = keyof typeof ROLES;

const LONGEST_LABEL = 80;

/** From best to worst. */
const LEVEL_WORDS = [
  /^(exemplary|excellent|outstanding|exceptional|exceeds|advanced|full|expert|master|distinguished|superior|complete$)/,
  /^(very good|good|proficient|meets|accomplished|competent|strong|great)/,
  /^(adequate|satisfactory|acceptable|average|fair|partial|partly|some$|basic|developing|approach|sufficient|less$)/,
  /^(beginning|emerging|novice|needs|poor|weak|limited|below|minimal|unsatisfactory|inadequate|insufficient|incomplete)/,
  /^(none|missing|absent|unacceptable|no |not |does not|zero)/,
];

export interface LevelColumn {
  at: number;
  /** Its words, without its points. */
  name: string;
  amount?: Amount;
  /** Its place in `LEVEL_WORDS`, or -1. */
  rank: number;
}

export type Columns = Partial<Record<Exclude<Role, "skipped">, number>> & {
  levels: LevelColumn[];
  /** Columns of no known kind. */
  others: number[];
};

/** `Excellent (4)`, `4 - Excellent`, `Level 4`, `4` or `Excellent`. */
export function findLevel(label: string, line: number): Omit<LevelColumn, "at"> | undefined {
  const [, before, rest] = /^(?:level )?([\d.,–-]*\d)(?: ?[:=–—.)-] | (?=\p{L})|$)(.*)$/iu.exec(label) ?? [];
  const [, words, after] = /^(\D+?)[ :=–-]+([\d.,–-]*\d)$/.exec(label) ?? [];
  const split = splitLabel(label, line);
  const whole = findAmount(label, line);
  const amount = whole ?? split.amount ?? findAmount(before ?? after ?? "", line);
  const name = whole ? "" : split.amount ? split.text : amount ? (rest ?? words ?? "") : label;
  const rank = LEVEL_WORDS.findIndex((word) => word.test(name.toLowerCase().replace(/^\P{L}+/u, "")));
  return amount || rank >= 0 ? { name: name.replace(/^(score|level|points)$/i, ""), amount, rank } : undefined;
}

function roleOf(label: string): Role | undefined {
  const lower = label.toLowerCase().replaceAll("_", " ");
  if (/\bgo ?\/ ?no|pass ?\/ ?fail|yes ?\/ ?no|^(met|done)\?$/.test(lower))
    return /criteri/.test(lower) ? "name" : "go";
  const bare = lower.replace(/ ?\(.*\)|[:*]+$/g, "");
  const roles = Object.keys(ROLES) as Role[];
  return (
    roles.find((role) => ROLES[role].test(role === "go" || role === "noGo" ? lower.replace(/:$/, "") : bare)) ??
    roles.find((role) => (role === "go" || role === "noGo") && ROLES[role].test(bare))
  );
}

export function readColumns({ header, rows }: MarkingTable): Columns {
  const columns: Columns = { levels: [], others: [] };
  const filled = (at: number) => rows.filter(({ cells }) => cells[at]).length;
  for (const [at, label] of header.cells.entries()) {
    const role = roleOf(label);
    const level = role ? undefined : findLevel(label, header.line);
    if (level) columns.levels.push({ at, ...level });
    else if (role === "skipped") continue;
    else if (role && columns[role] === undefined) columns[role] = at;
    else if (role === "points") {
      // `Score` beside `Max` is left empty for the marker, and `Weight` beside `Points` repeats it.
      const earlier = columns.points ?? 0;
      if (
        filled(earlier) === 0 ||
        /max|possible|out of|available/i.test(label) ||
        (/weight|%/i.test(header.cells[earlier] ?? "") && filled(at) > 0)
      ) {
        columns.points = at;
      }
    } else if (filled(at) > 0) columns.others.push(at);
  }
  if (columns.points !== undefined && rows.length > 0 && filled(columns.points) === 0) columns.points = undefined;
  if (columns.noGo !== undefined && columns.go === undefined && columns.levels.length > 0) {
    columns.levels.push({ at: columns.noGo, name: header.cells[columns.noGo] ?? "", rank: LEVEL_WORDS.length - 1 });
    columns.noGo = undefined;
  }
  if (columns.levels.length > 0) takeUnnamedLevels(columns, header);
  nameTheRows(columns, rows);
  return columns;
}

/** A column between two levels is a level, whatever it is called. So are `Pass` and `Fail` beside other levels. */
function takeUnnamedLevels(columns: Columns, header: Row): void {
  const places = columns.levels.map(({ at }) => at);
  const between = columns.others.filter((at) => at > Math.min(...places) && at < Math.max(...places));
  columns.others = columns.others.filter((at) => !between.includes(at));
  for (const at of [...between, columns.go, columns.noGo]) {
    if (at === undefined) continue;
    const { text, amount } = splitLabel(header.cells[at] ?? "", header.line);
    columns.levels.push({ at, name: text, amount, rank: at === columns.noGo ? LEVEL_WORDS.length - 1 : -1 });
  }
  columns.go = columns.noGo = undefined;
  columns.levels.sort((a, b) => a.at - b.at);
}

/** Where no column is called `Criterion`, the likeliest other one names the rows. */
function nameTheRows(columns: Columns, rows: Row[]): void {
  if (columns.name !== undefined) return;
  const { category, id, description, others } = columns;
  const groups = new Set(rows.map(({ cells }) => cells[category ?? -1]));
  const isGrouping = category !== undefined && (groups.size < rows.length - 1 || groups.has(""));
  const hasLevelRows = columns.levelName !== undefined;
  if (category !== undefined && (hasLevelRows || !isGrouping || (id ?? others[0]) === undefined)) {
    [columns.name, columns.category] = [category, undefined];
  } else if (others.length > 0 && (id === undefined || others[0] === id + 1 || others[0] === 0)) {
    columns.name = others.shift();
  } else if (id !== undefined) columns.name = id;
  else if (!hasLevelRows) [columns.name, columns.description] = [description, undefined];
}

/** Whether a row of a CSV file is the header of a marking table, as against a title above it. */
export function isMarkingHeader(cells: string[]): boolean {
  const labels = cells.filter(Boolean);
  if (labels.some((label) => label.length > LONGEST_LABEL)) return false;
  const roles = labels.map(roleOf);
  const levels = labels.filter((label, at) => !roles[at] && findLevel(label, 1));
  if (labels.length < 2 || (levels.length === 1 && findAmount(levels[0] ?? "", 1))) return false;
  return (
    levels.length > 1 || roles.some((role) => role && ["points", "go", "noGo", "levelName", "name"].includes(role))
  );
}
