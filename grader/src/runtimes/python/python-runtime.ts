import { join } from "node:path";
import { DRIVER_FOLDER, hostFolders, imageName, type SandboxProgram } from "../../sandbox/index.ts";
import type { Runtime, RuntimeRequest } from "../runtime.ts";
import { buildDriver } from "./build-driver.ts";
import { findProject } from "./find-project.ts";
import { getInterpreter, type Library } from "./interpreter.ts";
import type { GameLibrary } from "./modules.ts";

const MEMORY_MB = 512;
/** An image has a link here for each of its runtime's versions. Where the base lacks one, it leads to the base's own. */
const IMAGE_PYTHONS = "/opt/playmark/python";
/** The errors that a program gives on a Python older than its own. A wrong indent is an error in every version, but Python 2 lets tabs and spaces mix. */
const DEPENDS_ON_VERSION = /^(Syntax|Tab|Attribute|Type|Import|ModuleNotFound)Error|^turtle\.TurtleGraphicsError/;

interface PythonRuntimeSetup {
  /** Also the name of the runtime's folder. */
  id: string;
  name: GameLibrary;
  library: Library;
  /** Whether the driver can put an actor elsewhere. */
  stages: boolean;
  /** The Pythons to run its games on. The first is the current one. */
  versions: [string, ...string[]];
  /** The current version of the library, where that is not part of Python. */
  libraryVersion?: string;
  /** Compiles with the newest Python, where the library isn't built for that one. */
  newestSyntax?: () => SandboxProgram;
  /** What the library needs of this machine, beyond shared libraries. */
  hostPaths?: string[];
  ignoresKeyRepeats?: boolean;
}

function launch(python: string, { name }: PythonRuntimeSetup, wanted: string | undefined) {
  return {
    // With -S the driver decides which installed packages a game can import. Its own imports leave no garbage to collect.
    command: [python, "-S", "-B", "-c", `import gc; gc.disable(); from playmark_${name}.main import main; main()`],
    env: {
      PYTHONPATH: DRIVER_FOLDER,
      PYTHONHASHSEED: "0",
      PYTHONUTF8: "1",
      OPENBLAS_NUM_THREADS: "1",
      LC_ALL: "C",
      TZ: "UTC0",
      PATH: "/usr/bin:/bin",
      PLAYMARK_PYTHON_WANTED: wanted ?? "",
    },
  };
}

/** Runs on `version` where that is installed. `wanted` is the version that the rubric names. */
function program(setup: PythonRuntimeSetup, version: string, wanted: string | undefined): SandboxProgram {
  const imagePython = `${IMAGE_PYTHONS}/${setup.versions.includes(version) ? version : setup.versions[0]}`;
  const prepare = async () => {
    const interpreter = getInterpreter([version, setup.versions[0]], setup.library);
    const { prefix, libraryFolder } = interpreter;
    const sources = ["python", setup.id].map((folder) => `grader/src/runtimes/${folder}/driver`);
    const driver = { host: await buildDriver(sources, interpreter), inside: DRIVER_FOLDER };
    const paths = [interpreter.program, join(prefix, "lib"), join(prefix, "share/zoneinfo"), libraryFolder, "/bin/sh"];
    const { command, env } = launch(interpreter.program, setup, wanted);
    return {
      command,
      env: { ...env, ...(interpreter.isSystem && { PLAYMARK_SYSTEM_PACKAGES: libraryFolder }) },
      folders: [...hostFolders(...paths, ...(setup.hostPaths ?? [])), driver],
    };
  };
  let prepared: ReturnType<typeof prepare> | undefined;
  return {
    id: `${setup.id}@${version} for ${wanted ?? "any"}`,
    memoryMb: MEMORY_MB,
    docker: () => ({ ...launch(imagePython, setup, wanted), image: imageName(setup.id) }),
    bubblewrap: () => {
      prepared ??= prepare().catch((error: unknown) => {
        prepared = undefined;
        throw error;
      });
      return prepared;
    },
  };
}

/** `3.10` of `3.10.4`. */
function minorVersion(version: string | undefined): string | undefined {
  return version?.split(".").slice(0, 2).join(".");
}

export function pythonRuntime(setup: PythonRuntimeSetup): Runtime {
  const programs = new Map<string, SandboxProgram>();
  function programOn(version: string, request: RuntimeRequest): SandboxProgram {
    const made = program(setup, version, minorVersion(request.version));
    if (!programs.has(made.id)) programs.set(made.id, made);
    return programs.get(made.id) ?? made;
  }
  const [current] = setup.versions;
  return {
    id: setup.id,
    language: "Python",
    ignoresKeyRepeats: setup.ignoresKeyRepeats,
    abilities: { stages: setup.stages, calls: false, ownTests: true, repeatsKeys: false },
    program: (request) => programOn(minorVersion(request.version) ?? current, request),
    versions: {
      current: { Python: current, ...(setup.libraryVersion && { [setup.name]: setup.libraryVersion }) },
      programs: (request) => setup.versions.map((version) => programOn(version, request)),
      newestSyntax: setup.newestSyntax,
      mayExplain: ({ message }) => DEPENDS_ON_VERSION.test(message),
    },
    findProject: async (submission, request) => findProject(submission, setup.name, request.entry, request.title),
  };
}
