import type { Evidence } from "../../report/report.ts";
import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import type { Side } from "../../rubric/checks/settings.ts";
import { type Box, describeEnd, figure, heightOf, middleOf, place, type Scene, type Text } from "../../scene/index.ts";
import type { CheckResult } from "../../scoring/index.ts";
import { blocked } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import { isReset, type Visit } from "../events/edges.ts";
import { endsByCrash } from "../events/game-end.ts";
import { isAlwaysLost } from "../pilots/always-lost.ts";
import { canHeadFor, findVisits, isNeverBeaten, staysLevelWith, usualVisit } from "../pilots/sides.ts";
import { hasControls } from "../play/pieces.ts";
import type { Part } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { surveyPlay } from "../play/survey.ts";
import { findStrokes, possibleFields } from "../sight/field.ts";
import { isSameKind } from "../sight/kinds.ts";
import {
  along,
  arenasOf,
  depthOf,
  longerSideOf,
  minus,
  OUTWARD,
  opposingSide,
  SIDES,
  shownActors,
  walledIn,
  widthAlong,
} from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import { watchComputerPlayer } from "./computer-edges.ts";
import type { EdgeReading } from "./edge-verdict.ts";
import { judgeEdges, MODE_WORDS, notReached, wantedAt } from "./edge-verdict.ts";
import { placeAtEdges } from "./placed-edges.ts";
import { doubtInOneMode, withParts } from "./with-pieces.ts";
import { lower } from "./wording.ts";

/** More drawn shapes than this are a grid, whose lines are no walls. */
const MAX_WALLS = 12;
const CAPTION_BAND_SHARE = 0.2;

function showVisit({ game, spot: { actor, scene } }: Visit): Evidence {
  return game.moment(scene, [{ role: "seen", label: place(actor), form: "point", at: { x: actor.x, y: actor.y } }]);
}

/**
 * How far from the edge the game reacted, in whichever field fits best: above 0 is too early, below 0 too late. The
 * margin, one step and usually the actor's own size are tolerated.
 */
function missOf({ spot: { actor }, side, stepPx, mode }: Visit, fields: Box[], margin: number): number {
  const size = widthAlong(actor.extent, OUTWARD[side]);
  const misses = fields.map((field) => {
    const depth = depthOf(actor, side, field);
    const slack = depth < 0 && mode === "stop" ? Math.max(margin, stepPx) + 1 : margin + stepPx + size;
    return Math.sign(depth) * Math.max(0, Math.abs(depth) - slack);
  });
  return mode === "leave" ? 0 : (misses.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0);
}

/** Whether a look-alike of the actor is on the screen, which the grader may have followed by mistake. */
function hasTwin({ spot: { actor, scene }, before }: Visit): boolean {
  const size = longerSideOf(actor.extent);
  return [before, scene]
    .flatMap(shownActors)
    .some((other) => other.id !== actor.id && isSameKind(other, actor) && longerSideOf(other.extent) === size);
}

/** The window, cut off at the outermost bar along one side, where bars that stand still make a fence on all four. */
function fencedIn({ pieces, ready }: Survey, side: Side): Box[] {
  const still = pieces.filter(({ role }) => role === "still").map(({ actor }) => actor);
  const bars = findStrokes({ ...ready, actors: still, shapes: [] });
  const parallel = bars.filter((bar) => widthAlong(bar, OUTWARD[side]) < widthAlong(bar, OUTWARD[side] + 90));
  const outermost = minBy(parallel, (bar) => depthOf(middleOf(bar), side, ready.window.view));
  const isFence = parallel.length >= 2 && bars.length - parallel.length >= 2;
  return outermost && isFence ? [{ ...ready.window.view, [side]: outermost[opposingSide(side)] }] : [];
}

/** The window without a band for the score at its top or bottom, which a game need not rule off. */
function withoutCaptions({ texts, window: { view } }: Scene, side: Side): Box[] {
  if (side === "left" || side === "right") return [];
  return texts
    .map(({ box }) => box[opposingSide(side)])
    .filter((face) => Math.abs(face - view[side]) <= heightOf(view) * CAPTION_BAND_SHARE)
    .map((face) => ({ ...view, [side]: face }));
}

type Rule = CheckSettings<"edges">;

