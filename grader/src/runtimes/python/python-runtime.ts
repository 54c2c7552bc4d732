import { join } from "node:path";
import { DRIVER_FOLDER, hostFolders, imageName, type SandboxProgram } from "../../sandbox/index.ts";
import type { Runtime, RuntimeRequest } from "../runtime.ts";
import { buildDriver } from "./build-driver.ts";
import { findProject } from "./find-project.ts";
import { getInterpreter, type Library } from "./interpreter.ts";
import type { GameLibrary } from "./modules.ts";

const MEMORY_MB = 512;
const IMAGE_PYTHON = "/usr/local/bin/python3";

interface PythonRuntimeSetup {
  /** Also the name of the runtime's folder. */
  id: string;
  name: GameLibrary;
  library: Library;
  /** What the library needs of this machine, beyond shared libraries. */
  hostPaths?: string[];
}

function launch(python: string, { name }: PythonRuntimeSetup, wanted: string | undefined) {
  return {
    // With -S, no package that happens to be installed on a machine can change a grade.
    command: [python, "-S", "-B", "-c", `from playmark_${name}.main import main; main()`],
    env: {
      PYTHONPATH: DRIVER_FOLDER,
      PYTHONHASHSEED: "0",
      PYTHONUTF8: "1",
      LC_ALL: "C",
      TZ: "UTC0",
      PATH: "/usr/bin:/bin",
      PLAYMARK_PYTHON_WANTED: wanted ?? "",
    },
  };
}

function program(setup: PythonRuntimeSetup, wanted: string | undefined): SandboxProgram {
  const prepare = async () => {
    const interpreter = getInterpreter(wanted, setup.library);
    const { prefix, libraryFolder } = interpreter;
    const sources = ["python", setup.id].map((folder) => `grader/src/runtimes/${folder}/driver`);
    const driver = { host: await buildDriver(sources, interpreter), inside: DRIVER_FOLDER };
    const paths = [interpreter.program, join(prefix, "lib"), libraryFolder, "/bin/sh"];
    const { command, env } = launch(interpreter.program, setup, wanted);
    return {
      command,
      env: { ...env, PLAYMARK_LIBRARY_FOLDER: libraryFolder },
      folders: [...hostFolders(...paths, ...(setup.hostPaths ?? [])), driver],
    };
  };
  let prepared: ReturnType<typeof prepare> | undefined;
  return {
    id: `${setup.id}@${wanted ?? "any"}`,
    memoryMb: MEMORY_MB,
    docker: () => ({ ...launch(IMAGE_PYTHON, setup, wanted), image: imageName(setup.id) }),
    bubblewrap: () => {
      prepared ??= prepare().catch((error: unknown) => {
        prepared = undefined;
        throw error;
      });
      return prepared;
    },
  };
}

export function pythonRuntime(setup: PythonRuntimeSetup): Runtime {
  const programs = new Map<string | undefined, SandboxProgram>();
  return {
    id: setup.id,
    language: "Python",
    program({ version }: RuntimeRequest) {
      const wanted = version?.split(".").slice(0, 2).join(".");
      const known = programs.get(wanted) ?? program(setup, wanted);
      programs.set(wanted, known);
      return known;
    },
    findProject: async (submission, request) => findProject(submission, setup.name, request.entry, request.title),
  };
}
