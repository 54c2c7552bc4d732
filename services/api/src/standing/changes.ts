import { lock } from "../database/lock.ts";
import type { StandingChange } from "../feature.ts";
import type { Services } from "../services.ts";

/** Makes changes to one student's standing run one after another, until the transaction ends. */
export function lockStanding({ db }: Services, assignmentId: string, userId: string): Promise<void> {
  return lock(db, `standing:${assignmentId}:${userId}`);
}

/** Tells every feature of a change. Call it in the transaction that has just made it. */
export async function announceChange(services: Services, change: StandingChange): Promise<void> {
  await lockStanding(services, change.assignmentId, change.userId);
  for (const feature of services.features) await feature.onStandingChange?.(services, change);
}

/** As `announceChange`, for everyone who has submitted. */
export async function announceToAll(services: Services, assignmentId: string): Promise<void> {
  const students = await services.db
    .selectFrom("submissions")
    .select("user_id")
    .distinct()
    .where("assignment_id", "=", assignmentId)
    .orderBy("user_id")
    .execute();
  for (const { user_id: userId } of students) {
    await announceChange(services, { assignmentId, userId, cause: "assignment" });
  }
}
