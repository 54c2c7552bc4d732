import type { Evidence, Mark } from "../../report/report.ts";
import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { side as sideSchema } from "../../rubric/checks/settings.ts";
import { type Box, describeEnd, place } from "../../scene/index.ts";
import { blocked, type CheckResult, graderTrouble } from "../../scoring/index.ts";
import type { CheckContext, CheckRunner } from "../check-context.ts";
import type { SeenMode } from "../events/landings.ts";
import {
  type EdgeProbe,
  othersOf,
  stagedEdgeSteps,
  type TakeEdgeStep,
  walkedEdgeSteps,
} from "../pilots/place/edge-step.ts";
import { type EdgeFinding, surveyEdges } from "../pilots/place/edge-survey.ts";
import { runEdgeSteps } from "../pilots/place/run-edge-steps.ts";
import { canStage } from "../pilots/place/staging.ts";
import { hasJumped } from "../play/turns/players.ts";
import { possibleFields } from "../sight/field.ts";
import type { EdgeReading } from "./edge-verdict.ts";
import { judgeEdges, MODE_WORDS, notReached, wantedAt } from "./edge-verdict.ts";
import { withTurns } from "./with-turns.ts";
import { lower } from "./wording.ts";

type Rule = CheckSettings<"edges">;

/** More exact than `MODE_WORDS`, since repeated tries can tell a random landing place from a fixed one. */
export const LANDING_WORDS: Record<SeenMode, { does: string; should: string }> = {
  ...MODE_WORDS,
  respawn: { does: "comes back at a random place inside", should: "come back at a random place inside" },
  reset: { does: "always comes back at the same place", should: "always come back at the same place" },
  "same-line": { does: "comes back with only one of x and y drawn at random", should: "" },
  stop: { does: "is held at the edge", should: "stop at the edge" },
  leave: { does: "walks out and stays out", should: "walk out freely" },
};

function describeFault(probe: EdgeProbe, rule: Rule, finding: EdgeFinding, where: string): string {
  const title = lower(probe.piece.title);
  const { kind, mode = "leave", crossing, side } = finding;
  const should = LANDING_WORDS[wantedAt(rule, side) ?? "leave"].should;
  const goal = crossing ? place(crossing.goal) : "";
  const end = crossing && describeEnd(crossing.turn.scene);
  const thrown = crossing && !end && othersOf(probe).find((each) => hasJumped(each, crossing.turn));
  if (kind === "mode" && mode === "end" && thrown)
    return `When ${title} leaves by ${where}, ${thrown.title} jumps to a new place. Only ${title} should ${should}.`;
  return {
    mode: `At ${where}, ${title} ${LANDING_WORDS[mode].does}. ${probe.piece.title} should ${should}.${end ? ` ${end}` : ""}`,
    late: `At ${goal}, ${title} is outside the canvas, but nothing happens until farther out (${where}).`,
    early: `At ${goal}, ${title} is still inside the canvas, but is treated as having left it (${where}).`,
    backwards: `When ${title} backs out over ${where}, nothing happens. ${probe.piece.title} should ${should}.`,
    outside: `After crossing ${where}, ${title} came back at ${crossing ? place(crossing.landing) : ""}, which is outside the canvas.`,
    unseen: "",
  }[kind];
}

function show({ crossing }: EdgeFinding, field: Box): Evidence | undefined {
  if (!crossing) return undefined;
  const [from, to] = [crossing.goal, crossing.landing].map(({ x, y }) => ({ x, y }));
  const marks: Mark[] = [{ role: "expected", label: "The canvas", form: "box", box: field }];
  if (from && to && crossing.reaction === "moved")
    marks.push({ role: "seen", label: place(to), form: "arrow", from, to });
  else if (to) marks.push({ role: "seen", label: place(to), form: "point", at: to });
  return crossing.turn.evidence(marks);
}

function readFinding(probe: EdgeProbe, rule: Rule, finding: EdgeFinding): EdgeReading {
  const title = lower(probe.piece.title);
  const { side, kind, mode = "leave", slight } = finding;
  if (kind === "unseen") return notReached(probe.piece.title, side, kind);
  const wanted = wantedAt(rule, side);
  const isRight = kind === "mode" && mode === wanted;
  return {
    side,
    kind: isRight ? "right" : "fault",
    key: [kind, mode, rule.sides[side]].join(),
    say: (where) =>
      isRight ? `At ${where}, ${title} ${LANDING_WORDS[mode].does}.` : describeFault(probe, rule, finding, where),
    isAttempt: kind !== "mode" || (mode !== "leave" && (mode === "end" || wanted !== "end")),
    isDoubtful: slight || mode === "same-line",
    evidence: show(finding, probe.field),
  };
}

async function tryField(
  context: CheckContext,
  probe: EdgeProbe,
  rule: Rule,
  cross: TakeEdgeStep,
  staged: boolean,
): Promise<CheckResult> {
  const sides = sideSchema.options.filter((side) => wantedAt(rule, side));
  const title = `${staged ? "Placing" : "Walking"} ${probe.piece.title} at the edges`;
  const findings = await runEdgeSteps(context, title, probe, cross, surveyEdges(probe, sides, rule.margin, staged));
  return judgeEdges(findings.map((finding) => readFinding(probe, rule, finding)));
}

/** Places the actor a step from each edge, or walks it there in a game that ignores where its actors are put. */
export const placeAtEdges: CheckRunner<"edges"> = (context, rule) =>
  withTurns(context, [rule.actor], async (players, [piece]) => {
    const { game, opening } = players.presses.session;
    const end = players.presses.tidy ? undefined : describeEnd(game.scene);
    if (end) return blocked(`No edge could be reached. ${end}`, game.moment(game.scene));
    /** The first field's result, unless another field that the game may fairly use explains it better. */
    const tryFields = async (staged: boolean): Promise<CheckResult | undefined> => {
      let best: CheckResult | undefined;
      for (const field of possibleFields(context.rubric, opening)) {
        const probe = { players, piece, field };
        const cross = staged ? stagedEdgeSteps(probe) : await walkedEdgeSteps(context, probe);
        if (!cross) return undefined;
        const result = await tryField(context, probe, rule, cross, staged);
        if (!best || (result.credit === 1 && !result.review) || (result.credit > 0 && result.review && !best.review))
          best = result;
        if (best.credit === 0 || (best.credit === 1 && !best.review)) break;
      }
      return best;
    };
    const staged = (await canStage(context)) ? await tryFields(true) : undefined;
    if (staged && staged.credit > 0) return staged;
    // The game may test its own copy of the place, which staging doesn't reach.
    const unreachable = graderTrouble(`${piece.title} could not be brought to an edge.`, game.moment(game.scene));
    const walked = await tryFields(false);
    const confirms = walked?.credit === 0 && !walked.blocked;
    return (confirms ? staged : undefined) ?? walked ?? staged ?? unreachable;
  });
