import { hostFolders } from "../host-folders.ts";
import type { SandboxProgram } from "../sandbox.ts";

/** A program that is a few lines of Python, in place of a driver. */
export function pythonProgram(code: string, image: string, folders: string[] = []): SandboxProgram {
  const launch = {
    command: ["python3", "-u", "-c", `import os, sys, time\n${code}`],
    env: { PATH: "/usr/local/bin:/usr/bin" },
  };
  return {
    id: code,
    memoryMb: 128,
    docker: () => ({ ...launch, image }),
    bubblewrap: async () => ({ ...launch, folders: hostFolders("/usr/bin/python3", ...folders) }),
  };
}
