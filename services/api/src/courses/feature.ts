import type { Feature } from "../feature.ts";
import { coursesApi } from "./api.ts";
import { coursePages } from "./course-pages.tsx";
import { peoplePage } from "./people-page.tsx";
import { personPage } from "./person-page.tsx";

export const courses: Feature = {
  links: {
    site: [{ label: "Courses", path: "/" }],
    course: [
      { label: "Assignments", path: "/courses/:courseId" },
      { label: "People", path: "/courses/:courseId/people" },
      { label: "Rubrics", path: "/courses/:courseId/rubrics" },
      { label: "Settings", path: "/courses/:courseId/settings" },
    ],
  },
  routes(app, services) {
    for (const add of [coursePages, peoplePage, personPage, coursesApi]) add(app, services);
  },
};
