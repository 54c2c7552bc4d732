export { runtimes } from "./registry.ts";
export { tryRuntime } from "./try-runtime.ts";
