import type { Feature } from "../feature.ts";
import { rubricsApi } from "./api.ts";
import { rubricPages } from "./pages.tsx";

export const rubrics: Feature = {
  routes(app, services) {
    rubricPages(app, services);
    rubricsApi(app, services);
  },
};
