import { isAlive } from "../../scene/index.ts";
import { type CheckResult, fail, pass, unsure } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import { surveyStart } from "../play/survey.ts";
import { countLanes, ENDLESS_WAVE_MS, findTraffic, shareCovered, type Traffic, watchTraffic } from "../play/traffic.ts";
import { wasAsked } from "../play/watch.ts";
import { findActor } from "../sight/moved.ts";
import { unlessStarted } from "./earlier-faults.ts";
import { bodyMark, capital, doubtIf, namesIn, seconds, trouble } from "./wording.ts";

/** One wave that lasts this long may outlast a game. */
const LONG_WAVE_MS = 30_000;

const isEnough = ({ crossed, later, tracker }: Traffic): boolean =>
  crossed.length >= 1 && later.length >= 1 && countLanes(tracker.passes) >= 3;

/** Whether play stopped with the swarm on its way, as it does when the idle player is hit. */
function wasCutShort({ game, tracker }: Traffic): boolean {
  const stranded = tracker.driving.some(({ body }) => tracker.axes.shows(body, -30));
  return !isAlive(game.scene) || (stranded && tracker.lastMotion !== game.scene);
}

/** The watch that showed most, out of a few. */
async function bestTraffic(context: CheckContext): Promise<Traffic> {
  let best = await findTraffic(context);
  for (let attempt = 1; attempt < 4 && !isEnough(best) && best.tempo && wasCutShort(best); attempt++) {
    const next = await context.memoize(watchTraffic, attempt, 0);
    if (isEnough(next) || next.game.scene.frame > best.game.scene.frame) best = next;
  }
  return best;
}

/** Counts the actors still moving sideways at the end, including those that weave or slant and so have no `Pass`. */
function countWanderers({ game: { scenes } }: Traffic): number {
  const [before, after] = [scenes.at(-4), scenes.at(-1)];
  return (
    after?.actors.filter(({ id, x, visible }) => visible && Math.abs((findActor(before, id)?.x ?? x) - x) > 0).length ??
    0
  );
}

function judge(traffic: Traffic, swarm: string): CheckResult {
  const { game, tracker, crossed, later, ready } = traffic;
  const inSight = tracker.present.filter(({ body }) => tracker.axes.shows(body)).slice(0, 12);
  const evidence = game.moment(
    tracker.lastMotion ?? game.scene,
    inSight.map(({ body }) => bodyMark("seen", "", body)),
  );
  if (crossed.length === 0) {
    const furthest = Math.round(Math.max(0, ...tracker.passes.map((pass) => shareCovered(pass, tracker))) * 100);
    const seen =
      furthest > 0
        ? `None of the ${swarm} got further than ${furthest}% of the way across`
        : `No ${swarm} drove across the window`;
    return doubtIf(
      furthest > 10 || countWanderers(traffic) >= 3,
      fail(`${seen}. They should keep coming and cross it.${trouble(game)}`, evidence),
    );
  }
  const lanes = countLanes(tracker.passes);
  if (later.length === 0) {
    const lastedMs = Math.max(...crossed.map(({ strides }) => strides.at(-1)?.scene.timeMs ?? 0)) - ready.timeMs;
    if (lastedMs >= ENDLESS_WAVE_MS && lanes >= 3) {
      return pass(
        `${crossed.length} ${swarm} drove across in ${seconds(lastedMs)}, at varied heights, and more were coming.`,
        evidence,
      );
    }
    const seen = `${crossed.length} of the ${swarm} crossed in ${seconds(lastedMs)}, and no new ones came.`;
    if (lastedMs >= LONG_WAVE_MS && lanes >= 3) return unsure(pass(`${seen} That may be enough for a game.`, evidence));
    return doubtIf(
      wasCutShort(traffic),
      fail(`${seen} They should keep coming.${trouble(game)}`, game.moment(game.scene)),
    );
  }
  const seen = `${capital(swarm)} keep coming and drive across`;
  if (lanes >= 3) return pass(`${seen}: ${tracker.passes.length} were seen, at ${lanes} different heights.`, evidence);
  if (lanes === 2) return unsure(pass(`${seen}, but at only two heights.`, evidence));
  return fail(`${seen}, but all ${tracker.passes.length} at the same height. Their heights should vary.`, evidence);
}

export const swarmMoves: CheckRunner<"swarm-moves"> = async (context, { from }) => {
  const early = await unlessStarted(context);
  if (early) return early;
  const { swarm } = namesIn(context);
  const traffic = await bestTraffic(context);
  const { tracker, game, crossed } = traffic;
  const survey = await surveyStart(context);
  const result = judge(traffic, swarm);
  if (result.credit < 1) return doubtIf(wasAsked(survey) && crossed.length === 0, result);
  const wrongWay = from && crossed.find(({ step }) => tracker.axes.sideBehind(step) !== from);
  if (!wrongWay) return result;
  const message = `Some ${swarm} come from the ${tracker.axes.sideBehind(wrongWay.step)}. All should come from the ${from}.`;
  return fail(message, game.moment(wrongWay.began, [bodyMark("seen", "Comes from here", wrongWay.first)]));
};
