import { actorsIn, needsBoard, type Phrase } from "../../rubric/rules/phrases.ts";
import type { Rule, ruleChecks } from "../../rubric/rules/rule.ts";
import { describeEnd } from "../../scene/index.ts";
import { blocked, type CheckResult, graderTrouble, inParts, restsOnGuess } from "../../scoring/index.ts";
import type { CheckContext, CheckRunners } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import { findQuestion } from "../play/answers.ts";
import { hasBoard } from "../play/roles.ts";
import { surveyStart } from "../play/survey.ts";
import { findWayIn } from "./board/way-in.ts";
import { findCasting, rulesOf } from "./casting.ts";
import { findDoubt, isSurelyAbsent, mayBeMiscast } from "./doubts.ts";
import { judge } from "./judge.ts";
import type { Stage, Verdict } from "./stage.ts";
import { describeAny, nounFor } from "./wording.ts";

const UNSURE_OF_CAST = " The grader couldn't tell for sure which things in the window this is about.";
const TYPED_MOVES = " The board takes no clicks, so the grader typed each move.";

/** Whether the failure of an effect would keep an event from happening. */
function standsInTheWay(failed: Phrase, event: Phrase, { context: { rubric } }: Stage): boolean {
  if (needsBoard(event))
    return needsBoard(failed) && (event.form.startsWith("game ") || !/^(game|no mark|turn)/.test(failed.form));
  if (failed.form === event.form && actorsIn(failed).join() === actorsIn(event).join()) return true;
  if ("number" in failed || "number" in event)
    return (
      "number" in event &&
      ("number" in failed ? failed.number === event.number : /^A (moves|appears|bounces)/.test(failed.form))
    );
  if (!("actor" in failed) || !/^A (moves|appears|bounces)/.test(failed.form)) return false;
  // A player that fails to bounce can still be steered to things.
  if (failed.form === "A bounces" && rubric.actors[failed.actor]?.controlled) return false;
  const named = actorsIn(event);
  const isSource = named.some((name) => rubric.actors[name]?.from === failed.actor);
  // An event that names only still things depends on the moving ones, so any failure to move can prevent it.
  const isPassive = named.every((name) => !rubric.actors[name]?.moving && !rubric.actors[name]?.controlled);
  return named.includes(failed.actor) || isSource || isPassive || rubric.actors[failed.actor]?.controlled === true;
}

/** The finding of an earlier rule whose failure explains why the events weren't seen. A sure one comes first. */
async function findObstacle(stage: Stage, rule: Rule, events: Phrase[]): Promise<Verdict | undefined> {
  const rules = rulesOf(stage.context.rubric);
  let guess: Verdict | undefined;
  for (const earlier of rules.slice(0, Math.max(0, rules.indexOf(rule)))) {
    if (earlier.form === "never" || earlier.form === "if-never") continue;
    for (const [index, verdict] of (await judge(stage, earlier)).entries()) {
      if (verdict.credit >= 1 || verdict.unseen) continue;
      const explains = earlier.parts[index]?.some((effect) =>
        events.some((event) => standsInTheWay(effect, event, stage)),
      );
      if (explains && !verdict.unsure) return verdict;
      if (explains) guess ??= verdict;
    }
  }
  return guess;
}

/** An actor that the game surely lacks, and without which none of the events can happen. */
async function findLacking(stage: Stage, events: Phrase[]): Promise<string | undefined> {
  const isInAll = (name: string) => events.every((event) => actorsIn(event).includes(name));
  for (const name of Object.keys(stage.context.rubric.actors).filter(isInAll)) {
    if (await isSurelyAbsent(stage, name)) return name;
  }
  return undefined;
}

async function resultOf(
  stage: Stage,
  rule: Rule,
  { credit, message, evidence, unsure, unseen }: Verdict,
): Promise<CheckResult> {
  if (!unseen) return { credit, message, evidence, review: unsure };
  const wanted = describeAny(stage.context.rubric, unseen, "past");
  const obstacle = await findObstacle(stage, rule, unseen);
  const lacking = obstacle && !obstacle.unsure ? undefined : await findLacking(stage, unseen);
  if (lacking) {
    const { game, ready } = await surveyStart(stage.context);
    const noun = nounFor(stage.context.rubric, lacking);
    return blocked(`This couldn't be tried, because nothing like ${noun} showed in the window.`, game.moment(ready));
  }
  if (!obstacle) return graderTrouble(`The grader couldn't play the game until ${wanted}.${message}`);
  const result = blocked(`This couldn't be tried, because of an earlier fault. ${obstacle.message}`, obstacle.evidence);
  return { ...result, review: obstacle.unsure };
}

/** Judges one rule. `rules` are those that help to cast: by default, all those of the rubric. */
export async function checkRule(context: CheckContext, rule: Rule, rules?: Rule[]): Promise<CheckResult> {
  const { game, ready } = await surveyStart(context);
  const isInPlay = canPlayOn(ready) && ready.window.state === "open";
  // The survey doesn't get past a question that asks for a move on a board.
  const mayBeTyped = hasBoard(context.rubric) && (isInPlay || game.scenes.some(findQuestion));
  const isTyped = mayBeTyped && (await context.memoize(findWayIn)).typedMoves !== undefined;
  if (!isInPlay && !isTyped) {
    const cause =
      describeEnd(game.scene) ?? (ready.window.state === "open" ? "It kept asking for input." : "It opened no window.");
    // The grader may only have failed to guess an answer.
    const isAsking = findQuestion(ready) !== undefined && describeEnd(game.scene) === undefined;
    return { ...blocked(`The game couldn't be played. ${cause}`, game.moment(game.scene)), review: isAsking };
  }
  const { cast, rivals } = await findCasting(context, rules);
  const stage = { context, cast };
  const results: CheckResult[] = [];
  for (const [index, verdict] of (await judge(stage, rule)).entries()) {
    const result = await resultOf(stage, rule, verdict);
    for (const rival of rivals) {
      const other = (await judge({ context, cast: rival }, rule))[index];
      if (other?.credit === verdict.credit || result.review) continue;
      result.review = true;
      result.message += UNSURE_OF_CAST;
    }
    if (result.credit > 0 && !result.review && (await mayBeMiscast(stage, rule))) {
      result.review = true;
      result.message += UNSURE_OF_CAST;
    }
    if (isTyped) result.message += TYPED_MOVES;
    const doubt = result.credit < 1 && !result.review ? await findDoubt(stage, rule) : undefined;
    results.push(doubt ? restsOnGuess(result, doubt) : result);
  }
  return inParts(results);
}

export const ruleRunners: CheckRunners<typeof ruleChecks> = {
  rule: (context, rule) => checkRule(context, rule),
};
