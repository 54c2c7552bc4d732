import { z } from "zod";
import { inTransaction, type Services } from "../services.ts";
import { activitiesOfCourse, findActivity, idInCourse, noteActivity } from "./activities.ts";
import type { Context } from "./contexts.ts";
import { callService, fetchList } from "./platform-calls.ts";
import type { Platform } from "./platforms.ts";
import { externalId, looseText, SCOPES, webAddress } from "./protocol.ts";
import { lockRoster } from "./seats.ts";

// LTI calls a column of the LMS's gradebook a line item.

const lineItemsSchema = z.array(
  z.object({ id: webAddress, label: looseText, resourceId: looseText, resourceLinkId: externalId.nullish() }),
);

type LineItem = z.infer<typeof lineItemsSchema>[number];

/** Reads the gradebook's columns, so that an activity gets grades before anyone has opened it, and none once deleted. */
export async function syncColumns(services: Services, platform: Platform, context: Context): Promise<void> {
  const scope = [SCOPES.readLineItems, SCOPES.lineItems].find((each) =>
    context.grade_scopes?.split(" ").includes(each),
  );
  if (!context.line_items_url || !scope) return;
  const items = await fetchList(services, platform, {
    url: context.line_items_url,
    scope,
    mediaType: "application/vnd.ims.lis.v2.lineitemcontainer+json",
    schema: lineItemsSchema,
    what: "its gradebook's columns",
  });

  // The list may leave out a column that exists, or spell its address otherwise than a launch did. So ask for each.
  const known = await activitiesOfCourse(services, context.course_id).where("context_id", "=", context.id).execute();
  for (const { line_item_url: url } of known) {
    if (!url || items.some(({ id }) => id === url)) continue;
    const headers = { accept: "application/vnd.ims.lis.v2.lineitem+json" };
    const { status } = await callService(services, platform, scope, { url, headers });
    if (status === 404) await forgetColumn(services, context, url);
  }
  for (const item of items) await noteColumn(services, context, item);
}

/** The activity itself is kept, with its assignment: it may only have stopped accepting grades. */
async function forgetColumn({ db }: Services, context: Context, url: string): Promise<void> {
  await db
    .updateTable("lti_activities")
    .set({ line_item_url: null })
    .where("context_id", "=", context.id)
    .where("line_item_url", "=", url)
    .execute();
}

function noteColumn(services: Services, context: Context, item: LineItem): Promise<void> {
  const { id, label = "Untitled column", resourceId, resourceLinkId } = item;
  const sighting = { linkId: resourceLinkId ?? id, title: label, pickedId: resourceId, lineItemUrl: id };
  return inTransaction(services, async (services) => {
    await lockRoster(services, context);
    const activity = await findActivity(services, context, sighting);
    if (activity) {
      // What a launch has said of the activity's assignment stands.
      if (!activity.line_item_url) await noteActivity(services, context, { ...sighting, pickedId: undefined });
    } else if (await idInCourse(services, context.course_id, resourceId)) {
      await noteActivity(services, context, sighting);
    }
  });
}
