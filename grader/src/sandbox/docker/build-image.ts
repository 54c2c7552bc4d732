import { createInterface } from "node:readline";
import { PlaymarkError, packageFile } from "../../package/index.ts";
import { dockerfileOf, imageFiles, imageName } from "../image-name.ts";
import type { Environment } from "../tools-folder.ts";
import { connectEngine } from "./engine.ts";

export interface BuildOptions {
  /** The image to build on, in place of the Dockerfile's own choice. */
  base?: string;
  env?: Environment;
  onOutput?: (text: string) => void;
}

/** Builds a runtime's image in the engine, and gives its name. */
export async function buildImage(runtimeId: string, options: BuildOptions = {}): Promise<string> {
  const { base, env = process.env, onOutput } = options;
  const docker = await connectEngine(env);
  const name = imageName(runtimeId);
  const progress = await docker.buildImage(
    { context: packageFile(), src: imageFiles(runtimeId) },
    { t: name, dockerfile: dockerfileOf(runtimeId), buildargs: base ? { BASE: base } : {}, forcerm: true },
  );
  let lastOutput = "";
  // A build that fails still has the status 200.
  for await (const line of createInterface({ input: progress })) {
    const { stream = "", error }: { stream?: string; error?: string } = JSON.parse(line || "{}");
    if (error) throw new PlaymarkError("system", "image-failed", `${name} was not built: ${error}\n${lastOutput}`);
    lastOutput = (lastOutput + stream).slice(-1000);
    onOutput?.(stream);
  }
  return name;
}
