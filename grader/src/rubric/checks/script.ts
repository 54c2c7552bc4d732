import { z } from "zod";

export const scriptChecks = {
  script: z
    .strictObject({
      name: z.string().describe("The name that one of the rubric's scripts gave to `check()`."),
      with: z.record(z.string(), z.json()).default({}).describe("Settings that the script is handed."),
    })
    .describe("Runs a check that is written in TypeScript.")
    .meta({ examples: [{ name: "back-step" }] }),
};
