import type { Mark } from "../../report/report.ts";
import { boxOf, describeEnd, figure } from "../../scene/index.ts";
import { blocked, type CheckResult, fail, graderTrouble, pass } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import { type Collisions, endingHit, playCollisions, runInto } from "../pilots/dodge/collision.ts";
import { type NearestBody, walk } from "../pilots/dodge/walker.ts";
import { findTraffic } from "../play/traffic.ts";
import type { Axes } from "../sight/axes.ts";
import { readCounters } from "../sight/counters.ts";
import { newWords } from "../sight/texts.ts";
import { median } from "../statistics.ts";
import { titled } from "../titled.ts";
import { unlessDriving, unlessWalking } from "./earlier-faults.ts";
import { bodyMark, boxMark, capital, doubtIf, namesIn, seconds, times, trouble } from "./wording.ts";

/** A pause this long after a hit may be an end screen, with a new game after it. */
const END_SCREEN_MS = 2000;

function hitMarks({ player, body }: NearestBody): Mark[] {
  return [boxMark("note", "The player", boxOf(player)), bodyMark("seen", "The hit", body)];
}

export async function unlessHittable(context: CheckContext): Promise<CheckResult | undefined> {
  return (await unlessWalking(context)) ?? (await unlessDriving(context));
}

/** Whether a number on the screen, probably the lives, was still counting down to zero when the grader gave up. */
function hasLivesLeft({ hits, walker }: Collisions): boolean {
  const scenes = [...hits.slice(-4).map(({ before }) => before), walker.scene];
  return readCounters(walker.scene).some(({ caption, value, text }) => {
    const values = scenes.map((scene) => readCounters(scene).find((other) => other.caption === caption)?.value ?? 0);
    const falling = values.every((one, at) => one <= (values[at - 1] ?? one)) && new Set(values).size >= 3;
    return falling && value > 0 && !/-\d|time/i.test(text.text);
  });
}

export const hitEndsGame: CheckRunner<"hit-ends-game"> = async (context) => {
  const early = await unlessHittable(context);
  if (early) return early;
  const { player, swarm } = namesIn(context);
  const tries = await context.memoize(playCollisions);
  const last = tries.at(-1) as Collisions;
  const { game } = last.walker;
  const ending = endingHit(last);
  if (ending) {
    const lives = last.hits.filter(({ answer }) => answer !== "ignored").length;
    const message = `Play stopped when one of the ${swarm} hit ${player}${lives > 1 ? `, after ${lives} hits` : ""}.`;
    // If the game crashes in the same way with an idle player, the hit may not be what stopped it.
    const idle = (await findTraffic(context)).game.scene;
    const anyway = idle.program.state === "crashed" && describeEnd(idle) === describeEnd(game.scene);
    return doubtIf(anyway, pass(message, game.moment(ending.approach.scene, hitMarks(ending.approach))));
  }

  const hits = tries.flatMap(({ walker, hits }) => hits.map((hit) => ({ ...hit, game: walker.game })));
  const square = hits.filter((hit) => hit.square);
  const shown = square.find(({ answer }) => answer !== "ignored") ?? square[0] ?? hits[0];
  if (!shown) {
    if (!last.stoppedUnhit)
      return graderTrouble(
        `The grader couldn't get ${player} in front of any of the ${swarm}.`,
        game.moment(game.scene),
      );
    const message = `Play stopped while none of the ${swarm} was near ${player}, so a hit couldn't be tried.${trouble(game)}`;
    return doubtIf(game.scene.program.state !== "crashed", blocked(message, game.moment(last.stoppedUnhit)));
  }
  const evidence = {
    ...shown.game.moment(shown.approach.scene, hitMarks(shown.approach)),
    expected: "Play stops",
    seen: "Play goes on",
  };
  const paused = `play went on after ${seconds(shown.pauseMs)}`;
  const what = { ignored: "play went on", paused, "sent-back": "it was only sent back", ended: "" }[shown.answer];
  const message = `${capital(player)} was hit by ${swarm} ${times(hits.length)}, and ${what}. A hit should end the game.${trouble(shown.game)}`;
  const resumed = shown.after.at(-1) ?? shown.before;
  const worded = shown.after.some((scene) =>
    newWords(shown.before, scene).some((text) => newWords(resumed, scene).includes(text)),
  );
  return doubtIf(
    // Ask for review if few hits were direct, lives may be left, or a long pause with new words may be an end screen.
    square.length < 2 || hasLivesLeft(last) || (worded && shown.pauseMs >= END_SCREEN_MS),
    fail(message, evidence),
  );
};

/** The player counts as the square inside its drawn box. */
const reachOf = ({ player }: NearestBody, axes: Axes): number =>
  Math.min(...Object.values(axes.halfSize(player.extent)));

/** How deep the two boxes overlap. */
function depthOf(approach: NearestBody, axes: Axes): number {
  const { body } = approach;
  const spot = axes.spot(approach.player);
  return (
    reachOf(approach, axes) +
    Math.min(
      body.half.along - Math.abs(body.along - spot.along),
      body.half.across - Math.abs(body.across - spot.across),
    )
  );
}

/** An overlap that the game let pass, in any picture but the last before it stopped. */
function findMissedTouch({ walker, hits }: Collisions, slackPx: number): NearestBody | undefined {
  const counted = hits.find(({ answer }) => answer !== "ignored");
  const until = counted?.approach.scene.index ?? walker.scene.index;
  return walker.approaches.find((approach) => approach.scene.index < until && depthOf(approach, walker.axes) > slackPx);
}

export const wholeBodyHits: CheckRunner<"whole-body-hits"> = async (context, { slackPx }) => {
  const early = await unlessHittable(context);
  if (early) return early;
  const { player, swarm } = namesIn(context);
  const headOn = (await context.memoize(playCollisions)).at(-1) as Collisions;
  const ending = endingHit(headOn);
  if (!ending) return blocked("This can't be seen, because no hit ends the game.");
  const { axes } = headOn.walker;
  const { tracker } = await findTraffic(context);
  const grazePx =
    median(tracker.passes.map(({ body }) => body.half.along)) + reachOf(ending.approach, axes) - slackPx - 3;
  const offsets = [grazePx, 0, grazePx, grazePx, grazePx];
  for (const [attempt, offsetPx] of offsets.entries()) {
    const collisions = await walk(context, titled("Getting grazed", attempt), (walker) => runInto(walker, offsetPx));
    const missed = findMissedTouch(collisions, slackPx);
    if (!missed) continue;
    const message = `One of the ${swarm} overlapped ${player} by ${figure(depthOf(missed, axes))} px, and play went on. Its whole body should count as a hit.`;
    return fail(message, collisions.walker.game.moment(missed.scene, hitMarks(missed)));
  }
  const message = `In ${offsets.length} tries, head on and grazing, play stopped as soon as one of the ${swarm} touched ${player}.`;
  return pass(message, headOn.walker.game.moment(ending.approach.scene, hitMarks(ending.approach)));
};