/** Judges one side by `usual`, the most typical of the actor's visits to it. */
function readVisits(
  visits: Visit[],
  usual: Visit,
  part: Part,
  rule: Rule,
  survey: Survey,
  fields: [Box, ...Box[]],
): EdgeReading {
  const [{ side }, { ready }] = [usual, survey];
  const wanted = wantedAt(rule, side) ?? "leave";
  const visit = wanted === "reset" && isReset(usual, part.start) ? { ...usual, mode: wanted } : usual;
  const walls = ready.shapes.length <= MAX_WALLS ? walledIn(ready, side) : [];
  const edges = [...fields, ...walls, ...fencedIn(survey, side), ...withoutCaptions(ready, side)];
  const measuredMiss = missOf(visit, edges, rule.margin);
  // Nobody sees how far out a thing that nobody steers has flown before it is put back.
  const miss = part.role === "free" && visit.mode === "respawn" ? Math.max(0, measuredMiss) : measuredMiss;
  const crash = visit.mode === "end" && endsByCrash(visit) ? ` ${describeEnd(visit.after)}` : "";
  const depth = figure(Math.abs(depthOf(visit.spot.actor, side, fields[0])));
  const isRightMode = visit.mode === wanted;
  let fault: string | undefined;
  if (!isRightMode) fault = `${MODE_WORDS[visit.mode].does}. It should ${MODE_WORDS[wanted].should}.${crash}`;
  else if (crash) fault = `ends the game only by an error.${crash}`;
  else if (miss !== 0)
    fault = `${MODE_WORDS[wanted].does}, but ${depth} px ${miss > 0 ? "before" : "beyond"} the edge.`;
  const isBeyond = ({ box }: Text): boolean => along(minus(middleOf(box), visit.spot.actor), OUTWARD[side]) > 0;
  const doubts = [
    // A drawn wall or a bar for the score may be the edge.
    isRightMode && miss > 0 && (ready.shapes.length > 0 || ready.texts.some(isBeyond)),
    visit.isStaged === true,
    // A new game may begin at a random place.
    wanted === "end" && visit.mode === "respawn",
    part.role === "free" && !part.swarm && hasTwin(visit),
    // The last point of a match may end otherwise than the rest.
    !isRightMode && visits.some(({ mode }) => mode === wanted),
  ];
  const seen = fault ?? `${MODE_WORDS[wanted].does}.`;
  return {
    side,
    kind: fault ? "fault" : "right",
    key: seen,
    say: (where) => `At ${where}, ${lower(part.title)} ${seen}`,
    isAttempt: isRightMode,
    isDoubtful: doubts.includes(true),
    evidence: showVisit(visit),
  };
}

/** Brings the actor to each side by real play. */
async function visitEdges(context: CheckContext, part: Part, rule: Rule, survey: Survey): Promise<CheckResult> {
  const { game, ready } = survey;
  const { controlled, moving } = context.rubric.actors[rule.actor] ?? {};
  const sides = SIDES.filter((each) => wantedAt(rule, each));
  const isComputers = !hasControls(part) && controlled && !moving;
  if (isComputers && sides.every((side) => wantedAt(rule, side) === "stop"))
    return watchComputerPlayer(context, part, survey, sides, rule.margin);
  if (!hasControls(part) && !part.motion)
    return blocked(`${part.title} doesn't move, so it reaches no edge.`, game.moment(ready));
  if (isComputers)
    return blocked(`${part.title} answers no key, so it can't be brought to an edge.`, game.moment(ready));
  const fields = possibleFields(context.rubric, ready);
  fields.push(...arenasOf(ready).slice(1));
  const readings: EdgeReading[] = [];
  for (const side of sides) {
    const visits = await findVisits(context, part, side);
    const usual = usualVisit(visits);
    // Skip a side where the computer never misses, since no player can see it reached. The opposite side stands for it.
    const hasCounterpart = rule.sides[side] === rule.sides[opposingSide(side)];
    if (hasCounterpart && !hasControls(part) && (await isNeverBeaten(context, part, side))) continue;
    const hasNoWay =
      game.scene.program.state === "crashed" ||
      (hasControls(part)
        ? !canHeadFor(part, side)
        : !usual && ((await staysLevelWith(context, part, side)) || (await isAlwaysLost(context, part))));
    readings.push(
      usual
        ? readVisits(visits, usual, part, rule, survey, fields)
        : notReached(part.title, side, hasNoWay ? "unreachable" : "unseen", game.moment(ready)),
    );
  }
  const mayDifferByMode = sides.some((side) => ["end", "wrap"].includes(wantedAt(rule, side) ?? ""));
  return mayDifferByMode ? doubtInOneMode(judgeEdges(readings), survey) : judgeEdges(readings);
}

/** Where each key is one turn, the same step over an edge can be tried again and again, which shows more than a visit. */
export const checkEdges: CheckRunner<"edges"> = async (context, rule) =>
  (await surveyPlay(context)).presses
    ? placeAtEdges(context, rule)
    : withParts(context, [rule.actor], ([part], survey) => visitEdges(context, part, rule, survey));
