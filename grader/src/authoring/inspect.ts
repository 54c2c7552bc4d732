import { withLoaded } from "../grading/with-submission.ts";
import { readSubmission } from "../intake/index.ts";
import type { Submission, SubmissionSource } from "../intake/submission.ts";
import { PlaymarkError, readLimits } from "../package/index.ts";
import type { CheckContext } from "../probes/check-context.ts";
import { explainNoPlay } from "../probes/checks/with-turns.ts";
import { measureInputs } from "../probes/pilots/search/measure.ts";
import { surveyPlay } from "../probes/play/survey.ts";
import { surveyPresses } from "../probes/play/turns/players.ts";
import { anyoneMoved } from "../probes/play/turns/presses.ts";
import { legibleTexts } from "../probes/sight/texts.ts";
import { minBy } from "../probes/statistics.ts";
import type { ActorDescription } from "../rubric/actor-description.ts";
import type { Runtime } from "../runtimes/runtime.ts";
import { describeEnd, describeError, isAlive } from "../scene/index.ts";
import { confirm, type InspectOptions, loadDocument } from "./confirm.ts";
import type { Inspection, Seen } from "./observation.ts";
import { BOARD_SIZES, learnBoard } from "./rules/board-rules.ts";
import { learnRules } from "./rules/learn-rules.ts";
import { inspectTurns } from "./turns/inspect-turns.ts";

const MOST_TURN_ACTORS = 6;
/** With this many rules of marks and lines, no other size of board needs to be tried. */
const RULES_OF_A_WHOLE_BOARD = 7;
const PLAYER = { player: { controlled: true } };

const countRules = ({ actors }: Seen): number => actors.flatMap(({ observations }) => observations).length;

const unplayable = (why: string): PlaymarkError =>
  new PlaymarkError("submission", "not-playable", `The solution can't be played. ${why}`);

/** The probes learn from a rubric's actors what to look for. The rubric that this makes for them is never scored. */
async function withActors<T>(
  submission: Submission,
  actors: Record<string, ActorDescription>,
  options: InspectOptions,
  use: (context: CheckContext, runtime?: Runtime) => Promise<T>,
): Promise<T> {
  const rubric = await loadDocument({ actors, categories: [{ id: "runs", points: 1, checks: ["no-errors"] }] });
  return withLoaded(submission, rubric, options, use);
}

/** Finds out what sort of game it is, and learns its rules at once if it is the usual sort: real time, with a player. */
async function firstLook(context: CheckContext, announce: (what: string) => void) {
  const [error] = context.loadErrors;
  if (error) throw unplayable(describeError(error));
  const start = await context.play({ title: "Starting" }, (game) => game.settle(500));
  if (!isAlive(start) && start.window.state === "unopened") throw unplayable(describeEnd(start) ?? "");
  const { pace, pieces, presses, lively, ready } = await surveyPlay(context);
  const hasPlayer = pieces.some(({ role }) => role === "controlled") || presses?.turns.some(anyoneMoved);
  // All may stand still until a key is pressed, but a shot that then flies on by itself is no turn.
  const mayShoot = pace === "turns" && hasPlayer && ready.program.state === "running";
  const shoots = mayShoot && (await measureInputs(context)).weapons.length > 0;
  const isForKeys = pace === "turns" && !shoots && (hasPlayer || !ready.controls.clicks);
  const mayBeBoard = ready.controls.clicks && !lively;
  // Over a board, the next mark may follow the pointer until it is placed.
  const isCursor = mayBeBoard && !shoots && pieces.every(({ keys }) => keys.length === 0) && pace === "frames";
  const seen = hasPlayer && !isForKeys && !isCursor ? await learnRules(context, announce) : undefined;
  return { seen, isForKeys, mayBeBoard, hasPlayer, ready };
}

async function observeTurns(submission: Submission, actorCount: number, options: InspectOptions): Promise<Seen> {
  const others = Array.from({ length: Math.min(MOST_TURN_ACTORS, actorCount) - 1 }, (_, index) => [
    `other-${index + 1}`,
    { controlled: false },
  ]);
  return withActors(submission, { ...PLAYER, ...Object.fromEntries(others) }, options, async (context) => {
    const seen = await inspectTurns(context);
    if (!seen) throw unplayable(explainNoPlay(await context.memoize(surveyPresses)).message);
    return seen;
  });
}

/** Tries the usual sizes of board. A wrong size may take marks too, so the one under which most rules hold is chosen. */
async function observeBoard(submission: Submission, options: InspectOptions, announce: (what: string) => void) {
  const boards: Seen[] = [];
  for (const grid of BOARD_SIZES) {
    const board = await withActors(submission, { board: { grid } }, options, async (context) => {
      const rules = await learnBoard(context, grid, announce);
      const { ready: empty } = await surveyPlay(context);
      return rules && { ...rules, window: empty.window, texts: legibleTexts(empty).map(({ text }) => text) };
    });
    if (board) boards.push(board);
    if (board && countRules(board) >= RULES_OF_A_WHOLE_BOARD) break;
  }
  // Of sizes that do equally well, a later one has more cells, each of which took its own mark.
  return minBy(boards.toReversed(), (board) => -countRules(board));
}

/** What one seed shows of a solution. Its checks are still to be confirmed. */
export async function observe(source: SubmissionSource, options: InspectOptions): Promise<Inspection> {
  const submission = await readSubmission(source, options.limits ?? readLimits());
  const announce = (what: string) => options.onStep?.(`${submission.name}: trying ${what}`);
  announce("the way into play");
  const { about, seen, isForKeys, mayBeBoard, hasPlayer, ready } = await withActors(
    submission,
    PLAYER,
    options,
    async (context, runtime) => ({
      about: { name: submission.name, runtime: runtime?.id ?? "", entry: context.project.entry },
      ...(await firstLook(context, announce)),
    }),
  );
  if (seen) return { ...about, pace: "real-time", ...seen };
  if (isForKeys) {
    announce("the keys and the edges");
    const actorCount = ready.actors.filter(({ visible }) => visible).length;
    return { ...about, pace: "turns", ...(await observeTurns(submission, actorCount, options)) };
  }
  const board = mayBeBoard ? await observeBoard(submission, options, announce) : undefined;
  if (board) return { ...about, pace: "turns", ...board };
  const actors = hasPlayer ? PLAYER : {};
  const withoutBoard = await withActors(submission, actors, options, (context) => learnRules(context, announce));
  return { ...about, pace: "real-time", ...withoutBoard };
}

/** Plays a solution with no rubric, and tells what the grader saw in it on each of several seeds. */
export async function inspect(source: SubmissionSource, options: InspectOptions = {}): Promise<Inspection> {
  const inspection = await observe(source, options);
  return confirm({ name: inspection.name, source }, inspection, options);
}
