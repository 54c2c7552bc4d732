import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import type Docker from "dockerode";
import { statusOf } from "./engine.ts";

const MACHINE_LABEL = "playmark.machine";
const PID_LABEL = "playmark.pid";
/** Far longer than a living worker takes between making a container and starting it. */
const ABANDONED_AFTER_SECONDS = 600;

export function ownerLabels(): Record<string, string> {
  return { [MACHINE_LABEL]: machineName(), [PID_LABEL]: `${process.pid}` };
}

/** Names the place where our process ids mean something: workers in containers share a host and not its ids. */
function machineName(): string {
  if (process.platform !== "linux") return hostname();
  return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${readlinkSync("/proc/self/ns/pid")}`;
}

/**
 * Removes the containers of dead workers, and tells how many. A running container ends by itself with its worker's
 * connection, so these are the few that a worker made and didn't live to start.
 */
export async function removeLeftovers(docker: Docker): Promise<number> {
  const containers = await docker.listContainers({ all: true, filters: { label: [MACHINE_LABEL] } });
  const leftovers = containers.filter(({ Labels, State, Created }) => {
    const ownerIsDead = Labels[MACHINE_LABEL] === machineName() && !isAlive(Number(Labels[PID_LABEL]));
    return ownerIsDead || (State !== "running" && Date.now() / 1000 - Created > ABANDONED_AFTER_SECONDS);
  });
  await Promise.all(leftovers.map(({ Id }) => removeContainer(docker.getContainer(Id))));
  return leftovers.length;
}

export async function removeContainer(container: Docker.Container): Promise<void> {
  try {
    await container.remove({ force: true }).catch((error) => {
      // The engine is removing it already.
      if (statusOf(error) === 409) return container.wait({ condition: "removed" });
      throw error;
    });
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
