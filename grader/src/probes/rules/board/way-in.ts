import { isDeepStrictEqual } from "node:util";
import { gridSize } from "../../../rubric/actor-description.ts";
import { middleOf, type Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { canPlayOn } from "../../events/game-end.ts";
import { record } from "../../pilots/search/controller.ts";
import { findTempo } from "../../pilots/search/tempo.ts";
import { findQuestion } from "../../play/answers.ts";
import type { Entry } from "../../play/entry.ts";
import { ASIDE, TWO_PLAYERS } from "../../play/menu-words.ts";
import { type Gesture, likelyGestures, type Opening, plainOpening } from "../../play/opening.ts";
import { surveyStart } from "../../play/survey.ts";
import { type Watch, watchGame } from "../../play/watch.ts";
import { findGrid } from "../../sight/grid.ts";
import { type BoardFacts, BoardGame } from "./board-game.ts";
import { BUTTON_HEIGHTS, landingOf, mayDrop } from "./drops.ts";
import { emptyCells, linesOf } from "./lines.ts";
import { readWithoutPreview } from "./previews.ts";
import { likelyNotations, likelyOrders, type TypedMove } from "./typed-moves.ts";

// A board is in play once it takes marks. Nothing else tells, since it may show long before its Start button is pressed.

export const FIRST_TURN_SECONDS = 2.5;
const SETTLING_SECONDS = 0.5;
/** Where a rule doesn't say how long a line is, it is taken to be no longer than this. */
const LONGEST_LINE = 4;
const TRIAL_CLICKS = 3;
const MAX_OPENINGS = 14;
const MAX_GESTURES = 3;
const MAX_OPENING_QUESTIONS = 3;
const MAX_LABELS = 3;

export interface WayIn extends Pick<BoardFacts, "typedMoves" | "clicksAbove"> {
  entry: Entry;
}

/** What is known of a board before any game on it. */
export function firstFacts({ rubric }: CheckContext): BoardFacts {
  const size = gridSize(Object.values(rubric.actors).find(({ grid }) => grid)?.grid ?? "1x1");
  const lines = linesOf(size, Math.max(2, Math.min(size.columns, size.rows, LONGEST_LINE)));
  return { size, lines, looks: [], turnSeconds: FIRST_TURN_SECONDS, usesRightButton: false };
}

export async function playBoardFrom(
  context: CheckContext,
  { entry, facts, title }: { entry: Entry; facts: BoardFacts; title: string },
  play: (game: BoardGame) => Promise<void>,
): Promise<BoardGame> {
  const tempo = await context.memoize(findTempo, entry);
  let game: BoardGame | undefined;
  await record(context, { entry, tempo, players: [] }, title, async (controller) => {
    // A board may take a moment to slide in, and a computer to make the first move.
    const leastSeconds = facts.turnSeconds > 0 || entry.leadFrames > 0 ? SETTLING_SECONDS : 0;
    await controller.run(controller.scenesIn(Math.max(leastSeconds, Math.min(1, facts.turnSeconds)), 6));
    const cells =
      facts.cells ?? findGrid(controller.recording.scene(controller.now), facts.size.columns, facts.size.rows);
    game = new BoardGame(controller, facts, cells, await readWithoutPreview(controller, cells));
    await play(game);
  });
  return game as BoardGame;
}

/** Who answers the first few clicks. Nobody, unless each puts a mark in its own cell, or drops one into its column. */
async function findOpponent(
  context: CheckContext,
  entry: Entry,
  clicksAbove?: number,
): Promise<"person" | "computer" | undefined> {
  let marks = 0;
  const trial = { entry, facts: { ...firstFacts(context), clicksAbove }, title: "Trying the board" };
  const { moves } = await playBoardFrom(context, trial, async (game) => {
    while (marks < TRIAL_CLICKS && !game.isOver) {
      const open = emptyCells(game.marks);
      const cell = open[Math.floor(open.length / 2)];
      if (cell === undefined) return;
      const { size } = game.facts;
      const fitting = mayDrop(size) ? [cell, landingOf(game.marks, size, cell)] : [cell];
      if (!fitting.includes((await game.click(cell)).made[0]?.cell ?? -1)) return;
      marks += 1;
    }
  });
  if (marks < TRIAL_CLICKS) return undefined;
  return moves.some(({ made }) => made.length > 1) ? "computer" : "person";
}

function describeScreen({ texts, actors, shapes }: Scene): string {
  return JSON.stringify([texts.map(({ text }) => text), actors.map(({ color }) => color), shapes.length]);
}

/** A watch's gestures, and then a wait if its screen came only after a while, as it does after a fade or a toss. */
function untilLastScreen({ entry, passage, game }: Watch): Gesture[] {
  const first = passage.screens.at(-1) as Scene;
  const isLast = (scene: Scene): boolean => describeScreen(scene) === describeScreen(game.scene);
  const waitMs = (game.scenes.slice(first.index).find(isLast) ?? first).timeMs - first.timeMs;
  return waitMs > 0 ? [...entry.gestures, { waitMs: waitMs + SETTLING_SECONDS * 1000 }] : entry.gestures;
}

/** The start survey's way into play, unless the board ignores clicks there and other keys or buttons activate it. */
async function findLiveBoard(context: CheckContext): Promise<Watch | undefined> {
  const surveyed = await surveyStart(context);
  if (await context.memoize(findOpponent, surveyed.entry)) return surveyed;
  const queue: Opening[] = [surveyed.entry, plainOpening(context.rubric.answers)];
  const screens = new Set<string>();
  // Try openings until the board takes marks. Each screen not seen before adds its likely keys and clicks to the queue.
  for (let count = 0; count < MAX_OPENINGS && queue.length > 0; count++) {
    const watch = await watchGame(context, queue.shift() as Opening);
    const { entry, game } = watch;
    if (!canPlayOn(game.scene)) continue;
    if (count > 0 && (await context.memoize(findOpponent, entry))) return watch;
    const screen = describeScreen(game.scene);
    if (screens.has(screen) || entry.gestures.filter((each) => !("waitMs" in each)).length >= MAX_GESTURES) continue;
    screens.add(screen);
    const next = likelyGestures(game.scene);
    const after = (gesture: Gesture): Opening => ({ ...entry, gestures: [...untilLastScreen(watch), gesture] });
    // A game that is played with the mouse is most likely started with it.
    queue.unshift(...next.filter((gesture) => "click" in gesture).map(after));
    queue.push(...next.filter((gesture) => "key" in gesture).map(after));
    // A button may have several words that the grader doesn't know.
    const labels = game.scene.controls.clicks ? game.scene.texts.filter(({ text }) => !ASIDE.test(text)) : [];
    const clicks = labels.map(({ box }) => ({ click: middleOf(box) }));
    const untried = clicks.filter((click) => !next.some((gesture) => isDeepStrictEqual(gesture, click)));
    queue.push(...untried.slice(0, MAX_LABELS).map(after));
  }
  return undefined;
}

/** The way into a game whose cells take no clicks, but whose columns each have a button above them. */
async function findColumnButtons(context: CheckContext): Promise<WayIn | undefined> {
  const { entry } = await surveyStart(context);
  for (const clicksAbove of mayDrop(firstFacts(context).size) ? BUTTON_HEIGHTS : []) {
    if (await findOpponent(context, entry, clicksAbove)) return { entry, clicksAbove };
  }
  return undefined;
}

/** Types a few moves in one notation. If each made a mark, it gives the move for each cell. */
async function tryNotation(
  context: CheckContext,
  entry: Entry,
  typedMoves: TypedMove[],
): Promise<TypedMove[] | undefined> {
  const facts = { ...firstFacts(context), typedMoves };
  const { moves } = await playBoardFrom(context, { entry, facts, title: "Typing moves" }, async (game) => {
    // These three are on the board whether the game counts from 0 or from 1, and together they show its order.
    if ((await game.click(1)).made.length === 0) return;
    for (const cell of [0, facts.size.columns]) await game.click(cell);
  });
  // A computer may have taken one of them first.
  const landings = moves.flatMap(({ cell, made: [mark] }) => (mark && !mark.isAssumed ? { cell, mark } : []));
  const order = likelyOrders(facts.size).find((each) => landings.every(({ cell, mark }) => each[mark.cell] === cell));
  return landings.length >= 2 ? order?.map((index) => typedMoves[index] as TypedMove) : undefined;
}

/** The way into a game that takes digit keys or asks for its moves. It may first ask for other things, such as names. */
async function findTypedWayIn(context: CheckContext): Promise<WayIn | undefined> {
  const { size } = firstFacts(context);
  for (let questions = 0; questions <= MAX_OPENING_QUESTIONS; questions++) {
    const { entry, game } = await watchGame(context, { ...plainOpening(context.rubric.answers), questions });
    for (const notation of likelyNotations(game.scene, size)) {
      const typedMoves = await tryNotation(context, entry, notation);
      if (typedMoves) return { entry, typedMoves };
    }
    if (!findQuestion(game.scene)) break;
  }
  return undefined;
}

/** A game for two may be offered by a menu on the way in, in place of a choice or before it, or beside the board. */
function openingsForTwo({ entry, passage }: Watch): Opening[] {
  return passage.screens.flatMap(({ texts }, at) => {
    const offer = texts.find(({ text }) => TWO_PLAYERS.test(text));
    if (!offer) return [];
    const [earlier, later] = [entry.gestures.slice(0, at), entry.gestures.slice(at)];
    return [[], later.slice(1), later].map((rest) => ({
      ...entry,
      screens: [],
      gestures: [...earlier, { click: middleOf(offer.box) }, ...rest],
    }));
  });
}

/** Prefers a two-player game, where the grader can make any line. A computer opponent may block them all. */
export async function findWayIn(context: CheckContext): Promise<WayIn> {
  const found = await findLiveBoard(context);
  if (!found) {
    const other = (await findColumnButtons(context)) ?? (await findTypedWayIn(context));
    return other ?? { entry: (await surveyStart(context)).entry };
  }
  if ((await context.memoize(findOpponent, found.entry)) === "person") return { entry: found.entry };
  for (const opening of openingsForTwo(found)) {
    const { entry } = await context.memoize(watchGame, opening);
    if ((await context.memoize(findOpponent, entry)) === "person") return { entry };
  }
  return { entry: found.entry };
}
