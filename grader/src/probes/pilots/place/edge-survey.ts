import type { Side } from "../../../rubric/checks/settings.ts";
import { contains, distance, grow } from "../../../scene/index.ts";
import type { SeenMode } from "../../events/landings.ts";
import { BODY_PX, classifyLandings } from "../../events/landings.ts";
import { ROUNDING_PX } from "../../play/turns/move.ts";
import { OUTWARD } from "../../sight/space.ts";
import { depthBeyond, type EdgeAttempt, type EdgeProbe, type EdgeStep } from "./edge-step.ts";

export interface EdgeFinding {
  side: Side;
  /**
   * `mode`: what happens to the actor at the edge. `late`: that happens only farther out. `early`: it also happens
   * inside the field. `backwards`: it doesn't happen when the actor backs out. `outside`: the actor lands outside the
   * field. `unseen`: the edge could not be reached.
   */
  kind: "mode" | "late" | "early" | "backwards" | "outside" | "unseen";
  mode?: SeenMode;
  /** The game draws its line within a body's width of the edge, which a person may well accept. */
  slight?: boolean;
  crossing?: EdgeStep;
}

type Plan<T> = Generator<EdgeAttempt, T, EdgeStep | undefined>;

const JUST_PX = 2;
const FAR_PX = 300;
/** Random landings all lie on one line, or at one place, this many times running less than once in a million. */
const MAX_LANDINGS = 9;
const ALONG = 0.15;

function classify({ piece, field }: EdgeProbe, side: Side, crossings: EdgeStep[]): SeenMode {
  return classifyLandings(crossings, side, field, { reachPx: piece.reach, stepsOn: !piece.controlled });
}

/** Steps ever farther over a side until the game reacts, then repeats that step to classify where the actor lands. */
function* surveySide(probe: EdgeProbe, side: Side, margin: number): Plan<EdgeFinding[]> {
  const findings: EdgeFinding[] = [];
  let depth = margin + JUST_PX;
  const first = yield { side, depth, along: ALONG };
  let crossing = first;
  for (const deeper of [margin + BODY_PX, FAR_PX]) {
    if (crossing?.reaction !== "none") break;
    depth = deeper;
    crossing = yield { side, depth, along: ALONG };
  }
  if (!crossing) return [{ side, kind: "unseen" }];
  if (crossing.reaction === "none") return [{ side, kind: "mode", mode: "leave", crossing }];
  if (crossing !== first) findings.push({ side, kind: "late", slight: depth < FAR_PX, crossing: first });
  if (crossing.reaction === "ended") return [...findings, { side, kind: "mode", mode: "end", crossing }];

  const crossings = [crossing];
  for (let tries = 1; tries < MAX_LANDINGS && classify(probe, side, crossings) !== "respawn"; tries++) {
    const again = yield { side, depth, along: ALONG };
    if (again?.reaction === "ended") return [...findings, { side, kind: "mode", mode: "end", crossing: again }];
    if (again?.reaction === "moved") crossings.push(again);
  }
  findings.push({ side, kind: "mode", mode: classify(probe, side, crossings), crossing });
  return [...findings, ...findStrays(probe, side, crossings, margin)];
}

function findStrays({ piece, field }: EdgeProbe, side: Side, crossings: EdgeStep[], margin: number): EdgeFinding[] {
  const allowed = grow(field, margin + ROUNDING_PX + (piece.controlled ? 0 : piece.reach));
  const crossing = crossings.find(
    ({ landing, goal }) => !contains(allowed, landing) && distance(landing, goal) > BODY_PX,
  );
  return crossing
    ? [{ side, kind: "outside", slight: contains(grow(allowed, BODY_PX), crossing.landing), crossing }]
    : [];
}

/** What only staging can aim at: just inside each edge, the corners, backing out, and the ends of the random range. */
function* surveyDetails(probe: EdgeProbe, side: Side, mode: SeenMode, margin: number): Plan<EdgeFinding[]> {
  const findings: EdgeFinding[] = [];
  const corner = yield { side, depth: -margin - BODY_PX, along: 0.9 };
  const inside = corner?.reaction === "none" ? yield { side, depth: -margin - JUST_PX, along: ALONG } : corner;
  // If crossing the edge doesn't end the game, an end inside the field is blamed on a catch, not on the edge.
  if (inside && (inside.reaction === "moved" || (inside.reaction === "ended" && mode === "end")))
    findings.push({ side, kind: "early", slight: inside !== corner, crossing: inside });
  if (!probe.piece.controlled) return findings;
  const backing = yield { side, depth: margin + BODY_PX, along: ALONG, backwards: true };
  if (backing?.reaction === "none") findings.push({ side, kind: "backwards", crossing: backing });
  if (mode !== "respawn") return findings;
  const extreme = OUTWARD[side] < 180 ? 0.99999 : 0;
  const farthest = yield { side, depth: margin + BODY_PX, along: ALONG, random: [extreme, extreme, extreme, extreme] };
  return farthest?.reaction === "moved" ? [...findings, ...findStrays(probe, side, [farthest], margin)] : findings;
}

/** The attempts that show what an actor does at each of `sides`. */
export function* surveyEdges(probe: EdgeProbe, sides: Side[], margin: number, staged: boolean): Plan<EdgeFinding[]> {
  const findings: EdgeFinding[] = [];
  for (const side of sides) findings.push(...(yield* surveySide(probe, side, margin)));
  for (const { side, kind, mode, crossing } of [...findings]) {
    if (kind !== "mode" || !mode || mode === "leave" || !crossing) continue;
    const late = findings.some((each) => each.side === side && each.kind === "late" && !each.slight);
    const depth = depthBeyond(probe.field, side, crossing.goal);
    if (staged && !late) findings.push(...(yield* surveyDetails(probe, side, mode, margin)));
    else if (depth < -margin - JUST_PX)
      findings.push({ side, kind: "early", slight: depth > -margin - BODY_PX, crossing });
  }
  return findings;
}

export type { SeenMode };
