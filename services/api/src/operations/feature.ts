import type { Feature } from "../feature.ts";
import { metricsRoutes, viewerOfScraper } from "./metrics.ts";
import { assignmentPanel, retryRoutes, submissionPanel } from "./parked.tsx";
import { QUEUE_PAGE, queueRoutes } from "./queue-page.tsx";

export const operations: Feature = {
  authenticate: viewerOfScraper,
  links: { site: [{ label: "Queue", path: QUEUE_PAGE }] },
  panels: { assignment: assignmentPanel, submission: submissionPanel },
  routes(app, services) {
    for (const add of [queueRoutes, retryRoutes, metricsRoutes]) add(app, services);
  },
};
