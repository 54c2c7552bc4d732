import type { Evidence } from "../../report/report.ts";
import { describeEnd, figure } from "../../scene/index.ts";
import { blocked, type CheckResult, fail, partly, pass, unsure } from "../../scoring/index.ts";
import type { CheckRunner } from "../check-context.ts";
import type { Meet, Meeting, MeetingPair } from "../pilots/place/meeting.ts";
import { stageMeetings } from "../pilots/place/staged-meeting.ts";
import { canStage } from "../pilots/place/staging.ts";
import { findStep } from "../pilots/place/steering.ts";
import { walkMeetings } from "../pilots/place/walked-meeting.ts";
import { withTurns } from "./with-turns.ts";

/** A game that rounds or truncates the distance to a whole number before it compares is right. */
const SLACK = 1.2;
/** Straight ones first, so that a fault seen only on a diagonal points to a square or a diamond. */
const HEADINGS = [0, 90, 180, 270, 45, 135, 225, 315];
/** Each catch ends a playthrough. A zone that is too small, a diamond, an oval or one-sided misses one of these. */
const CATCH_HEADINGS = [0, 45, 135, 225, 315];

function show(meeting: Meeting, within: number, expected: string, seen: string): Evidence {
  const { player, other, apart } = meeting;
  const [from, to] = [player, other].map(({ x, y }) => ({ x, y })) as [typeof player, typeof other];
  return {
    ...meeting.evidence,
    expected,
    seen,
    marks: [
      { role: "expected", label: `${figure(within)} px`, form: "circle", at: from, radius: within },
      { role: "seen", label: `${figure(apart)} px`, form: "arrow", from, to },
    ],
  };
}

/** Narrows down, along one heading, the distance at which the game's answer changes. */
export async function findZoneEdge(meet: Meet, heading: number, near: number, far: number): Promise<number> {
  let [inside, outside] = [near, far];
  while (outside - inside > Math.max(1, inside / 40)) {
    const apart = (inside + outside) / 2;
    if ((await meet([{ apart, heading }]))?.reaction === "none") outside = apart;
    else inside = apart;
  }
  return Math.round((inside + outside) / 2);
}

/** The verdict, or nothing if the meetings could not be made. A game that never reacts fails. */
async function judge(
  meet: Meet,
  { player, other }: MeetingPair,
  within: number,
  measure: boolean,
): Promise<CheckResult | undefined> {
  const both = `${player.title} and ${other.title}`;
  const rule = `It should end within ${figure(within)} px in every direction, and never farther out.`;
  const far = await meet(HEADINGS.map((heading) => ({ apart: within + SLACK, heading })));
  if (!far) return undefined;
  if (far.reaction !== "none") {
    const straight = measure ? await findZoneEdge(meet, 0, within / 2, within * 5) : 0;
    const diagonal = measure ? await findZoneEdge(meet, 45, within / 2, within * 5) : 0;
    const zone = diagonal > straight * 1.06 ? " It reaches farther along the diagonals, as a square zone does." : "";
    const verb = far.reaction === "restarted" ? "started again" : "ended";
    const reach = zone || (straight > far.apart + 1 ? ` It does so up to about ${straight} px.` : "");
    return partly(
      `The game ${verb} with ${both} ${figure(far.apart)} px apart.${reach} ${rule}`,
      show(far, within, "play goes on", `the game ${verb}`),
    );
  }
  const catches: Meeting[] = [];
  for (const heading of CATCH_HEADINGS) {
    const near = await meet([{ apart: within - SLACK, heading }]);
    if (!near) return undefined;
    if (near.reaction !== "none") {
      catches.push(near);
      if (near.trouble && catches.length > 1) break;
      continue;
    }
    if (near.apart > within - SLACK / 2) return undefined;
    const closer = catches[0] ?? (await meet([within / 2, within / 6, 0].map((apart) => ({ apart, heading }))));
    const evidence = show(near, within, "the game ends", "play went on");
    if (!closer || closer.reaction === "none") {
      return fail(
        `The game went on with ${both} ${figure(Math.min(near.apart, closer?.apart ?? within))} px apart. ${rule}`,
        evidence,
      );
    }
    const wentOn = (reach: string): CheckResult =>
      partly(`The game went on with ${both} ${figure(near.apart)} px apart.${reach} ${rule}`, evidence);
    if (catches.length > 0) return wentOn(" It ends at that distance in other directions.");
    if (!measure) return wentOn("");
    const radius = await findZoneEdge(meet, heading, 0, within);
    if (radius > 1) return wentOn(` It ends only within about ${radius} px.`);
    // An attempt, but one that real play will hardly ever see the end of.
    return unsure(wentOn(" It ends only when they are on the very same spot."));
  }
  const restart = catches.find(({ reaction }) => reaction === "restarted");
  if (restart) {
    return partly(
      `The catch is noticed at the right distance, but then play goes on with the two in new places. The game should end.`,
      show(restart, within, "the game ends", "it starts again"),
    );
  }
  const [first] = catches as [Meeting];
  const result = pass(
    `The game ends with ${both} within ${figure(within)} px, in every direction, and not farther out. ${first.trouble ?? ""}`.trim(),
    show(first, within, "the game ends", "it ended"),
  );
  if (catches.every(({ reaction }) => reaction === "ended")) return result;
  return unsure({ ...result, message: `${result.message} Keys still move ${player.title} afterwards.` });
}

export const checkEndsNear: CheckRunner<"ends-near"> = (context, { actors, within }) =>
  withTurns(context, actors, async (players, [first, second]) => {
    const pair: MeetingPair = second.controlled
      ? { players, player: second, other: first }
      : { players, player: first, other: second };
    const stageable = await canStage(context);
    const meet = stageable ? await stageMeetings(context, pair, players.rest) : undefined;
    const staged = meet && (await judge(meet, pair, within, true));
    if (staged && staged.credit > 0) return staged;

    const step = findStep(players, 1);
    const stepIn = stageable && step ? await stageMeetings(context, pair, step) : undefined;
    const stepped = await stepIn?.([{ apart: within / 2, heading: 0 }]);
    if (staged && stepped && stepped.reaction !== "none") {
      const message = `The catch is noticed when ${pair.player.title} steps, but not in a turn where ${pair.player.title} only turns.`;
      return partly(message, staged.evidence);
    }
    // The game may test its own copy of the places, which staging doesn't reach.
    const walk = await walkMeetings(context, pair, within);
    const walked = walk && (await judge(walk, pair, within, false));
    if (walked ?? staged) return (walked ?? staged) as CheckResult;
    const { game } = players.presses.session;
    const end = players.presses.tidy ? undefined : describeEnd(game.scene);
    const result = blocked(`The two could not be brought together. ${end ?? ""}`.trim(), game.moment(game.scene));
    return end ? result : unsure(result);
  });
