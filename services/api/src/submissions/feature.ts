import type { Feature } from "../feature.ts";
import { submissionsApi } from "./api.ts";
import { submissionPage } from "./page.tsx";

export const submissions: Feature = {
  routes(app, services) {
    submissionPage(app, services);
    submissionsApi(app, services);
  },
};
