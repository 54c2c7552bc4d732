import { z } from "zod";
import { userOf } from "../access/viewer.ts";
import type { App } from "../feature.ts";
import type { Services } from "../services.ts";
import { deliverySchema, listDeliveries, logQuerySchema, resend, resendUnsent } from "./deliveries.ts";
import {
  destinationSchema,
  listDestinations,
  newDestinationSchema,
  removeDestination,
  saveDestination,
} from "./destinations.ts";

const DESTINATIONS = "/api/v1/courses/:courseId/destinations";
const DELIVERIES = "/api/v1/courses/:courseId/deliveries";
const config = { access: "instructor" } as const;
const params = z.object({ courseId: z.string() });
const ofOne = { params: params.extend({ id: z.string() }), response: { 204: z.undefined() } };

export function outboxApi(app: App, services: Services): void {
  app.get(
    DESTINATIONS,
    { config, schema: { summary: "Where grades are posted", params, response: { 200: z.array(destinationSchema) } } },
    (request) => listDestinations(services, request.params.courseId),
  );

  const saved = destinationSchema.extend({ signingSecret: z.string().optional().describe("Shown this once") });
  app.post(
    DESTINATIONS,
    {
      config,
      schema: { summary: "Save a forge or a webhook", params, body: newDestinationSchema, response: { 200: saved } },
    },
    (request) => saveDestination(services, request.params.courseId, userOf(request).id, request.body),
  );

  app.delete(
    `${DESTINATIONS}/:id`,
    { config, schema: { summary: "Stop posting there, and drop its log", ...ofOne } },
    async (request, reply) => {
      await removeDestination(services, request.params.courseId, userOf(request).id, request.params.id);
      return reply.status(204).send();
    },
  );

  const log = { params, querystring: logQuerySchema, response: { 200: z.array(deliverySchema) } };
  app.get(DELIVERIES, { config, schema: { summary: "The delivery log, with the unsent first", ...log } }, (request) =>
    listDeliveries(services, request.params.courseId, request.query.page),
  );

  app.post(
    `${DELIVERIES}/:id/resend`,
    { config, schema: { summary: "Send a delivery again, unless there is a newer one", ...ofOne } },
    async (request, reply) => {
      await resend(services, request.params.courseId, request.params.id);
      return reply.status(204).send();
    },
  );

  app.post(
    `${DELIVERIES}/resend`,
    { config, schema: { summary: "Try all the unsent now", params, response: { 200: z.object({ queued: z.int() }) } } },
    async (request) => ({ queued: await resendUnsent(services, request.params.courseId) }),
  );
}
