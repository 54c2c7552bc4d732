import type { Feature } from "../feature.ts";
import { accountPages } from "./account-pages.tsx";
import { accountsApi } from "./api.ts";
import { loginPages } from "./login-pages.tsx";
import { viewerOfSession } from "./sessions.ts";
import { singleSignOnRoutes } from "./single-sign-on.ts";

export const accounts: Feature = {
  authenticate: viewerOfSession,
  links: {
    site: [
      { label: "Accounts", path: "/admin/accounts" },
      { label: "Your account", path: "/account" },
    ],
  },
  routes(app, services) {
    for (const add of [loginPages, accountPages, singleSignOnRoutes, accountsApi]) add(app, services);
  },
};
