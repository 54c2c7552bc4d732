import { criteriaOf, type Report, withoutHidden } from "@playmark/grader/report";
import type { PlayOrder } from "@playmark/queue";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { userOf } from "../access/viewer.ts";
import { newId } from "../database/ids.ts";
import { line } from "../input/fields.ts";
import { invalid, Refusal } from "../input/refusal.ts";
import { getGrading, PRIORITY, rubricOfGrading } from "../records/gradings.ts";
import type { Services } from "../services.ts";
import { audienceOf, viewInScope } from "../submissions/attempt-view.ts";
import { isPlayable } from "../submissions/play-view.tsx";
import { getRecording } from "./watch-recording.ts";

const frame = z.int().min(0).describe("A place in its changes");

export const newPlaySchema = z.strictObject({
  from: z
    .union([
      z.strictObject({ replay: line(1000).describe("The id of a replay in the report, as you see it"), frame }),
      z.strictObject({ recordingId: line(), frame }),
    ])
    .optional()
    .describe("A moment to take over from. Without it, the game is played from its start"),
});

export interface OrderedPlay {
  order: PlayOrder;
  /** The criterion whose replay is taken over. */
  criterionId?: string;
  /** What is taken over would give a hidden check away. */
  showsHidden: boolean;
}

/** Students' games wait while students' grades do. Staff can always play, since marking is grading too. */
async function refuseInRush({ db, clock, settings }: Services): Promise<void> {
  const overdue = await db
    .selectFrom("gradings")
    .select("id")
    .where("state", "=", "queued")
    .where("priority", "<", PRIORITY.bulk)
    .where("failures", "=", 0)
    .where("waits_for_id", "is", null)
    .where("created_at", "<", clock.now() - settings.playQueueSeconds * 1000)
    .limit(1)
    .executeTakeFirst();
  if (!overdue) return;
  const wait = `${settings.playQueueSeconds} seconds (PLAYMARK_LIMIT_PLAY_QUEUE_SECONDS)`;
  throw new Refusal(
    429,
    "grading-first",
    `Grading comes first, and some work has waited over ${wait}. Try again later.`,
  );
}

/** Looks only in the report that the viewer is shown, so nobody takes over a replay that they may not watch. */
function findMoment(report: Report, from: { replay: string; frame: number }) {
  const change = report.replays.find(({ id }) => id === from.replay)?.changes[from.frame];
  for (const { id: criterionId, findings } of criteriaOf(report)) {
    const finding = findings.find(({ evidence }) => evidence.replay === from.replay);
    if (!finding || !change) continue;
    const offset = from.frame - (finding.evidence.frame ?? 0);
    return { criterionId, findingId: finding.check, offset, timeMs: change.timeMs };
  }
  return undefined;
}

/** What to ask of a worker, for the viewer to play the submission that the request's path names. */
export async function orderPlay(
  services: Services,
  request: FastifyRequest,
  { from }: z.infer<typeof newPlaySchema>,
): Promise<OrderedPlay> {
  const { attempt, report } = await viewInScope(services, request);
  if (!isPlayable(attempt)) throw new Refusal(409, "not-playable", "This attempt has no graded game to play.");
  if (audienceOf(request.scope) === "student") await refuseInRush(services);
  const { submission, rubric } = attempt;
  const grading = await getGrading(services, submission.grading_id);
  const order = {
    userId: userOf(request).id,
    playId: newId(),
    graderVersion: services.graderVersion,
    upload: { name: submission.name, digest: submission.upload_digest },
    rubric: rubricOfGrading(grading),
    gradedOn: report?.runtime && { ...report.runtime, entry: report.submission.entry },
  };
  if (!from) return { order, showsHidden: false };
  if ("recordingId" in from) {
    const { routes_digest: digest, shows_hidden } = await getRecording(services, request, from.recordingId);
    return { order: { ...order, resume: { digest, frame: from.frame } }, showsHidden: shows_hidden === 1 };
  }
  const moment = report && findMoment(report, from);
  if (!moment)
    throw invalid("from", "The report has no such moment. Reload the page, in case it has been graded again.");
  const { criterionId, findingId } = moment;
  const open = criteriaOf(withoutHidden(report, rubric)).find(({ id }) => id === criterionId);
  const showsHidden = !open?.findings.some(({ check }) => check === findingId);
  return { order: { ...order, takeOver: { ...moment, seed: grading.seed } }, criterionId, showsHidden };
}
