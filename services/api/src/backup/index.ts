export type { Manifest } from "./archive.ts";
export { backUp } from "./back-up.ts";
export { restore } from "./restore.ts";
