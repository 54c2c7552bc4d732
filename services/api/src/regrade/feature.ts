import type { Feature } from "../feature.ts";
import { regradeApi } from "./api.ts";
import { regradePage } from "./page.tsx";
import { joinPreview } from "./steps.ts";

export const regrade: Feature = {
  links: { assignment: [{ label: "Regrade", path: "/assignments/:assignmentId/regrade" }] },
  onStandingChange: joinPreview,
  routes(app, services) {
    regradePage(app, services);
    regradeApi(app, services);
  },
};
