export { baseRootfs, buildTestImage, findRootfsObstacle, importBase } from "./base-image.ts";
export { processesMarked } from "./host-processes.ts";
export { findTestEngine, type TestEngine } from "./test-engine.ts";
