import type { CheckContext } from "../../check-context.ts";
import { minBy } from "../../statistics.ts";
import type { BoardGame } from "./board-game.ts";
import { landingCells, planDrops } from "./drops.ts";
import { chancesOfDraw, completesLine, emptyCells, isSafe, type Line, linesOf } from "./lines.ts";
import { playBoard, surveyBoard } from "./survey.ts";

/** What one game on the board is played for. `number` tells games with one aim apart. */
export type Aim =
  /** `player` is 0 for the one who moves first. Against a computer, the grader lets it have any line that it goes for. */
  | { to: "line"; line: Line; player: number; number: number }
  | { to: "fill"; number: number }
  /** `isOwn` takes a mark of the player whose turn it is, in place of the other's. */
  | { to: "retake"; afterMoves: number; isOwn?: boolean }
  | { to: "click"; cells: number[] };

const LARGEST_BOARD_SEARCHED = 9;

/** Rates a move against the computer: winning is best, then blocking, then making two threats at once. */
function worthForWinning({ marks, due, facts: { lines } }: BoardGame, cell: number): number {
  const after = marks.with(cell, due);
  const threats = emptyCells(after).filter((next) => completesLine(after, next, due, lines)).length;
  return (
    Number(completesLine(marks, cell, due, lines)) * 8 +
    Number(completesLine(marks, cell, 1 - due, lines)) * 4 +
    Number(threats > 1) * 2
  );
}

function chooseCell(game: BoardGame, aim: Aim, hasComputer: boolean, open: number[]): number | undefined {
  const { marks, due, facts } = game;
  const byChance = (cost: (cell: number) => number) => minBy(open, (cell) => cost(cell) + game.random());
  // Holding out is no way to a draw against a computer that plays at random, so every other game counts on that.
  if (aim.to === "fill" && hasComputer && aim.number % 2 === 1 && marks.length <= LARGEST_BOARD_SEARCHED) {
    const chanceOf = chancesOfDraw(due, facts.lines);
    return minBy(open, (cell) => game.random() / 1000 - chanceOf(marks, cell));
  }
  if (aim.to !== "line") {
    // Open in the middle against a computer: it is the safe move, and the opening has too many moves to search.
    const middle = (marks.length - 1) / 2;
    if (open.length >= marks.length - 1 && open.includes(middle) && hasComputer) return middle;
    const isCorner = (cell: number) => facts.lines.filter(({ cells }) => cells.includes(cell)).length >= 3;
    return byChance(
      (cell) =>
        (isSafe(marks, cell, due, facts.lines) ? 0 : 4) +
        Number(completesLine(marks, cell, due, facts.lines)) * 4 +
        (open.length >= marks.length - 1 && !isCorner(cell) ? 2 : 0),
    );
  }
  // The player who is meant to win takes the line's cells. Other moves avoid those cells, don't block the computer, and
  // in a game for two complete no other line.
  const { cells } = aim.line;
  const isOwnTurn = hasComputer || game.order.length % 2 === aim.player;
  const isOpen = cells.every((cell) => marks[cell] === undefined || marks[cell] === due);
  if (hasComputer && aim.player === 0 && !isOpen) return byChance((cell) => -worthForWinning(game, cell));
  return byChance((cell) => {
    if (isOwnTurn && isOpen && cells.includes(cell) && !(hasComputer && aim.player === 1)) return -4;
    const blocks = hasComputer && completesLine(marks, cell, 1 - due, facts.lines);
    return (
      Number(cells.includes(cell)) * 4 +
      Number(blocks) * 2 +
      Number(!hasComputer && completesLine(marks, cell, due, facts.lines)) * 8
    );
  });
}

function titleOf(aim: Aim): string {
  if (aim.to === "line")
    return `Playing for cells ${aim.line.cells.map((cell) => cell + 1).join(", ")}, game ${aim.number + 1}`;
  if (aim.to === "fill") return `Playing for a full board, game ${aim.number + 1}`;
  return aim.to === "retake"
    ? `Clicking on ${aim.isOwn ? "one's own mark" : "a taken cell"} after move ${aim.afterMoves}`
    : `Clicking on cells ${aim.cells.map((cell) => cell + 1).join(", ")}`;
}

async function play(context: CheckContext, aim: Aim): Promise<BoardGame> {
  const survey = await surveyBoard(context);
  const { hasComputer, clickFor } = survey;
  const lines = aim.to === "line" ? linesOf(survey.facts.size, aim.line.cells.length) : survey.facts.lines;
  // Each game has its own copy of the looks, so that none depends on which were played before it.
  const facts = { ...survey.facts, lines, looks: [...survey.facts.looks] };
  return playBoard(context, facts, titleOf(aim), async (game) => {
    const refused = new Set<number>();
    const isPlanned = survey.drops && !hasComputer && (aim.to === "line" || aim.to === "fill");
    const plan = isPlanned
      ? planDrops(facts.size, lines, aim.to === "line" ? aim : undefined, () => game.random())
      : [];
    const step = async (): Promise<boolean> => {
      const free = survey.drops ? landingCells(game.marks, facts.size) : emptyCells(game.marks);
      const open = free.filter((each) => !refused.has(each));
      const cell = open.find((each) => each === plan[game.order.length]) ?? chooseCell(game, aim, hasComputer, open);
      if (cell === undefined || game.isOver || refused.size > 3) return false;
      if ((await game.click(clickFor[cell] ?? cell)).made.length === 0) refused.add(cell);
      return true;
    };
    if (aim.to === "click") {
      for (const [index, cell] of aim.cells.entries())
        await game.click(cell, index === aim.cells.length - 1 ? 1.5 : undefined);
    } else if (aim.to === "retake") {
      for (let count = 0; count < aim.afterMoves; count++) await step();
      // The latest mark is of the other kind than the next, so a mark over it would show.
      const taken = game.moves.flatMap(({ made }) => made).at(aim.isOwn ? -2 : -1);
      if (!taken || game.isOver) return;
      await game.click(clickFor[taken.cell] ?? taken.cell, Math.max(0.3, facts.turnSeconds));
      await step();
      return;
    } else while (game.moves.length < game.cells.length * 2 && (await step()));
    const [spare] = emptyCells(game.marks);
    if (spare === undefined || (aim.to !== "click" && !game.isOver)) return;
    await game.dismissDialogs();
    await game.click(clickFor[spare] ?? spare);
  });
}

/** Plays a game for an aim, or finds that it has been played. After a game's end, one more empty cell is clicked. */
export const playFor = (context: CheckContext, aim: Aim): Promise<BoardGame> => context.memoize(play, aim);
