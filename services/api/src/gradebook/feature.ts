import type { Feature } from "../feature.ts";
import { gradebookRoutes } from "./gradebook-page.tsx";
import { resultsRoutes } from "./results-page.tsx";

export const gradebook: Feature = {
  links: {
    course: [{ label: "Gradebook", path: "/courses/:courseId/gradebook" }],
    assignment: [{ label: "Results", path: "/assignments/:assignmentId/results" }],
  },
  routes(app, services) {
    gradebookRoutes(app, services);
    resultsRoutes(app, services);
  },
};
