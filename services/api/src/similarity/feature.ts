import { z } from "zod";
import { scopeOf } from "../access/scope.ts";
import { userOf } from "../access/viewer.ts";
import type { App, Feature } from "../feature.ts";
import type { Services } from "../services.ts";
import { requestComparison, runComparisons } from "./comparisons.ts";
import { similarityPages } from "./pages.tsx";
import { comparisonInScope, type Side } from "./pairs.ts";

const PATH = "/assignments/:assignmentId/similarity";

const region = z.object({ file: z.string(), line: z.int(), endLine: z.int() });
const side = z.object({ userId: z.string(), submissionId: z.string() });
const comparisonSchema = z.object({
  state: z.enum(["none", "queued", "running", "done", "failed"]),
  pairs: z.array(
    z.object({
      left: side,
      right: side,
      similarity: z.number(),
      matches: z.array(z.object({ left: region, right: region })),
    }),
  ),
});

export const similarity: Feature = {
  links: { assignment: [{ label: "Similarity", path: PATH }] },
  start: runComparisons,
  routes(app, services) {
    similarityPages(app, services);
    similarityApi(app, services);
  },
};

function similarityApi(app: App, services: Services): void {
  const sideJson = ({ member, submission }: Side) => ({ userId: member.userId, submissionId: submission.id });
  app.get(
    `/api/v1${PATH}`,
    {
      config: { access: "staff" },
      schema: { summary: "The pairs whose code is most alike", response: { 200: comparisonSchema } },
    },
    async (request) => {
      const { state = "none" as const, pairs = [] } = (await comparisonInScope(services, request)) ?? {};
      return {
        state,
        pairs: pairs.map((pair) => ({ ...pair, left: sideJson(pair.left), right: sideJson(pair.right) })),
      };
    },
  );
  app.post(
    `/api/v1${PATH}`,
    { config: { access: "instructor" }, schema: { summary: "Compare the attempts that count" } },
    async (request, reply) => {
      await requestComparison(services, scopeOf(request, "assignment").assignment, userOf(request).id);
      return reply.status(202).send();
    },
  );
}
