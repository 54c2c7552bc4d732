import { type Box, distance, middleOf } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { divide } from "../../sight/grid.ts";
import { minBy } from "../../statistics.ts";
import type { BoardFacts, BoardGame } from "./board-game.ts";
import { findCellsFromMarks } from "./cells-from-marks.ts";
import { landingOf, mayDrop } from "./drops.ts";
import { completesLine, emptyCells } from "./lines.ts";
import { FIRST_TURN_SECONDS, findWayIn, firstFacts, playBoardFrom } from "./way-in.ts";

/** What the first games on a board showed. */
export interface BoardSurvey {
  facts: BoardFacts;
  /** Games in which every cell was clicked, if it could be. */
  games: BoardGame[];
  hasComputer: boolean;
  /** For each cell, the one to click to mark it. They differ in a game that has its rows or columns mixed up. */
  clickFor: number[];
  /** A mark drops to the lowest empty cell of the column that was clicked. */
  drops?: boolean;
  /** Each player has a button, and the first one's works out of turn too. */
  ignoresTurns?: boolean;
}

const MOST_GAMES = 4;
const MOST_CELLS_TRIED = 16;

/** Plays one game on the board. Games with the same title have the same seed. */
export async function playBoard(
  context: CheckContext,
  facts: BoardFacts,
  title: string,
  play: (game: BoardGame) => Promise<void>,
): Promise<BoardGame> {
  return playBoardFrom(context, { entry: (await context.memoize(findWayIn)).entry, facts, title }, play);
}

async function clickEachCell(context: CheckContext, cells?: Box[], usesRightButton = false): Promise<BoardSurvey> {
  const { typedMoves, clicksAbove } = await context.memoize(findWayIn);
  const facts: BoardFacts = { ...firstFacts(context), cells, usesRightButton, typedMoves, clicksAbove };
  const { size, lines } = facts;
  const count = size.columns * size.rows;
  const untried = new Set(Array.from({ length: count }, (_, cell) => count - 1 - cell).slice(0, MOST_CELLS_TRIED));
  const games: BoardGame[] = [];
  let hasComputer = false;
  // Click each untried cell, starting a new game when one ends. Moves that would complete a line are left until last.
  while (untried.size > 0 && games.length < MOST_GAMES) {
    const played = await playBoard(context, facts, `Clicking on each cell, game ${games.length + 1}`, async (game) => {
      while (!game.isOver) {
        const open = emptyCells(game.marks).filter(
          (cell) => untried.has(cell) && !game.moves.some((move) => move.cell === cell),
        );
        const cell = minBy(open.toReversed(), (each) => Number(completesLine(game.marks, each, game.due, lines)));
        if (cell === undefined) return;
        untried.delete(cell);
        const { made, from, at, until } = await game.click(cell);
        if (facts.turnSeconds !== FIRST_TURN_SECONDS || made.length === 0) continue;
        // Later turns are given a little longer than this one took to come to rest.
        const { recording } = game;
        const changes = recording.things.flatMap(({ first, changes: moments }) => [first, ...moments]);
        const landings = recording.things.flatMap(({ first, places }) =>
          first > from ? (places.at(-1)?.at ?? []) : [],
        );
        const textChange = recording.scenes.findLastIndex(
          (scene, index) =>
            scene.shapes !== recording.scene(index - 1).shapes ||
            scene.texts.length !== recording.scene(index - 1).texts.length,
        );
        const restSeconds = recording.seconds(at, Math.min(until, Math.max(at, textChange, ...changes, ...landings)));
        hasComputer = made.length > 1;
        facts.turnSeconds = hasComputer || restSeconds > 0 ? Math.min(2.4, restSeconds * 1.5 + 0.15) : 0;
      }
    });
    games.push(played);
  }
  const targets = new Map(
    games.flatMap(({ moves }) => moves.flatMap(({ cell, made }) => (made[0] ? [[made[0].cell, cell] as const] : []))),
  );
  // Trust the map from clicks to marks only if it is one-to-one and covers nearly all the cells.
  const isMixedUp = new Set(targets.values()).size === targets.size && targets.size >= count - 3;
  const clickFor = Array.from({ length: count }, (_, cell) =>
    isMixedUp ? (targets.get(cell) ?? [...targets].find(([, clicked]) => clicked === cell)?.[0] ?? cell) : cell,
  );
  return { facts, games, hasComputer, clickFor };
}

const missesOf = ({ games }: BoardSurvey): number =>
  games.flatMap(({ moves }) => moves).filter(({ made, cell }) => made[0]?.cell !== cell).length;

/** Where the left button only ever makes one kind of mark, the other may be made with the right. */
async function clickWithEitherButton(context: CheckContext, cells?: Box[]): Promise<BoardSurvey> {
  const left = await clickEachCell(context, cells);
  if (left.facts.looks.length !== 1) return left;
  const both = await clickEachCell(context, cells, true);
  return both.facts.looks.length === 2
    ? { ...both, ignoresTurns: left.games.some(({ order }) => order.length > 1) }
    : left;
}

async function dropsMarks(context: CheckContext, { facts }: BoardSurvey): Promise<boolean> {
  if (!mayDrop(facts.size)) return false;
  const { moves } = await playBoard(
    context,
    { ...facts, looks: [...facts.looks] },
    "Clicking on the top row",
    async (game) => {
      await game.click(0);
    },
  );
  return moves.every(({ made, before }) => made[0]?.cell === landingOf(before, facts.size, 0));
}

async function survey(context: CheckContext): Promise<BoardSurvey> {
  const tries = [await clickWithEitherButton(context)];
  const best = () => minBy(tries, missesOf) as BoardSurvey;
  // Where the board's lines are part of a picture, clicks may miss because the grader misplaced the cells. While any
  // miss, try cells inferred from the marks, then an even division of the window, then the marks again.
  const { games, facts } = best();
  const window = games[0]?.recording.scene(0).window.view;
  const fromMarks = () =>
    findCellsFromMarks(
      tries.flatMap((each) => each.games.map(({ recording }) => recording)),
      facts.size,
    );
  for (const findCells of [fromMarks, () => window && divide(window, facts.size.columns, facts.size.rows), fromMarks]) {
    const cells = missesOf(best()) > 0 ? findCells() : undefined;
    const isNew = (other: BoardSurvey) =>
      cells?.some((cell, index) => distance(middleOf(cell), middleOf(other.games[0]?.cells[index] ?? cell)) > 10);
    if (cells && tries.every(isNew)) tries.push(await clickWithEitherButton(context, cells));
  }
  return { ...best(), drops: await dropsMarks(context, best()) };
}

export const surveyBoard = (context: CheckContext): Promise<BoardSurvey> => context.memoize(survey);
