import { z } from "zod";
import { userOf } from "../access/viewer.ts";
import type { App } from "../feature.ts";
import { absoluteUrl } from "../http/addresses.ts";
import type { Services } from "../services.ts";
import { manualMarksSchema, postMarks } from "./manual-marks.ts";
import { pushSchema, receiptSchema, receivePush } from "./push.ts";
import { listRepositories, mappingSchema, mapRepositories, unmapRepository } from "./repositories.ts";
import { resultOf, resultQuerySchema, resultSchema } from "./result.ts";

const ASSIGNMENT = "/api/v1/assignments/:assignmentId";
const REPOSITORIES = "/api/v1/courses/:courseId/repositories";

export function pipelinesApi(app: App, services: Services): void {
  app.post(
    `${ASSIGNMENT}/pushes`,
    {
      config: { access: "member", upload: "uploadMb" },
      schema: {
        summary: "Hand in work from a command or a pipeline",
        body: pushSchema,
        response: { 201: receiptSchema, 200: receiptSchema },
      },
    },
    async (request, reply) => {
      const receipt = await receivePush(services, request, request.body);
      const url = absoluteUrl(request, `/submissions/${receipt.id}`);
      return reply.status(receipt.repeated ? 200 : 201).send({ ...receipt, url });
    },
  );

  app.get(
    "/api/v1/submissions/:submissionId/result",
    {
      config: { access: "member" },
      schema: {
        summary: "A submission's result as its student sees it, in any report format",
        querystring: resultQuerySchema,
        response: { 200: resultSchema },
      },
    },
    (request) => resultOf(services, request, request.query),
  );

  app.post(
    `${ASSIGNMENT}/manual-marks`,
    {
      config: { access: "staff" },
      schema: {
        summary: "Post a student's marks for manual criteria from a pipeline",
        body: manualMarksSchema,
        response: { 200: z.object({ userId: z.string(), changed: z.array(z.string()) }) },
      },
    },
    (request) => postMarks(services, request, request.body),
  );

  const config = { access: "instructor" } as const;
  const params = z.object({ courseId: z.string() });
  const response = { 200: z.array(z.object({ student: z.string(), repository: z.string() })) };
  app.get(REPOSITORIES, { config, schema: { summary: "Whose each repository is", params, response } }, (request) =>
    listRepositories(services, request.params.courseId),
  );

  const body = z.array(mappingSchema).max(5000);
  app.post(
    REPOSITORIES,
    { config, schema: { summary: "Map repositories to students", params, body, response } },
    async (request) => {
      await mapRepositories(services, request.params.courseId, userOf(request).id, request.body);
      return listRepositories(services, request.params.courseId);
    },
  );

  const querystring = mappingSchema.pick({ repository: true });
  app.delete(
    REPOSITORIES,
    { config, schema: { summary: "Remove a repository", params, querystring, response } },
    async (request) => {
      await unmapRepository(services, request.params.courseId, userOf(request).id, request.query.repository);
      return listRepositories(services, request.params.courseId);
    },
  );
}
