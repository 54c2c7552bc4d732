export type { CodeRegion } from "./similarity/matches.ts";
export { rankSimilar, type SimilarPair } from "./similarity/rank-similar.ts";
export type { ComparedWork } from "./similarity/work.ts";
export { fingerprintStarters } from "./starter/fingerprint-starters.ts";
