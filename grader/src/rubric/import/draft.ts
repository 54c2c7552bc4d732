// What is read from a marking table, before it has ids. Points are as written, not in hundredths.

export interface Row {
  line: number;
  /** Without markup. */
  cells: string[];
  /** Its first filled cell was bold. */
  bold?: boolean;
}

export interface Heading {
  line: number;
  /** Without its number and its points. */
  title: string;
  points?: number;
  bonus: boolean;
  /** It names the whole rubric, so its points are the total. */
  isWhole?: boolean;
}

export interface MarkingTable {
  header: Row;
  rows: Row[];
}

/** A part of the file that is marked as one: a heading and what stands under it. */
export interface Section {
  heading?: Heading;
  tables: MarkingTable[];
  /** The lines of its lists, which may be levels. */
  bullets: string[];
}

export interface DraftLevel {
  points: number;
  descriptor: string;
  /** Of a Go/No-Go criterion. */
  when?: "all" | "none";
}

export interface Item {
  line: number;
  title: string;
  id?: string;
  description?: string;
  /** Undefined for a Go/No-Go criterion. */
  points?: number;
  levels: DraftLevel[];
  bonus?: boolean;
  group?: Heading;
}

/** Tells of a guess, or of something left out. */
export type Note = (line: number, message: string) => void;

/** Something in the table that can't be read one way only. */
export class UnreadableCell extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export function sumOf(items: { points?: number }[]): number {
  return items.reduce((sum, { points = 0 }) => sum + Math.round(points * 100), 0) / 100;
}
