import { inTransaction, type Services } from "../services.ts";
import { lockStanding } from "../standing/changes.ts";
import { enqueueChange } from "./enqueue.ts";

/** Enqueues whatever a course's destinations haven't been told, as after a new destination or repository. */
export async function catchUp(services: Services, courseId: string): Promise<void> {
  const standings = await services.db
    .selectFrom("submissions")
    .innerJoin("assignments", "assignments.id", "assignment_id")
    .select(["assignments.id as assignmentId", "user_id as userId"])
    .distinct()
    .where("course_id", "=", courseId)
    .execute();
  for (const standing of standings) {
    await inTransaction(services, async (services) => {
      await lockStanding(services, standing.assignmentId, standing.userId);
      await enqueueChange(services, standing);
    });
    // SQLite never yields by itself, and a term's work takes seconds.
    await new Promise(setImmediate);
  }
}
