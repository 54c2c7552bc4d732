import type { RuleEvent } from "../../../rubric/rules/phrases.ts";
import type { CheckContext } from "../../check-context.ts";
import type { Take, Way } from "../way.ts";
import type { BoardGame, BoardMove } from "./board-game.ts";
import { type BoardHappening, fillsBoard, isOrdinary, observeOnBoard } from "./effects.ts";
import { playFor } from "./games.ts";
import { type Line, linesOf } from "./lines.ts";
import { type BoardSurvey, surveyBoard } from "./survey.ts";

const MOST_LINES = 4;
/** The grader can't force a given line against a computer, so it plays until enough lines have occurred. */
const AGAINST_COMPUTER = { mostGames: 40, gamesOnceFound: 10, mostDraws: 12 };

/** A few of the lines, the first and the last among them. */
function spread(lines: Line[]): Line[] {
  if (lines.length <= MOST_LINES) return lines;
  return Array.from(
    { length: MOST_LINES },
    (_, index) => lines[Math.round((index * (lines.length - 1)) / (MOST_LINES - 1))] as Line,
  );
}

async function* gamesForLines(
  context: CheckContext,
  { hasComputer }: BoardSurvey,
  lines: Line[],
): AsyncGenerator<BoardGame> {
  const wanted = spread(lines);
  const found = new Set<string>();
  const mostGames = hasComputer ? AGAINST_COMPUTER.mostGames : wanted.length * 3;
  for (let number = 0; number < mostGames && wanted.length > 0; number++) {
    const line = wanted[number % wanted.length] as Line;
    if (found.has(line.cells.join())) continue;
    const round = Math.floor(number / wanted.length);
    const game = await playFor(context, {
      to: "line",
      line,
      player: (hasComputer ? round : number) % 2,
      number: round,
    });
    for (const made of game.moves.flatMap((move) => move.lines)) found.add(made.cells.join());
    yield game;
    const count = lines.filter(({ cells }) => found.has(cells.join())).length;
    if (count >= wanted.length || (hasComputer && count > 0 && number >= AGAINST_COMPUTER.gamesOnceFound)) return;
  }
}

/** Writing over one's own mark wouldn't show, so that is clicked only in a game that leaves the other player's alone. */
async function* gamesOnTakenCells(context: CheckContext): AsyncGenerator<BoardGame> {
  let overwrites = false;
  for (const afterMoves of [1, 2]) {
    const game = await playFor(context, { to: "retake", afterMoves });
    overwrites ||= game.moves.some(({ before, made }) => made.some(({ cell }) => before[cell] !== undefined));
    yield game;
  }
  if (!overwrites) yield await playFor(context, { to: "retake", afterMoves: 2, isOwn: true });
}

async function* gamesFor(context: CheckContext, event: RuleEvent): AsyncGenerator<BoardGame> {
  const survey = await surveyBoard(context);
  const { facts, hasComputer } = survey;
  if ("count" in event) {
    yield* gamesForLines(
      context,
      survey,
      linesOf(facts.size, event.count).filter(({ slant }) => event.form.endsWith(slant)),
    );
  } else if (event.form === "cells fill up" || event.form === "game shows a draw") {
    for (let number = 0; number < (hasComputer ? AGAINST_COMPUTER.mostDraws : 4); number++) {
      const game = await playFor(context, { to: "fill", number });
      yield game;
      if (game.moves.some(fillsBoard)) return;
    }
  } else if (event.form.startsWith("game ")) {
    for (const slant of ["row", "diagonal"])
      yield* gamesForLines(
        context,
        survey,
        facts.lines.filter((line) => line.slant === slant),
      );
  } else if (event.form === "click taken cell") {
    yield* gamesOnTakenCells(context);
  } else if (event.form === "click cell CELL" || event.form === "click cells CELLS") {
    const cells = ("cell" in event ? [event.cell] : event.cells).map((cell) => cell - 1);
    yield await playFor(context, { to: "click", cells: Array.from({ length: event.times ?? 1 }, () => cells).flat() });
  } else yield* survey.games;
}

/** Whether a move is a case of the event. */
function isCase(event: RuleEvent, happening: BoardHappening, { clickFor }: BoardSurvey, isAfter: boolean): boolean {
  const { move } = happening;
  const index = move.game.moves.indexOf(move);
  const isTaken = move.before[clickFor.indexOf(move.cell)] !== undefined;
  if ("count" in event) return move.lines.length > 0 && move.lines.every(({ slant }) => event.form.endsWith(slant));
  switch (event.form) {
    case "cells fill up":
      return fillsBoard(move);
    case "click taken cell":
      return isTaken && !move.isAfterEnd;
    case "click A":
    case "click empty cell":
      return !isTaken && (isAfter || !move.isAfterEnd);
    case "click cell CELL":
      return index < (event.times ?? 1);
    case "click cells CELLS":
      return (index + 1) % event.cells.length === 0 && index < event.cells.length * (event.times ?? 1);
    case "game shows a win":
      // A game that stops at a line has noticed the win. That it shows none is the fault of another rule.
      return (
        move.lines.length > 0 &&
        [event, { form: "game ends" } as const].some((effect) => observeOnBoard(effect, happening)?.holds)
      );
    default:
      return !move.isAfterEnd && observeOnBoard(event as never, happening)?.holds === true;
  }
}

async function* takesOf(context: CheckContext, event: RuleEvent, after?: RuleEvent): AsyncGenerator<Take> {
  const survey = await surveyBoard(context);
  const usual = survey.games.flatMap(({ moves }) => moves.filter(isOrdinary));
  const wins: BoardMove[] = [];
  if (event.form === "cells fill up" || event.form === "game shows a draw") {
    const rows = survey.facts.lines.filter(({ slant }) => slant === "row");
    for await (const { moves } of gamesForLines(context, survey, rows))
      wins.push(...moves.filter(({ lines }) => lines.length > 0));
  }
  for await (const game of gamesFor(context, after ?? event)) {
    const { recording, moves } = game;
    const ordinary = [...usual, ...moves.filter(isOrdinary)];
    const isLine = "count" in event || event.form.startsWith("game ");
    const all = moves.map(
      (move): BoardHappening => ({
        recording,
        from: move.from + 1,
        at: move.at,
        until: move.until,
        things: [],
        move,
        ordinary,
        wins,
        isLine,
      }),
    );
    const since = after ? all.findIndex((happening) => isCase(after, happening, survey, false)) : -1;
    const later = after && since < 0 ? [] : all.slice(since + 1);
    yield { recording, happenings: later.filter((happening) => isCase(event, happening, survey, after !== undefined)) };
  }
}

/** The way to bring about an event on the board: by clicks, against a computer if there is one. */
export function boardWay(context: CheckContext, event: RuleEvent, after?: RuleEvent): Way {
  return { event, takes: takesOf(context, event, after), isFixed: true, isOnBoard: true };
}
