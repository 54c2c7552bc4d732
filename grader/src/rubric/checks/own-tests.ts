import { z } from "zod";

export const ownTestChecks = {
  "own-tests-pass": z
    .strictObject({
      atLeast: z.int().min(1).default(1).describe("How many tests must pass. Skipped ones don't count."),
    })
    .describe("Python: the student's own pytest tests exist, and pass in the sandbox.")
    .meta({ examples: [{}, { atLeast: 5 }] }),
};
