import type { Feature } from "../feature.ts";
import { assignmentsApi } from "./api.ts";
import { listPage } from "./list-page.tsx";
import { overviewPage } from "./overview-page.tsx";
import { settingsPages } from "./settings-pages.tsx";
import { studentPage } from "./student-page.tsx";
import { studentsApi } from "./students-api.ts";

export const assignments: Feature = {
  links: {
    assignment: [
      { label: "Overview", path: "/assignments/:assignmentId" },
      { label: "Settings", path: "/assignments/:assignmentId/settings" },
    ],
  },
  routes(app, services) {
    for (const add of [listPage, overviewPage, settingsPages, studentPage, assignmentsApi, studentsApi])
      add(app, services);
  },
};
