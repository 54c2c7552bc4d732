import { type Limits, PlaymarkError } from "../package/index.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { DriverChannel } from "./driver-channel.ts";
import type { Runtime } from "./runtime.ts";

/** Starts a runtime's driver with no game, and gives the language and version that it reports. */
export async function tryRuntime(runtime: Runtime, sandbox: Sandbox, limits: Limits): Promise<string> {
  const channel = new DriverChannel(await sandbox.start(runtime.program({}), limits));
  const greeting = await channel.greeting().finally(() => channel.process.stop());
  if (greeting.type === "ready") return `${runtime.language} ${greeting.version}`;
  throw new PlaymarkError("system", "driver-failed", `Its driver did not start. ${channel.stderr}`.trim());
}
