export { type SetUpOptions, setUp } from "./set-up.ts";
export { sqliteLoads } from "./sqlite-binding.ts";
