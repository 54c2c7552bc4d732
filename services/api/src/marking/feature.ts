import type { Feature } from "../feature.ts";
import { markingApi } from "./api.ts";
import { markingPage, marksPanel } from "./marking-page.tsx";
import { queuePage } from "./queue-page.tsx";

export const marking: Feature = {
  links: { assignment: [{ label: "Review", path: "/assignments/:assignmentId/review" }] },
  panels: { submission: marksPanel },
  routes(app, services) {
    for (const add of [queuePage, markingPage, markingApi]) add(app, services);
  },
};
