import { lmsTables, ltiLaunches, teamTables } from "./course-targets.ts";
import { driverMessages } from "./driver-target.ts";
import type { Target } from "./fuzz.ts";
import { completions, rubrics, rulePhrases } from "./rubric-targets.ts";
import { archives, lmsNames, pictures, webPages } from "./upload-targets.ts";

export const TARGETS: Record<string, () => Target | Promise<Target>> = {
  driver: driverMessages,
  archive: archives,
  rubric: rubrics,
  rule: rulePhrases,
  completion: completions,
  lms: lmsNames,
  gradebook: lmsTables,
  lti: ltiLaunches,
  teams: teamTables,
  picture: pictures,
  page: webPages,
};
