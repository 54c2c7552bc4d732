import type { Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { minBy } from "../../statistics.ts";
import { titled } from "../../titled.ts";
import { type Crossing, cross } from "./crossing.ts";
import { clearTheWay } from "./route.ts";
import { type Walker, walk } from "./walker.ts";

/** The time between two crossings. */
export interface Leg {
  /** The scene in which the previous crossing ended, or the start of play. */
  from: Scene;
  /** Scenes of ordinary play. */
  steady: Scene[];
}

/** One playthrough of crossings in a row. */
export interface Journey {
  walker: Walker;
  staged: boolean;
  crossings: Crossing[];
  /** One before the first crossing, and one after each that reached the far side. */
  legs: Leg[];
  /** Its first crossing went wrong at the far side, and did so again in another playthrough. */
  confirmed?: boolean;
}

export interface JourneyPlan {
  title: string;
  crossings: number;
  /** How many new bodies to watch after the last crossing, or after every one with `linger`. */
  newcomers: number;
  linger: boolean;
}

export const SHORT_JOURNEY: JourneyPlan = {
  title: "Crossing to the far side",
  crossings: 2,
  newcomers: 3,
  linger: false,
};
export const SECOND_JOURNEY: JourneyPlan = { ...SHORT_JOURNEY, title: "Crossing once more" };
export const LONG_JOURNEY: JourneyPlan = {
  title: "Crossing again and again",
  crossings: 4,
  newcomers: 16,
  linger: true,
};

const ATTEMPTS = 7;
const UNSTAGED_ATTEMPTS = 3;
const [SETTLE_MS, SETTLE_FRAMES] = [2500, 300];
const SETTLED_LOOKS = 12;
const LATE_START_MS = 20_000;
const THREAT_PX = 25;
const LONGEST_WATCH_MS = 25_000;

/** Whether enough time has passed for a crossing's effects, such as a banner or a burst of speed, to be over. */
export function hasSettled(from: Scene, { timeMs, frame }: Scene): boolean {
  return timeMs - from.timeMs >= SETTLE_MS || frame - from.frame >= SETTLE_FRAMES;
}

const playsOn = ({ outcome, final }: Crossing): boolean => outcome === "returned" && !final;

export const arrived = ({ outcome }: Crossing): boolean => outcome !== "hit" && outcome !== "cut-short";

/** Stands and watches ordinary play, until enough new bodies have appeared or something happens to the player. */
async function watch(walker: Walker, from: Scene, newcomers: number, staged: boolean): Promise<Scene[]> {
  const seen: Scene[] = [];
  const { along } = walker.spot;
  let settled = 0;
  let threatened = false;
  await walker.stand(LONGEST_WATCH_MS, () => {
    const { scene, spot, axes } = walker;
    threatened = (walker.findApproach(1)?.gap ?? THREAT_PX) < THREAT_PX;
    if (walker.halted || threatened || Math.abs(spot.along - along) > axes.depth / 2) return true;
    if (staged) clearTheWay(walker);
    seen.push(scene);
    if (hasSettled(from, scene)) settled++;
    const fresh = walker.tracker.passes.filter(({ began, strides }) => began.index > from.index && strides.length >= 4);
    return settled >= SETTLED_LOOKS && (fresh.length >= newcomers || !walker.tempo);
  });
  if (threatened && settled === 0) return [];
  return seen.length > 0 ? seen.slice(-Math.max(settled, SETTLED_LOOKS)) : [walker.scene];
}

async function travel(walker: Walker, plan: JourneyPlan, staged: boolean, delayMs: number): Promise<Journey> {
  const journey: Journey = { walker, staged, crossings: [], legs: [{ from: walker.scene, steady: [] }] };
  await walker.stand(delayMs);
  for (let leg = journey.legs[0] as Leg; ; ) {
    const last = journey.crossings.at(-1);
    const done = journey.crossings.length >= plan.crossings || (last !== undefined && !playsOn(last));
    if (done || plan.linger) leg.steady.push(...(await watch(walker, leg.from, plan.newcomers, staged)));
    if (done) return journey;
    const crossing = await cross(walker, staged);
    journey.crossings.push(crossing);
    // A hit may show in the texts a little before it shows in the player's place.
    leg.steady.push(...(arrived(crossing) ? crossing.midway : crossing.midway.slice(0, -4)));
    // A game that stops after its last level has no further level to watch.
    if (!arrived(crossing) || (last && !playsOn(crossing))) return journey;
    leg = { from: crossing.endScene, steady: [] };
    journey.legs.push(leg);
  }
}

const returns = ({ crossings }: Journey): number => crossings.filter(({ outcome }) => outcome === "returned").length;

/** Whether two journeys were stopped by the same thing at the same place, which bad luck wouldn't do. */
function endAlike(a: Journey, b: Journey): boolean {
  const [one, other] = [a.crossings.at(-1), b.crossings.at(-1)];
  if (!one || !other || !arrived(one) || one.outcome !== other.outcome || returns(a) !== returns(b)) return false;
  return Math.abs(one.peak.along - other.peak.along) <= a.walker.stepPx * 2;
}

/** A player who walks off with no swarm about may only have set out before the game was ready. */
function mayHaveBeenEarly({ crossings: [first], walker }: Journey): boolean {
  return (
    first?.outcome === "walked-off" &&
    walker.tracker.passes.filter(({ began }) => began.index < first.peakScene.index).length < 3
  );
}

/** The best of several tries at the plan. The course's `gait` must be known. */
export async function makeJourney(context: CheckContext, plan: JourneyPlan): Promise<Journey> {
  const tries: Journey[] = [];
  // Dodge the traffic at first, and move it aside in later tries. Stop at a success, or when two tries fail alike and
  // no earlier one got further.
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const staged = attempt >= (plan.linger ? 1 : UNSTAGED_ATTEMPTS);
    const delayMs = tries.some(mayHaveBeenEarly) ? LATE_START_MS : 0;
    const journey = await walk(context, titled(plan.title, attempt), (walker) => travel(walker, plan, staged, delayMs));
    if (returns(journey) >= plan.crossings || (returns(journey) > 1 && journey.crossings.at(-1)?.final)) return journey;
    const twin = tries.find((earlier) => endAlike(earlier, journey));
    if (twin && tries.every((earlier) => returns(earlier) <= returns(twin)))
      return { ...twin, confirmed: !twin.staged };
    tries.push(journey);
  }
  return minBy(tries, (journey) => -(returns(journey) * 10 + journey.legs.length)) as Journey;
}
