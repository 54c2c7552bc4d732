export { type Draft, draftRubric } from "./draft-rubric.ts";
export { formatInspection, inspect } from "./inspect.ts";
export type { Inspection } from "./observation.ts";
export { type RubricTestOptions, testRubric } from "./test-rubric.ts";
