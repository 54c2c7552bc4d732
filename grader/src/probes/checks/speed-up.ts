import { figure, type Scene } from "../../scene/index.ts";
import { blocked, type CheckResult, fail, pass, unsure } from "../../scoring/index.ts";
import type { CheckRunner } from "../check-context.ts";
import { hasSettled, type Journey, type Leg, LONG_JOURNEY, makeJourney } from "../pilots/dodge/journey.ts";
import { findTraffic, type Traffic } from "../play/traffic.ts";
import {
  countGainers,
  type Gain,
  gainBetween,
  meanSpeed,
  measurePaces,
  type Pace,
  SAME_SPEED,
} from "../sight/speed.ts";
import { findJourney, unlessCrossed } from "./crossing.ts";
import { unlessDriving } from "./earlier-faults.ts";
import { capital, doubtIf, namesIn } from "./wording.ts";

/** In standard errors: a gain of `SURE` is almost never chance, and one of `LIKELY` is probably real. */
const [SURE, LIKELY] = [5, 3];
/** A measurement that leaves room for a gain of this share is too rough to fail anyone. */
const UNMISSABLE_GAIN = 0.12;

/** Where all members had the same speed at first, one that is faster by this factor has sped up. */
const OUTRUNS = 1.05;

/** Runtime drivers round shorter pauses up, which hides a speed-up that is made by shortening such a pause. */
const SHORTEST_PAUSE_MS = 1.001;

interface Level {
  scene: Scene;
  all: Pace[];
  /** The speeds of the members that appeared in this level. */
  fresh: Pace[];
  /** Speeds measured from the crossing on, to include members that leave before speeds have settled. */
  early: Pace[];
}

function measureLevel({ walker }: Journey, { from, steady }: Leg, first: boolean): Level | undefined {
  const scene = steady.at(-1);
  if (!scene) return undefined;
  const halfwayMs = (from.timeMs + scene.timeMs) / 2;
  const settled = steady.find((one) => hasSettled(from, one) || one.timeMs >= halfwayMs) ?? scene;
  const all = measurePaces(walker.tracker.passes, first ? from : settled, scene);
  const early = measurePaces(walker.tracker.passes, from, scene);
  return { scene, all, early, fresh: all.filter(({ pass }) => pass.began.index >= from.index) };
}

const isSure = (gain: Gain | undefined): boolean =>
  !!gain && gain.share > SAME_SPEED && gain.share >= SURE * gain.error;

/** How much the swarm gained in each second while nobody crossed. */
function idleGainPerSecond({ tracker, ready, game }: Traffic): number {
  const last = tracker.lastMotion ?? game.scene;
  const middle = game.scenes[(ready.index + last.index) >> 1] as Scene;
  const gain = gainBetween(measurePaces(tracker.passes, ready, middle), measurePaces(tracker.passes, middle, last));
  return gain && isSure(gain) ? gain.share / ((last.timeMs - ready.timeMs) / 2000) : 0;
}

function judge(journey: Journey, traffic: Traffic, swarm: string): CheckResult {
  const { game } = journey.walker;
  const [first, ...later] = journey.legs.flatMap((leg, at) => measureLevel(journey, leg, at === 0) ?? []);
  // A player that walks by itself crosses even with no key pressed, so the idle playthrough is no baseline for it.
  const uncrossed = journey.walker.gait.by !== "itself";
  const idle = uncrossed ? measurePaces(traffic.tracker.passes, traffic.ready, traffic.game.scene) : [];
  const drift = uncrossed ? idleGainPerSecond(traffic) : 0;
  const base = [...(first?.all ?? []), ...(drift > 0 && first?.all.length ? [] : idle)];
  const levels = later.filter(({ all }) => all.length > 0);
  const [next] = levels;
  if (!first || !next || base.length === 0)
    return doubtIf(
      traffic.later.length > 0,
      blocked(`No ${swarm} were left to be timed after a crossing.`, game.moment(game.scene)),
    );

  const speed = (paces: Pace[]) => `${figure(meanSpeed(paces))} px a second`;
  const sample = ({ fresh, all }: Level) => (fresh.length > 0 ? fresh : all);
  const speeds = levels.map((level) => figure(meanSpeed(sample(level)))).join(", then ");
  const story = `${capital(swarm)} drove ${speed(base)} at first, and after ${levels.length > 1 ? "each" : "a"} crossing ${speeds}.`;
  const evidence = { ...game.moment(next.scene), expected: `more than ${speed(base)}`, seen: speed(sample(next)) };
  const gains = levels.map((level) => gainBetween(base, sample(level)) as Gain);
  const firstGain = gains[0] as Gain;
  const overall = gainBetween(base, levels.slice(levels.length >> 1).flatMap(sample)) as Gain;
  const gainedInTheEnd = isSure(overall) || isSure(gains.at(-1));
  const gainers = levels.map((level, at) => countGainers((levels[at - 1] ?? first).all, level.early));
  const allGained = gainers.some(({ both }) => both > 0) && gainers.every(({ both, faster }) => faster === both);

  // Where speeds vary, one level's sample may be too small to show a gain that the later ones make plain.
  if (isSure(firstGain) || (gainedInTheEnd && firstGain.error > SAME_SPEED)) {
    const byTimeAlone = (drift * (next.scene.timeMs - first.scene.timeMs)) / 1000;
    if (drift === 0 || firstGain.share >= byTimeAlone * 2) return pass(story, evidence);
    return unsure(fail(`${story} But they gain about as much when nobody crosses.`, evidence));
  }
  if (gainedInTheEnd) return unsure(pass(`${story} The first crossing made no difference.`, evidence));
  if (allGained && levels.every(({ fresh }) => fresh.length === 0)) return pass(story, evidence);
  const top = Math.max(...base.map(({ pxPerSecond }) => pxPerSecond));
  const allAlike = top < meanSpeed(base) * (1 + SAME_SPEED);
  const outrun = allAlike && levels.some(({ all }) => all.some(({ pxPerSecond }) => pxPerSecond > top * OUTRUNS));
  if (outrun || gainers.some(({ faster }) => faster > 0)) {
    const which = allGained ? "those already on their way got faster, and not new ones" : "some of them got faster";
    return unsure(fail(`${story} Only ${which}.`, evidence));
  }
  if (overall.share > Math.max(SAME_SPEED, LIKELY * overall.error))
    return unsure(pass(`${story} Their speeds vary a lot.`, evidence));
  const flatOut = (traffic.tempo?.turnMs ?? 0) <= SHORTEST_PAUSE_MS;
  return doubtIf(
    flatOut || overall.share + LIKELY * overall.error > UNMISSABLE_GAIN,
    fail(`${story} They should get faster.`, evidence),
  );
}

export const swarmSpeedsUp: CheckRunner<"swarm-speeds-up"> = async (context) => {
  const early = (await unlessDriving(context)) ?? (await unlessCrossed(context));
  if (early) return early;
  const { swarm } = namesIn(context);
  const traffic = await findTraffic(context);
  const short = await findJourney(context);
  const result = judge(short, traffic, swarm);
  if ((result.credit === 1 && !result.review) || short.crossings[0]?.outcome !== "returned") return result;
  const long = await context.memoize(makeJourney, LONG_JOURNEY);
  return long.legs.length >= short.legs.length ? judge(long, traffic, swarm) : result;
};
