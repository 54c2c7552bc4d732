import { runStaticChecks } from "./static-checks.ts";

const { failed } = await runStaticChecks();
process.exitCode = failed.length > 0 ? 1 : 0;
