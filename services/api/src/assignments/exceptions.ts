import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { scopeOf } from "../access/scope.ts";
import { userOf } from "../access/viewer.ts";
import { audit } from "../audit/audit.ts";
import { formatTime } from "../courses/local-time.ts";
import { instant, paragraphs } from "../http/fields.ts";
import { invalid } from "../http/refusal.ts";
import { inTransaction, type Services } from "../services.ts";
import { announceChange, lockStanding } from "../standing/changes.ts";
import type { Assignment } from "./assignments.ts";

const reason = paragraphs(1000).min(1, "Give a reason. Only staff see it.");

export const extensionSchema = z.strictObject({
  dueAt: instant.nullable().default(null),
  closesAt: instant.nullable().default(null),
  extraAttempts: z.int("Give a whole number.").min(0).max(1000).default(0),
  reason,
});
export const holdSchema = z.strictObject({ reason });

export type Extension = z.infer<typeof extensionSchema>;
export type Hold = z.infer<typeof holdSchema>;

/** One student in one assignment, and who is acting on them. */
export interface StudentAction {
  assignment: Assignment;
  userId: string;
  actorId: string;
}

/** For a route whose path names an assignment and a person, or a submission. */
export function actionOf(request: FastifyRequest): StudentAction {
  const { assignment, member } = scopeOf(request, "assignment", "member");
  return { assignment, userId: member.userId, actorId: userOf(request).id };
}

/** By user id. */
export async function listExtensions({ db }: Services, assignmentId: string): Promise<Map<string, Extension>> {
  const rows = await db
    .selectFrom("extensions")
    .select(["user_id", "due_at as dueAt", "closes_at as closesAt", "extra_attempts as extraAttempts", "reason"])
    .where("assignment_id", "=", assignmentId)
    .execute();
  return new Map(rows.map(({ user_id, ...extension }) => [user_id, extension]));
}

/** By user id. */
export async function listHolds({ db }: Services, assignmentId: string): Promise<Map<string, Hold>> {
  const rows = await db.selectFrom("holds").selectAll().where("assignment_id", "=", assignmentId).execute();
  return new Map(rows.map(({ user_id, reason }) => [user_id, { reason }]));
}

/** Replaces the student's extension. `undefined` takes it away. */
export async function setExtension(services: Services, action: StudentAction, extension?: Extension): Promise<void> {
  const summary = extension ? describeExtension(action.assignment, extension) : "Took the extension away.";
  await replace(services, action, "extension", summary, extension?.reason, async ({ db }, key) => {
    if (!extension) return;
    const { dueAt, closesAt, extraAttempts, reason } = extension;
    const row = { ...key, due_at: dueAt, closes_at: closesAt, extra_attempts: extraAttempts, reason };
    await db.insertInto("extensions").values(row).execute();
  });
}

/** A held student sees what everyone sees before release. `undefined` lifts the hold. */
export async function setHold(services: Services, action: StudentAction, hold?: Hold): Promise<void> {
  const summary = hold ? "Held the grade back." : "Lifted the hold on the grade.";
  await replace(services, action, "hold", summary, hold?.reason, async ({ db }, key) => {
    if (hold)
      await db
        .insertInto("holds")
        .values({ ...key, reason: hold.reason })
        .execute();
  });
}

function describeExtension(assignment: Assignment, { dueAt, closesAt, extraAttempts }: Extension): string {
  const isBefore = (time: number | null, limit: number | null) => time !== null && limit !== null && time < limit;
  if (isBefore(dueAt, assignment.dueAt)) throw invalid("dueAt", "An extension can't be before the class's due time.");
  if (isBefore(closesAt, dueAt ?? assignment.dueAt)) throw invalid("closesAt", "It can't close before it is due.");
  const parts = [
    dueAt !== null && `due ${formatTime(dueAt, assignment.timeZone)}`,
    closesAt !== null && `closes ${formatTime(closesAt, assignment.timeZone)}`,
    extraAttempts > 0 && `extra attempts: ${extraAttempts}`,
  ].filter(Boolean);
  if (parts.length === 0) throw invalid("dueAt", "Give a due time, a closing time or extra attempts.");
  return `Gave an extension: ${parts.join("; ")}.`;
}

function replace(
  services: Services,
  { assignment: { id: assignmentId, courseId }, userId, actorId }: StudentAction,
  kind: "extension" | "hold",
  summary: string,
  reason: string | undefined,
  insert: (services: Services, key: { assignment_id: string; user_id: string }) => Promise<void>,
): Promise<void> {
  return inTransaction(services, async (services) => {
    await lockStanding(services, assignmentId, userId);
    await services.db
      .deleteFrom(`${kind}s`)
      .where("assignment_id", "=", assignmentId)
      .where("user_id", "=", userId)
      .execute();
    await insert(services, { assignment_id: assignmentId, user_id: userId });
    const action = `${kind}.${reason === undefined ? "removed" : "set"}`;
    await audit(services, { actorId, action, summary, reason, courseId, assignmentId, userId });
    await announceChange(services, { assignmentId, userId, cause: kind });
  });
}
