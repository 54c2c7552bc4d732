import type { scriptChecks } from "../../rubric/checks/script.ts";
import type { CheckRunners } from "../check-context.ts";

export const scriptRunners: CheckRunners<typeof scriptChecks> = {
  // QuickJS is loaded only for a rubric that has scripts.
  script: async (context, settings) => (await import("./run-script.ts")).runScript(context, settings),
};
