import type { CheckContext } from "../../probes/check-context.ts";
import type { SeenMode } from "../../probes/events/landings.ts";
import {
  depthBeyond,
  type EdgeAttempt,
  type EdgeProbe,
  type EdgeStep,
  stagedEdgeSteps,
  walkedEdgeSteps,
} from "../../probes/pilots/place/edge-step.ts";
import { surveyEdges } from "../../probes/pilots/place/edge-survey.ts";
import { runEdgeSteps } from "../../probes/pilots/place/run-edge-steps.ts";
import { canStage } from "../../probes/pilots/place/staging.ts";
import type { Players, Stepper } from "../../probes/play/turns/players.ts";
import { minBy } from "../../probes/statistics.ts";
import { type Side, side as sideSchema } from "../../rubric/checks/settings.ts";
import { type Box, middleOf } from "../../scene/index.ts";

const SIDES = sideSchema.options;
const BEYOND_VIEW = 120;

/** How far from the middle a game draws its line on one side, give or take `slack`. */
interface Line {
  side: Side;
  reach: number;
  slack: number;
}

function* findLines(
  { field, piece }: EdgeProbe,
  staged: boolean,
): Generator<EdgeAttempt, Line[], EdgeStep | undefined> {
  const lines: Line[] = [];
  for (const side of SIDES) {
    const half = -depthBeyond(field, side, middleOf(field));
    const crossing = yield { side, depth: BEYOND_VIEW, along: 0 };
    if (!crossing || crossing.reaction === "none") continue;
    if (!staged) {
      lines.push({
        side,
        reach: half + depthBeyond(field, side, crossing.goal) - piece.reach / 2,
        slack: piece.reach / 2,
      });
      continue;
    }
    let [inside, outside] = [-half * 0.8, BEYOND_VIEW];
    while (outside - inside > 1) {
      const depth = (inside + outside) / 2;
      if ((yield { side, depth, along: 0 })?.reaction === "none") inside = depth;
      else outside = depth;
    }
    lines.push({ side, reach: half + inside, slack: 1 });
  }
  return lines;
}

export interface SeenEdges {
  field: { width: number; height: number };
  sides: Map<Stepper, [Side, { mode: SeenMode; margin: number }][]>;
}

/** Where a game played in turns has its edges, and what each moving actor does at them. */
export async function inspectEdges(context: CheckContext, players: Players): Promise<SeenEdges> {
  const { view } = players.presses.session.opening.window;
  const staged = await canStage(context);
  const run = async <T>(probe: EdgeProbe, title: string, plan: Generator<EdgeAttempt, T, EdgeStep | undefined>) => {
    const cross = staged ? stagedEdgeSteps(probe) : await walkedEdgeSteps(context, probe);
    return cross && runEdgeSteps(context, `${title} ${probe.piece.title}`, probe, cross, plan);
  };
  const lines = new Map<Stepper, Line[]>();
  for (const piece of [...players.pieces.values()].filter(({ reach }) => reach > 0)) {
    const probe = { players, piece, field: view };
    const found = await run(probe, "Finding the edges for", findLines(probe, staged));
    if (found) lines.set(piece, found);
  }

  const span = (axis: Side[], windowPx: number): number => {
    const reaches = [...lines.values()].flat().flatMap(({ side, reach }) => (axis.includes(side) ? [reach] : []));
    // Where two sides differ, the line nearest the window's edge stands, and the other side gets a margin.
    const reach = minBy(reaches, (each) => Math.abs(each - windowPx / 2));
    return reach === undefined ? Math.round(windowPx) : Math.round(reach / 5) * 10;
  };
  const [width, height] = [
    span(["left", "right"], view.right - view.left),
    span(["bottom", "top"], view.top - view.bottom),
  ];
  const { x, y } = middleOf(view);
  const field: Box = { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };

  const sides: SeenEdges["sides"] = new Map();
  for (const [piece, found] of lines) {
    const probe = { players, piece, field };
    const seen: [Side, { mode: SeenMode; margin: number }][] = [];
    for (const side of SIDES) {
      const line = found.find((each) => each.side === side);
      const off = line ? Math.abs(line.reach + depthBeyond(field, side, { x, y })) + line.slack : 0;
      const margin = off < 3 ? 0 : Math.ceil(off);
      const findings = await run(probe, `The ${side} edge for`, surveyEdges(probe, [side], margin, false));
      const mode = findings?.find(({ kind }) => kind === "mode")?.mode;
      if (mode) seen.push([side, { mode, margin }]);
    }
    sides.set(piece, seen);
  }
  return { field: { width, height }, sides };
}
