import type { Duplex } from "node:stream";
import { setTimeout } from "node:timers/promises";
import type Docker from "dockerode";
import type { Box } from "../box.ts";
import type { Launch, SandboxEnd } from "../sandbox.ts";
import { driverOptions } from "./container-options.ts";
import { Meter } from "./meter.ts";
import { splitOutput } from "./split-output.ts";

const EXIT_CODE_LOOKS = 50;

/** Starts a container that has been made, and the driver in it. `discard` is called once, when it is no longer needed. */
export async function launchContainer(container: Docker.Container, launch: Launch, discard: () => void): Promise<Box> {
  let meter: Meter | undefined;
  try {
    const attached = await container.attach({ hijack: true, stream: true, stdin: true, stdout: true });
    meter = new Meter(attached as Duplex);
    await container.start();
    const driver = await container.exec(driverOptions(launch));
    return boxOf(driver, await driver.start({ hijack: true, stdin: true }), meter, discard);
  } catch (error) {
    meter?.close();
    discard();
    throw error;
  }
}

function boxOf(driver: Docker.Exec, connection: Duplex, meter: Meter, discard: () => void): Box {
  const { stdout, stderr, done } = splitOutput(connection);
  let isKilled = false;

  const exited = done.then(async (): Promise<SandboxEnd> => {
    if (isKilled) return { cause: "stopped" };
    const exitCode = await findExitCode(driver).catch(() => undefined);
    // The game can't end the meter, so without an answer from it the container was ended from outside.
    await meter.read();
    return exitCode === undefined || meter.isGone ? { cause: "lost" } : { cause: "exit", exitCode };
  });

  return {
    kind: "docker",
    stdin: connection,
    stdout,
    stderr,
    exited,
    readEveryMs: 1000,
    read: () => meter.read(),
    async kill() {
      if (isKilled) return;
      isKilled = true;
      meter.close();
      connection.destroy();
      discard();
    },
  };
}

/** The engine may close the driver's output a moment before it records the exit. */
async function findExitCode(driver: Docker.Exec): Promise<number | undefined> {
  for (let look = 0; look < EXIT_CODE_LOOKS; look += 1) {
    const { ExitCode } = await driver.inspect();
    if (ExitCode !== null) return ExitCode;
    await setTimeout(100);
  }
  return undefined;
}
