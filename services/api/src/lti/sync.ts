import { setImmediate as nextTurn } from "node:timers/promises";
import { CallFailure } from "../outbox/call.ts";
import { enqueueChange } from "../outbox/enqueue.ts";
import { listAssignments } from "../records/assignments.ts";
import { inTransaction, type Services } from "../services.ts";
import { lockStanding } from "../standing/changes.ts";
import { listClass } from "../standing/class-list.ts";
import { syncColumns } from "./columns.ts";
import type { Context } from "./contexts.ts";
import { listGradeStates } from "./grade-states.ts";
import { getPlatform } from "./platforms.ts";
import { syncRoster } from "./roster.ts";

const HOUR_MS = 3600_000;
const RETRY_MS = 5 * 60_000;
/** A course that nobody has opened from the LMS for this long is over, and its roster stays as it was. */
const IDLE_MS = 120 * 24 * HOUR_MS;

/** Queues the grades that no change has: those of a new activity or student, or that an extension held back. */
async function queueMissingGrades(services: Services, courseId: string): Promise<void> {
  for (const assignment of await listAssignments(services, courseId)) {
    if (assignment.releasedAt === null) continue;
    const states = await listGradeStates(services, assignment, await listClass(services, assignment));
    // A student's state is that of their worst column, which may hide another that is unqueued.
    for (const { userId } of states.filter(({ state }) => state === "unqueued" || state === "failed")) {
      await inTransaction(services, async (services) => {
        await lockStanding(services, assignment.id, userId);
        await enqueueChange(services, { assignmentId: assignment.id, userId });
      });
      await nextTurn();
    }
  }
}

/** Brings one LMS course and ours into step. Gives what went wrong, if anything did. */
export async function syncContext(services: Services, context: Context): Promise<string | undefined> {
  const { db, clock } = services;
  const platform = await getPlatform(services, context.platform_id);
  const problems = new Set<string>();
  for (const step of [syncRoster, syncColumns]) {
    await step(services, platform, context).catch((error) => {
      if (!(error instanceof CallFailure)) throw error;
      problems.add(error.message.replace(/\p{Cc}+/gu, " "));
    });
  }
  await queueMissingGrades(services, context.course_id);

  const problem = [...problems].join(" ") || undefined;
  const change = db.updateTable("lti_contexts").where("id", "=", context.id);
  await change.set({ sync_problem: problem ?? null, synced_at: problem ? undefined : clock.now() }).execute();
  const retryAt = clock.now() + RETRY_MS;
  if (problem) await change.set({ sync_due_at: retryAt }).where("sync_due_at", ">", retryAt).execute();
  return problem;
}

/** Syncs the course that has waited longest, if any is due. Any number of processes may run it at once. */
export async function syncNextDue(services: Services): Promise<void> {
  const { db, clock } = services;
  const context = await db
    .selectFrom("lti_contexts")
    .selectAll()
    .where("sync_due_at", "<=", clock.now())
    .where("launched_at", ">", clock.now() - IDLE_MS)
    .where("course_id", "in", db.selectFrom("courses").select("id").where("archived_at", "is", null))
    .orderBy("sync_due_at")
    .limit(1)
    .executeTakeFirst();
  if (!context) return;
  const { numUpdatedRows } = await db
    .updateTable("lti_contexts")
    .set({ sync_due_at: clock.now() + HOUR_MS })
    .where("id", "=", context.id)
    .where("sync_due_at", "=", context.sync_due_at)
    .executeTakeFirst();
  if (numUpdatedRows > 0n) await syncContext(services, context);
}
