import type { RuleEffect } from "../../../rubric/rules/phrases.ts";
import { isAlive } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import type { Happening } from "../../events/happening.ts";
import { lettersOf } from "../../sight/texts.ts";
import type { EffectOutcome } from "../outcomes.ts";
import { evidenceOf, type Verdict } from "../stage.ts";
import type { BoardMove } from "./board-game.ts";
import { emptyCells } from "./lines.ts";
import { type Signs, unusualSigns, WIN_WORDS } from "./signs.ts";
import { surveyBoard } from "./survey.ts";

/** A move as an event, with the moves that its effects are compared with. */
export interface BoardHappening extends Happening {
  move: BoardMove;
  /** Moves that ended nothing. */
  ordinary: BoardMove[];
  /** Moves that made a line. */
  wins: BoardMove[];
  /** The event is the line that the move made, and not the click. */
  isLine: boolean;
}

/** The most kinds of mark to expect: one for each player, and one for a mark that looks different while it is new. */
const MOST_KINDS = 3;
const DRAW_WORDS =
  /\b(draw|drawn|tie|tied|cat'?s game|stalemate|nobody|no ?one|no winner|empate|velha|nul|unentschieden|remis|pareggio)\b/;
const NEUTRAL_WORDS = /game ?over|again|restart|reset|new game|press|click|quit|exit|^[^a-z]*$/;

export const fillsBoard = ({ before, made, lines, isAfterEnd }: BoardMove): boolean =>
  !isAfterEnd && lines.length === 0 && emptyCells(before).every((cell) => made.some((mark) => mark.cell === cell));

export const isOrdinary = (move: BoardMove): boolean =>
  move.lines.length === 0 && !move.isAfterEnd && !move.upheaval && !fillsBoard(move);

const quoted = (words: string[]): string => `it said "${words[0]?.slice(0, 60)}"`;

const hasClosed = ({ game, until }: BoardMove): boolean => game.recording.scene(until).program.state === "ended";

const hasStopped = (move: BoardMove): boolean => move.upheaval === "cleared" || hasClosed(move);

function showsWin(move: BoardMove, ordinary: BoardMove[]): EffectOutcome {
  const { words, paint, printed } = unusualSigns(move, ordinary);
  const saysDraw =
    words.some((each) => DRAW_WORDS.test(each)) &&
    !words.some((each) => WIN_WORDS.test(each) && !DRAW_WORDS.test(each));
  if (saysDraw) return { holds: false, instead: quoted(words.filter((each) => DRAW_WORDS.test(each))) };
  if (words.length + paint.length > 0) return { holds: true };
  const instead = "it only ended, with no sign in the window of who had won";
  // A person decides whether words on the terminal will do.
  if (hasClosed(move)) return { holds: false, unsure: printed.length > 0, instead };
  if (printed.length > 0) return { holds: true, unsure: true };
  if (hasStopped(move)) return { holds: false, unsure: true, instead };
  return {
    holds: false,
    instead: isAlive(move.game.recording.scene(move.until)) ? "nothing showed" : "the program crashed",
  };
}

function showsDraw({ move, ordinary, wins }: BoardHappening): EffectOutcome {
  const signs = unusualSigns(move, ordinary);
  const said = [...signs.words, ...(signs.words.length === 0 ? signs.printed : [])];
  if (said.some((words) => DRAW_WORDS.test(words)))
    return { holds: true, unsure: signs.words.length === 0 && signs.paint.length === 0 && !hasStopped(move) };
  const claim = said.filter((words) => WIN_WORDS.test(words));
  if (claim.length > 0) return { holds: false, instead: quoted(claim) };
  const afterWins = wins.map((win) => unusualSigns(win, ordinary));
  const isAsAfterWin = (sort: keyof Signs) =>
    signs[sort].every((sign) => afterWins.some((other) => other[sort].includes(sign)));
  if (signs.words.length + signs.paint.length === 0)
    return hasStopped(move) ? { holds: true } : { holds: false, instead: "nothing showed" };
  // "Game over" suits a draw as well as a win. Unknown words that also follow a win leave the grader unsure.
  const isNeutral = signs.words.every((words) => NEUTRAL_WORDS.test(words));
  // A win and a draw may both lead to a start screen, with the winner named on the way.
  const winsSayMore = afterWins.every(({ words }) => words.some((each) => !signs.words.includes(each)));
  if (!isAsAfterWin("words") || !isAsAfterWin("paint") || isNeutral || winsSayMore) return { holds: true };
  return { holds: false, unsure: true, instead: `${quoted(signs.words)}, as it does after a win` };
}

function observeEnd({ move, ordinary }: BoardHappening): EffectOutcome {
  const { words, paint } = unusualSigns(move, ordinary);
  const next = move.game.moves[move.game.moves.indexOf(move) + 1];
  const refusesMarks = next !== undefined && next.made.length === 0 && move.made.length > 0;
  const isEnding = !isOrdinary(move) && words.length + paint.length > 0;
  return { holds: hasStopped(move) || refusesMarks || isEnding, instead: "the game went on" };
}

function observeTurn({ move }: BoardHappening): EffectOutcome {
  const { moves } = move.game;
  const index = moves.indexOf(move);
  const earlier = moves.slice(0, index).flatMap(({ made }) => made);
  const [next] = moves.slice(index + 1).flatMap(({ made }) => made);
  const [last, kinds] = [earlier.at(-1), move.game.facts.looks.length];
  if (!last || !next) return {};
  return {
    holds: kinds === 1 || next.mark !== last.mark,
    unsure: kinds > 2,
    instead: "the same player moved again, so the other lost a turn",
  };
}

/** Whether an effect followed a move. It is `undefined` for other events, and for effects that a board doesn't alter. */
export function observeOnBoard(effect: RuleEffect, event: Happening): EffectOutcome | undefined {
  if (!("move" in event)) return undefined;
  const happening = event as BoardHappening;
  const outcome = observeMove(effect, happening);
  // Where each player's marks have several looks, the grader can't tell whose they are.
  const mayBeMisread = outcome?.holds === false && happening.move.game.facts.looks.length > MOST_KINDS;
  return mayBeMisread ? { ...outcome, unsure: true } : outcome;
}

function observeMove(effect: RuleEffect, happening: BoardHappening): EffectOutcome | undefined {
  const { move, ordinary, isLine } = happening;
  const { made, changed, cell } = move;
  const isChanged = (index: number) => changed.includes(index) || made.some((mark) => mark.cell === index);
  const elsewhere = made[0]
    ? `cell ${made[0].cell + 1} changed when cell ${cell + 1} was clicked`
    : `nothing changed in cell ${cell + 1}`;
  switch (effect.form) {
    case "that cell changes":
      if (move.game.facts.typedMoves) {
        const unsure = move.game.recording.scene(move.from).controls.clicks;
        return { holds: false, unsure, instead: "only a typed move changed it" };
      }
      return { holds: isChanged(cell), instead: elsewhere };
    case "cell CELL changes":
      return { holds: isChanged(effect.cell - 1), instead: "it didn't" };
    case "A changes":
      return { holds: made.length + changed.length > 0, instead: "nothing changed" };
    case "no mark is made": {
      const extra = made.slice(isLine ? move.marksToLine : 0)[0];
      return { holds: extra === undefined, instead: `cell ${(extra?.cell ?? 0) + 1} got one` };
    }
    case "nothing changes":
      return { holds: made.length + changed.length === 0 && !move.upheaval, instead: "the board changed" };
    case "marks alternate":
    case "turn stays":
      return observeTurn(happening);
    case "game shows a win":
      return showsWin(move, ordinary);
    case "game shows a draw":
      return showsDraw(happening);
    case "game ends":
      return observeEnd(happening);
    case "game goes on":
      return { holds: !observeEnd(happening).holds, instead: "it ended" };
    case "game says something":
      return {
        holds: unusualSigns(move, isOrdinary(move) ? [] : ordinary).words.length > 0,
        instead: "it said nothing new",
      };
    case "game says WORDS": {
      const { words } = unusualSigns(move, []);
      return {
        holds: lettersOf(words.join("")).includes(lettersOf(effect.words)),
        instead: words.length > 0 ? quoted(words) : "it said nothing new",
      };
    }
    default:
      return undefined;
  }
}

/** Judges `always: marks alternate`. */
export async function judgeAlternation(context: CheckContext): Promise<Verdict> {
  const { games, ignoresTurns } = await surveyBoard(context);
  const runs = games.map((game) => {
    const moves = game.moves.filter((move) => !move.isAfterEnd && move.lines.length === 0);
    return {
      game,
      marks: moves.flatMap((move) =>
        move.made.filter(({ isAssumed }) => !isAssumed).map(({ mark }) => ({ mark, move })),
      ),
    };
  });
  const count = runs.reduce((total, { marks }) => total + marks.length, 0);
  const [first] = runs.filter(({ marks }) => marks.length >= 2);
  if (!first) return { credit: 0, message: "", unseen: [{ form: "that cell changes" }] };
  for (const { game, marks } of runs) {
    const repeat = marks.find(({ mark }, index) => mark === marks[index - 1]?.mark);
    const evidence = repeat && evidenceOf({ recording: game.recording, things: [] }, repeat.move.until);
    if (repeat)
      return {
        credit: 0,
        message: "The marks should take turns, but two like marks were made one after the other.",
        evidence,
      };
  }
  const evidence = evidenceOf({ recording: first.game.recording, things: [] }, first.marks.at(-1)?.move.until ?? 0);
  if (ignoresTurns) {
    const message = "Each player has a button of the mouse, but the game lets one player move twice in a row.";
    return { credit: 0, message, evidence, unsure: true };
  }
  const kinds = new Set(runs.flatMap(({ marks }) => marks.map(({ mark }) => mark))).size;
  return { credit: 1, message: `Over ${count} moves, the marks took turns.`, evidence, unsure: kinds > MOST_KINDS };
}
