import type { Mark } from "../../report/report.ts";
import {
  boxOf,
  describeEnd,
  describeError,
  distance,
  figure,
  grow,
  isAlive,
  overlaps,
  type Point,
  place,
  turnBetween,
} from "../../scene/index.ts";
import { blocked, type CheckResult, fail, pass } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import type { Game } from "../game.ts";
import { findQuestion } from "../play/answers.ts";
import { findCourse } from "../play/course.ts";
import { watchTraffic } from "../play/traffic.ts";
import { wasAsked } from "../play/watch.ts";
import { unlessStarted } from "./earlier-faults.ts";
import { boxMark, capital, doubtIf, namesIn, seconds } from "./wording.ts";

/**
 * The last of three playthroughs, if all ended within `ms`. One isn't enough: an idle player may be hit by bad luck.
 */
async function findEarlyEnd(context: CheckContext, ms: number): Promise<Game | undefined> {
  for (let attempt = 0; ; attempt++) {
    const { game, ready } = await context.memoize(watchTraffic, attempt, 0);
    if (isAlive(game.scene) || game.scene.timeMs - ready.timeMs >= ms) return undefined;
    if (attempt === 2) return game;
  }
}

function explainEarlyEnd(game: Game): CheckResult {
  const { scene, output } = game;
  const source = "error" in scene.program ? scene.program.error.source : undefined;
  const when =
    scene.window.state === "unopened"
      ? "No window opened."
      : `It was over after ${seconds(scene.timeMs)}, before one could play.`;
  const evidence = {
    ...game.moment(scene),
    ...(source && { source: [source] }),
    ...(output && { output: output.slice(-500) }),
  };
  return fail(`${when} ${describeEnd(scene)}`, evidence);
}

export const keepsRunning: CheckRunner<"keeps-running"> = async (context, settings) => {
  const [loadError] = context.loadErrors;
  if (loadError) {
    return fail(
      `The program can't start: ${describeError(loadError)}.`,
      loadError.source && { source: [loadError.source] },
    );
  }
  const { player: piece, survey } = await findCourse(context);
  const player = piece?.actor;
  const { game, ready } = survey;
  const name = namesIn(context).player;
  const ended = isAlive(ready) ? await findEarlyEnd(context, settings.seconds * 1000) : game;
  if (ended) return doubtIf(wasAsked(survey), explainEarlyEnd(ended));
  if (ready.window.state !== "open") {
    const question = findQuestion(ready);
    return doubtIf(
      !!question,
      fail(`No window was open.${question ? ` The program kept asking: ${question.prompt}` : ""}`),
    );
  }
  if (player?.visible && !overlaps(boxOf(player), ready.window.view)) {
    const message = `A window opens, but ${name} starts outside it, at ${place(player)}.`;
    // It may be only a step from the edge, or the window larger on another screen.
    const near = overlaps(grow(boxOf(player), (player.extent.top - player.extent.bottom) * 2), ready.window.view);
    return doubtIf(
      near || !ready.window.sized,
      fail(message, game.moment(ready, [boxMark("seen", capital(name), boxOf(player))])),
    );
  }
  if (player?.visible) {
    const evidence = game.moment(ready, [boxMark("seen", capital(name), boxOf(player))]);
    return pass(`A window opens and shows ${name}, and the program keeps running.`, evidence);
  }
  const somethingDrawn = ready.shapes.length > 0 || ready.actors.some(({ visible }) => visible);
  return doubtIf(somethingDrawn, fail(`A window opens, but ${name} can't be seen in it.`, game.moment(ready)));
};

export const beginsAt: CheckRunner<"begins-at"> = async (context, { x, y, heading }) => {
  const early = await unlessStarted(context);
  if (early) return early;
  const { player: piece, survey } = await findCourse(context);
  const player = piece?.actor;
  const name = namesIn(context).player;
  if (!player) return blocked(`This can't be seen, because ${name} isn't shown.`);
  const pose = (at: Point, facing = 0) =>
    `${place(at)}${heading === undefined ? "" : ` with heading ${figure(facing)}`}`;
  const marks: Mark[] = [
    { form: "point", role: "expected", label: "The start", at: { x, y } },
    { form: "point", role: "seen", label: capital(name), at: { x: player.x, y: player.y } },
  ];
  const evidence = survey.game.moment(survey.ready, marks);
  const seen = `${capital(name)} starts at ${pose(player, player.heading)}.`;
  const right =
    distance(player, { x, y }) < 0.5 && Math.abs(turnBetween(player.heading, heading ?? player.heading)) < 0.5;
  return right ? pass(seen, evidence) : fail(`${seen} It should start at ${pose({ x, y }, heading)}.`, evidence);
};
