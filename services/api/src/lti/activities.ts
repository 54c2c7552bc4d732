import type { Selectable } from "kysely";
import { newId } from "../database/ids.ts";
import type { Tables } from "../database/tables.ts";
import { notFound } from "../input/refusal.ts";
import { findAssignment } from "../records/assignments.ts";
import { audit } from "../records/audit.ts";
import { inTransaction, type Services } from "../services.ts";
import { type Context, syncSoon } from "./contexts.ts";
import type { Launch } from "./launch-claims.ts";

export type Activity = Selectable<Tables["lti_activities"]>;
type Sighting = NonNullable<Launch["activity"]>;

export function activitiesOfCourse({ db }: Services, courseId: string) {
  const contexts = db.selectFrom("lti_contexts").select("id").where("course_id", "=", courseId);
  return db.selectFrom("lti_activities").selectAll().where("context_id", "in", contexts).orderBy("title").orderBy("id");
}

export async function findActivity({ db }: Services, context: Context, { linkId, lineItemUrl }: Sighting) {
  const known = await db.selectFrom("lti_activities").selectAll().where("context_id", "=", context.id).execute();
  return known.find(({ link_id }) => link_id === linkId) ?? known.find((each) => each.line_item_url === lineItemUrl);
}

export async function idInCourse(services: Services, courseId: string, assignmentId?: string): Promise<string | null> {
  const assignment = assignmentId ? await findAssignment(services, assignmentId) : undefined;
  return assignment?.courseId === courseId ? assignment.id : null;
}

/** Stores what a launch says of its activity. A choice made in Playmark holds until the LMS names another assignment. */
export async function noteActivity(services: Services, context: Context, sighting: Sighting): Promise<Activity> {
  const { linkId, title, pickedId = null, lineItemUrl } = sighting;
  const before = await findActivity(services, context, sighting);
  const isNewPick = pickedId !== null && pickedId !== before?.picked_id;
  const activity: Activity = {
    id: before?.id ?? newId(),
    context_id: context.id,
    link_id: linkId,
    title,
    assignment_id: isNewPick
      ? await idInCourse(services, context.course_id, pickedId)
      : (before?.assignment_id ?? null),
    picked_id: pickedId ?? before?.picked_id ?? null,
    line_item_url: lineItemUrl ?? before?.line_item_url ?? null,
  };
  await services.db
    .insertInto("lti_activities")
    .values(activity)
    .onConflict((same) => same.column("id").doUpdateSet(activity))
    .execute();
  const isNewColumn = isNewPick || activity.line_item_url !== before?.line_item_url;
  if (isNewColumn && activity.assignment_id) await syncSoon(services, context.id);
  return activity;
}

/** Sets which assignment an activity opens and gets its grades from. With none, it opens the course. */
export function assignActivity(
  services: Services,
  courseId: string,
  actorId: string,
  id: string,
  assignmentId?: string,
) {
  return inTransaction(services, async (services): Promise<void> => {
    const activity = await activitiesOfCourse(services, courseId).where("id", "=", id).executeTakeFirst();
    if (!activity) throw notFound("activity");
    const assignment_id = await idInCourse(services, courseId, assignmentId);
    if (assignmentId && !assignment_id) throw notFound("assignment");
    await services.db.updateTable("lti_activities").set({ assignment_id }).where("id", "=", id).execute();
    const summary = `Set the LMS's activity "${activity.title}" to open ${assignmentId ? "this" : "no"} assignment.`;
    await audit(services, { actorId, action: "lti.activity-set", courseId, assignmentId, summary });
    await syncSoon(services, activity.context_id);
  });
}
