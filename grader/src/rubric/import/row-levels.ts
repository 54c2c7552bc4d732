import { type Amount, findAmount, levelsIn, splitLabel } from "./amounts.ts";
import type { LevelColumn } from "./columns.ts";
import type { DraftLevel, Row } from "./draft.ts";

const NOTHING = /^([-–—]+|n\/?a)?$/i;

export function describeLevel(name: string | undefined, words: string | undefined): string {
  return [name, words].filter(Boolean).join(": ");
}

/** The levels that a cell gives points to itself. */
function statedIn(cell: string, name: string, line: number): DraftLevel[] {
  const amount = findAmount(cell, line);
  if (amount) return amount.percent ? [] : [{ points: amount.value, descriptor: name }];
  const inner = /^[(+\d]/.test(cell) ? levelsIn(cell, line) : [];
  if (inner.length > 1) return inner;
  if (inner[0]) return [{ ...inner[0], descriptor: describeLevel(name, inner[0].descriptor) }];
  const [, words, tail = ""] = /^(.*?) ?([([][^()[\]]*[)\]])\.?$/.exec(cell) ?? [];
  const last = splitLabel(tail, line).amount;
  return last && !last.percent ? [{ points: last.value, descriptor: describeLevel(name, words) }] : [];
}

/**
 * A row's levels, where they are columns. Their points come from the cells, else from the header, and else are spread
 * evenly, which `guessed` tells.
 */
export function levelsOfRow(
  row: Row,
  columns: LevelColumn[],
  worth: Amount | undefined,
): { levels: DraftLevel[]; guessed: boolean } {
  const known = columns.filter(({ rank }) => rank >= 0);
  const bestFirst = (known[0]?.rank ?? 0) > (known.at(-1)?.rank ?? 0) ? columns.toReversed() : columns;
  const headerTop = Math.max(0, ...columns.map(({ amount }) => (amount?.percent ? 0 : (amount?.value ?? 0))));
  const full = worth?.sign === "×" ? worth.value * headerTop : worth?.value;
  let guessed = false;

  const levels = bestFirst.flatMap(({ at, name, amount }, place): DraftLevel[] => {
    const cell = row.cells[at] ?? "";
    if (NOTHING.test(cell)) return [];
    const stated = statedIn(cell, name, row.line);
    if (stated.length > 0) return stated;
    const level = (points: number) => [
      { points: Math.round(points * 100) / 100, descriptor: describeLevel(name, cell) },
    ];
    if (amount && !amount.percent) return level(full && headerTop ? (amount.value * full) / headerTop : amount.value);
    if (amount && full !== undefined) return level((amount.value * full) / 100);
    const steps = Math.max(1, bestFirst.length - 1);
    guessed ||= full === undefined || (place > 0 && place < steps);
    return level(((full ?? (headerTop || steps)) * (steps - place)) / steps);
  });
  return { levels, guessed };
}
