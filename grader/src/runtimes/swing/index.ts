import { getJdk } from "../javafx/find-jdk.ts";
import { findProject } from "../javafx/find-project.ts";
import { javaProgram } from "../javafx/index.ts";
import type { Runtime } from "../runtime.ts";

const program = javaProgram(getJdk, "swing");

/** The Java driver, built for Swing and AWT. */
export const swing: Runtime = {
  id: "swing",
  language: "JDK",
  abilities: { stages: true, calls: false, ownTests: false, repeatsKeys: false },
  isOptional: true,
  program: () => program,
  versions: { current: { JDK: "25" }, programs: () => [program], mayExplain: () => false },
  findProject: async (submission, { entry, title }) => findProject(submission, entry, "swing", title),
};
