import { colorFamily } from "../../scene/color.ts";
import {
  type Actor,
  ahead,
  contains,
  describeEnd,
  distance,
  figure,
  grow,
  middleOf,
  type Point,
  place,
} from "../../scene/index.ts";
import type { CheckResult } from "../../scoring/index.ts";
import { blocked, fail, pass, unsure } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import { enter } from "../play/entry.ts";
import { findAtStart } from "../play/pieces.ts";
import type { Part } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { surveyPlay } from "../play/survey.ts";
import { possibleFields } from "../sight/field.ts";
import { longerSideOf } from "../sight/space.ts";
import { withParts } from "./with-pieces.ts";
import { boxMark, doubtIf } from "./wording.ts";

const NEAR_PX = 2;
/**
 * The scripted random numbers for each run. The highest and lowest show the corners of the range of starting places,
 * and the empty lists are ordinary runs.
 */
const STARTS = [[0.99999, 0.99999], [0, 0], [], [], [], []];

const mark = (role: "seen" | "expected", label: string, { x, y }: Point) => ({
  role,
  label,
  form: "point" as const,
  at: { x, y },
});

export const checkLooks: CheckRunner<"looks"> = (context, { actor: name }) =>
  withParts(context, [name], ([{ actor, title }], { game, ready }) => {
    const { color = actor.color, shape = actor.shape } = context.rubric.actors[name] ?? {};
    const [expected, seen] = [{ color, shape }, actor].map(
      (look) => `${colorFamily(look.color)}, with the shape "${look.shape}"`,
    );
    const evidence = { ...game.moment(ready, [mark("seen", title, actor)]), source: actor.source && [actor.source] };
    if (seen === expected) return pass(`${title} is ${seen}.`, evidence);
    const result = fail(`${title} is ${seen}. It should be ${expected}.`, { ...evidence, expected, seen });
    const hasRightOutline = actor.shape === shape && colorFamily(actor.outline) === colorFamily(color);
    if (!hasRightOutline) return doubtIf(actor.image === true, result);
    return unsure({ ...result, message: `${result.message} Only its outline is ${colorFamily(color)}.` });
  });

/** How far the actor usually goes in a step or a turn. */
function usualStepPx({ motion, index }: Part, { presses }: Survey): number {
  const steps = presses?.turns.map((turn) => distance(turn.before(index), turn.after(index))).sort((a, b) => a - b);
  return steps?.[Math.floor(steps.length * 0.75)] ?? motion?.stepPx ?? 0;
}

async function checkRandomStart(context: CheckContext, part: Part, survey: Survey): Promise<CheckResult> {
  const { title, swarm } = part;
  const fields = possibleFields(context.rubric, survey.ready);
  const stepPx = usualStepPx(part, survey);
  // The actor may take its first step before the player is asked for a move.
  const isInside = (actor: Actor): boolean =>
    fields.some((field) => [actor, ahead(actor, actor.heading, -stepPx)].some((at) => contains(grow(field, 1), at)));
  const places: Point[] = [part.actor];
  const varies = (): boolean => places.some((at) => distance(at, part.actor) > stepPx * 2 + NEAR_PX);
  for (const [run, values] of STARTS.entries()) {
    if (values.length === 0 && varies()) break;
    const game = await context.play({ title: `Starting the game again (${run + 1})` }, async (game) => {
      game.queue({ do: "random", values });
      await enter(game, survey.entry);
      return game;
    });
    const actor = findAtStart(part, survey, game.scene);
    if (!actor) continue;
    places.push(actor);
    if (swarm || isInside(actor)) continue;
    const marks = [boxMark("expected", "The canvas", fields[0]), mark("seen", title, actor)];
    const result = fail(
      `${title} can start at ${place(actor)}, which is outside the canvas.`,
      game.moment(game.scene, marks),
    );
    // One that moves by itself may have left since it started.
    return doubtIf(survey.lively && part.role === "free" && survey.pace === "turns", result);
  }
  const evidence = survey.game.moment(
    survey.ready,
    places.map((at) => mark("seen", place(at), at)),
  );
  if (varies()) return pass(`${title} starts inside the canvas, at another place in each run.`, evidence);
  return fail(
    `${title} started at about ${place(part.actor)} in all ${places.length} runs. The place should be random.`,
    evidence,
  );
}

export const checkStartsAt: CheckRunner<"starts-at"> = (context, settings) =>
  withParts(context, [settings.actor], ([part], survey) => {
    if (settings.place === "random") return checkRandomStart(context, part, survey);
    const { actor, start, title, motion } = part;
    const { game, ready } = survey;
    const isCentre = settings.place === "centre";
    const goals = settings.place === "centre" ? possibleFields(context.rubric, ready).map(middleOf) : [settings.place];
    const [goal] = goals as [Point];
    // Its first picture may show it a step or two on.
    const starts = [{ ...actor, direction: motion?.direction ?? 0 }, start].flatMap((seen) =>
      [0, 1, 2].map((steps) => ahead(seen, seen.direction, -steps * (motion?.stepPx ?? 0))),
    );
    // In a game of frames, a box is often put with its corner on the centre.
    const slack = NEAR_PX + (isCentre && survey.pace === "frames" ? longerSideOf(actor.extent) * 0.75 : 0);
    if (goals.some((each) => starts.some((one) => distance(each, one) <= slack)))
      return pass(
        `${title} starts at ${isCentre ? "the centre" : place(goal)}.`,
        game.moment(ready, [mark("seen", title, actor)]),
      );
    const marks = [mark("expected", "Expected", goal), mark("seen", title, start)];
    const expected = isCentre ? `the centre, ${place(goal)}` : place(goal);
    return fail(`${title} starts at ${place(start)}. It should start at ${expected}.`, game.moment(ready, marks));
  });

export const checkWindowSize: CheckRunner<"window-size"> = async (context, { width, height }) => {
  const survey = await surveyPlay(context);
  const { window } = survey.ready;
  if (window.state === "unopened")
    return blocked(`No window opened. ${describeEnd(survey.ready) ?? ""}`.trim(), survey.game.moment(survey.ready));
  const boxes = [window.view, window.canvas].flatMap((box) =>
    box ? [[box.right - box.left, box.top - box.bottom]] : [],
  );
  const fits = ([across = 0, up = 0]: number[]) =>
    Math.abs(across - width) <= width * 0.05 && Math.abs(up - height) <= height * 0.05;
  if ([[window.widthPx, window.heightPx], ...boxes].some(fits)) return pass(`The canvas is ${width} × ${height}.`);
  const seen = window.sized ? `is ${figure(window.widthPx)} × ${figure(window.heightPx)}` : "is never given a size";
  return fail(`The window ${seen}. The task asks for ${width} × ${height}.`);
};
