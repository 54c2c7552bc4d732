import { quote } from "../form/problem.ts";
import { type DraftLevel, type Heading, UnreadableCell } from "./draft.ts";

const NUMBER = String.raw`(?:\d{1,6}(?:[.,]\d{1,9})?|[.,]\d{1,2})`;
const RANGE = `${NUMBER}(?: ?%? ?(?:[-–—~]|to) ?${NUMBER})?`;
const UNIT = String.raw`(?:points?|pts?|marks?|punkte?|puntos?|pontos?|punten|poäng|p|%)\.?(?!\p{L})`;
const pattern = (source: string, flags = "iu") => new RegExp(source, flags);

const WHOLE_CELL = pattern(
  String.raw`^[([]?(?:up to |max\.?(?:imum)?:? ?|out of |(?:_*|${NUMBER}) ?/ ?)?([-−+x×]?) ?(${RANGE}) ?(${UNIT}|x|×)?[)\]]? ?(each|max\.?|total|\(?bonus\)?|\([^)]*\))?$`,
);
/** `(5)`, `[5 pts]` or `— 5 points`, anywhere in a heading or a name. */
const IN_LABEL = pattern(
  String.raw`[([](?:up to |max\.?:? ?|out of |/)?(\+?)(${RANGE}) ?(${UNIT})?(?: (?:total|max|each|bonus))?[)\]]|(?:up to )?(\+?)(${RANGE}) ?(${UNIT})(?: (?:total|max|bonus))?`,
);
/** `5: …`, `5 pts - …`, `(5) …`, `5 if …`; but not `5 keys work`. */
const LEVEL_START = String.raw`(?:\(\+?(${RANGE})(?: ?${UNIT})?\)|\+?(${RANGE})(?: ?${UNIT} ?[:=–—-]?| ?[:=]| [–—-] |(?= (?:if|for|when|otherwise)\b)))`;
const BONUS =
  /^(?:bonus(?: (?:points?|marks?|tasks?|features?|work))?|extra credit)(?:$|\s*[:(–—-] )|\((?:bonus|extra credit)\)|(?:points?|marks?) bonus|extra credit/i;

export interface Amount {
  /** The top of a range. */
  value: number;
  isRange: boolean;
  percent: boolean;
  sign: "" | "+" | "-" | "×";
  each: boolean;
}

function amountOf(range: string, line: number, unit = "", sign = "", suffix = ""): Amount {
  const parts = range.match(pattern(NUMBER, "g")) ?? [];
  const unclear = parts.find((part) => /^[1-9]\d{0,2}[.,]\d{3}$/.test(part) && !/\.000$/.test(part));
  if (unclear) {
    throw new UnreadableCell(
      line,
      `${quote(unclear)} may be thousands or decimals. Write it with at most two decimals.`,
    );
  }
  const mark = /[x×]/i.test(sign + unit) ? "×" : /bonus/i.test(suffix) ? "+" : sign.replace("−", "-");
  return {
    value: Math.round(Math.max(...parts.map((part) => Number(part.replace(",", ".")))) * 100) / 100,
    isRange: parts.length > 1,
    percent: unit === "%",
    sign: mark as Amount["sign"],
    each: /each/i.test(suffix),
  };
}

/** A cell that is only points: `5`, `2,5`, `/10`, `3–4 pts`, `20%`, `+2`, `10 each`. */
export function findAmount(cell: string, line: number): Amount | undefined {
  // A spreadsheet may write 2.5E+00, or mark a cell as text with an apostrophe.
  const written = /^[\d.]+e[+-]?\d+$/i.test(cell) ? Number(cell).toFixed(2) : cell.replace(/^'/, "");
  const [, sign, range, unit, suffix] = WHOLE_CELL.exec(written) ?? [];
  return range === undefined ? undefined : amountOf(range, line, unit, sign, suffix);
}

/** Takes the points out of `Movement (5 pts)`. */
export function splitLabel(label: string, line: number): { text: string; amount?: Amount } {
  const found = IN_LABEL.exec(label);
  if (!found) return { text: label };
  const [sign, range = "", unit] = found[2] ? found.slice(1, 4) : found.slice(4, 7);
  const text = label
    .replace(found[0], " ")
    .replace(/,? +(?=\()| +/g, " ")
    .replace(/^[ :,–—-]+|[ :,–—-]+$/g, "");
  return { text, amount: amountOf(range, line, unit, sign, found[0]) };
}

export function saysBonus(label: string): boolean {
  return BONUS.test(label);
}

export function readHeading(label: string, line: number): Heading {
  const { text, amount } = splitLabel(label, line);
  const title = text.replace(/^\d+[.)] /, "").replace(/:$/, "");
  return { line, title, points: amount?.value, bonus: saysBonus(label) || amount?.sign === "+" };
}

/** The levels in `2: all keys. 1: some. 0 otherwise`, where each starts a sentence. */
export function levelsIn(cell: string, line: number): DraftLevel[] {
  const starts = [...cell.matchAll(pattern(`(?<=^|[.;] )${LEVEL_START}`, "giu"))];
  return starts.map((start, index) => {
    const range = start[1] ?? start[2] ?? "";
    const { value, isRange } = amountOf(range, line);
    const words = cell.slice(start.index + start[0].length, starts[index + 1]?.index).replace(/^[ :]+|[ .;]+$/g, "");
    return { points: value, descriptor: isRange ? `${words} (${range})` : words };
  });
}
