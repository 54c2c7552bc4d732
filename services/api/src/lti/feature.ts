import type { Feature } from "../feature.ts";
import { repeat } from "../repeat.ts";
import { PLATFORMS_PAGE, platformListPage, platformPage } from "./admin-pages.tsx";
import { connectPage } from "./connect-page.tsx";
import { CONNECTION_PAGE, coursePage } from "./course-page.tsx";
import { matchPanel } from "./course-views.tsx";
import { gradebookKind } from "./destination.ts";
import { assignmentPanel, filesPanel, gradesPage, studentPanel } from "./grades-page.tsx";
import { publicKeySet } from "./keys.ts";
import { launchPages } from "./launch-pages.tsx";
import { pickPage } from "./pick-page.tsx";
import { ROUTES } from "./protocol.ts";
import { registrationPage } from "./registration-page.tsx";
import { syncNextDue } from "./sync.ts";
import { sweepTickets } from "./tickets.ts";

const SYNC_PAUSE_MS = 2000;
const SWEEP_PAUSE_MS = 10 * 60_000;
const PAGES = [
  registrationPage,
  launchPages,
  connectPage,
  pickPage,
  platformListPage,
  platformPage,
  coursePage,
  gradesPage,
];

/** LTI 1.3 with Advantage. protocol.ts has the overview. */
export const lti: Feature = {
  links: {
    site: [{ label: "LTI", path: PLATFORMS_PAGE }],
    course: [{ label: "LMS connection", path: CONNECTION_PAGE }],
  },
  panels: { assignment: assignmentPanel, student: studentPanel, person: matchPanel, "lms-files": filesPanel },
  destinationKinds: { lti: gradebookKind },
  routes(app, services) {
    const schema = { summary: "The public keys with which an LMS checks Playmark's messages" };
    app.get(ROUTES.jwks, { config: { access: "anyone" }, schema }, () => publicKeySet(services));
    for (const add of PAGES) add(app, services);
  },
  async start(services) {
    const stops = [
      repeat(services, "reading an LMS's roster", SYNC_PAUSE_MS, () => syncNextDue(services)),
      repeat(services, "sweeping LTI tickets", SWEEP_PAUSE_MS, () => sweepTickets(services)),
    ];
    return async () => {
      for (const stop of stops) await stop();
    };
  },
};
