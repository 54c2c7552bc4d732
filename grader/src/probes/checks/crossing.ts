import type { Mark } from "../../report/report.ts";
import { figure, place } from "../../scene/index.ts";
import { blocked, type CheckResult, fail, pass } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import type { Crossing } from "../pilots/dodge/crossing.ts";
import { arrived, type Journey, makeJourney, SHORT_JOURNEY } from "../pilots/dodge/journey.ts";
import { unlessWalking } from "./earlier-faults.ts";
import { capital, doubtIf, namesIn, trouble } from "./wording.ts";

/**
 * In shares of the window: within `AT_START` the player is back at the start, and beyond `ELSEWHERE` it clearly isn't.
 */
const [AT_START, ELSEWHERE] = [0.1, 0.25];

export const findJourney = (context: CheckContext): Promise<Journey> => context.memoize(makeJourney, SHORT_JOURNEY);

/** Whether the grader itself may be why the far side wasn't reached. A crash with nothing near is the game's own. */
function wasUnlucky({ walker, crossings }: Journey): boolean {
  return walker.scene.program.state !== "crashed" || crossings[0]?.outcome === "hit";
}

/** A `blocked` result where play never went on beyond the far side. */
export async function unlessCrossed(context: CheckContext): Promise<CheckResult | undefined> {
  const early = await unlessWalking(context);
  if (early) return early;
  const journey = await findJourney(context);
  const { game } = journey.walker;
  const first = journey.crossings[0] as Crossing;
  const { player } = namesIn(context);
  const evidence = game.moment(first.endScene);
  if (!arrived(first)) {
    const message = `This can't be seen, because ${player} never got to the far side, in any of several tries.${trouble(game)}`;
    return doubtIf(wasUnlucky(journey), blocked(message, evidence));
  }
  if (first.outcome !== "ended") return undefined;
  const message = `This can't be seen, because the game stops when ${player} gets to the far side.${trouble(game)}`;
  return doubtIf(!journey.confirmed, blocked(message, evidence));
}

export const crossingSendsBack: CheckRunner<"crossing-sends-back"> = async (context) => {
  const early = await unlessWalking(context);
  if (early) return early;
  const journey = await findJourney(context);
  const { game, axes } = journey.walker;
  const { player } = namesIn(context);
  const { outcome, start, peak, end, endScene } = journey.crossings[0] as Crossing;
  const home = axes.point(start);
  const marks: Mark[] = [
    { form: "point", role: "expected", label: "The start", at: home },
    { form: "point", role: "seen", label: capital(player), at: axes.point(end) },
  ];
  const evidence = game.moment(endScene, marks);
  const reached = `${capital(player)} got to ${place(axes.point(peak))}`;
  const should = `At the far side it should go back to the start, ${place(home)}.`;
  if (outcome === "returned") {
    const seen = `${reached} and went back to ${place(axes.point(end))}.`;
    const off = end.along - start.along;
    if (off <= AT_START * axes.depth) return pass(seen, evidence);
    return doubtIf(
      off < ELSEWHERE * axes.depth,
      fail(`${seen} That is ${figure(off)} px on the way. ${should}`, evidence),
    );
  }
  if (outcome === "hit" || outcome === "cut-short") {
    return doubtIf(
      wasUnlucky(journey),
      blocked(`${reached} and no further, in the best of several tries.${trouble(game)}`, evidence),
    );
  }
  const seen = {
    stayed: "and stayed there",
    "walked-off": "and kept walking, out of the window",
    ended: "and the game stopped",
  };
  return doubtIf(!journey.confirmed, fail(`${reached} ${seen[outcome]}.${trouble(game)} ${should}`, evidence));
};
