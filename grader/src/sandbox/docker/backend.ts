import { messageOf } from "../../package/index.ts";
import type { Backend } from "../box.ts";
import type { Environment } from "../tools-folder.ts";
import { containerOptions } from "./container-options.ts";
import { connectEngine, statusOf, unavailable } from "./engine.ts";
import { launchContainer } from "./launch.ts";
import { removeContainer, removeLeftovers } from "./leftovers.ts";

/** Throws, with the fix, unless an engine answers and can hold a container to our limits. */
export async function openDocker(env: Environment): Promise<Backend> {
  const docker = await connectEngine(env);
  const ociRuntime = env.PLAYMARK_DOCKER_RUNTIME || undefined;
  const { MemoryLimit, PidsLimit, Runtimes } = await docker.info();
  // Such an engine would run the container all the same, with a warning.
  if (!MemoryLimit || !PidsLimit) {
    throw unavailable("The Docker engine can't limit memory and processes. Give it the memory and pids cgroups.");
  }
  if (ociRuntime && !Object.hasOwn(Runtimes, ociRuntime)) {
    const known = Object.keys(Runtimes).join(", ");
    throw unavailable(`PLAYMARK_DOCKER_RUNTIME is "${ociRuntime}", and the Docker engine has only: ${known}.`);
  }

  // No grade waits for a removal. One that fails is left to the engine, which removes whatever has ended.
  const removals = new Set<Promise<unknown>>();
  function inBackground(removal: Promise<unknown>): void {
    const settled = removal.catch(() => {}).finally(() => removals.delete(settled));
    removals.add(settled);
  }
  inBackground(removeLeftovers(docker));

  return {
    async findObstacle(program) {
      let image = "";
      try {
        image = program.docker().image;
        await docker.getImage(image).inspect();
        return undefined;
      } catch (error) {
        if (statusOf(error) !== 404) return messageOf(error);
        return `The Docker engine has no image ${image}. Build it with "playmark build-images".`;
      }
    },
    async launch(program, quota) {
      const { image, ...launch } = program.docker();
      const container = await docker.createContainer(containerOptions(image, quota, ociRuntime));
      return launchContainer(container, launch, () => inBackground(removeContainer(container)));
    },
    async close() {
      await Promise.all(removals);
    },
  };
}
