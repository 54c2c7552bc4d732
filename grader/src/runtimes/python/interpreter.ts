import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PlaymarkError } from "../../package/index.ts";
import { toolsFolder } from "../../sandbox/index.ts";

/** Those that the driver runs on, the likeliest to play a student's game as written first. */
const VERSIONS = ["3.10", "3.11", "3.12", "3.13", "3.14"];
const SYSTEM_PREFIXES = ["/usr", "/usr/local"];

export interface Interpreter {
  program: string;
  /** `3.10` */
  version: string;
  /** The folder that holds its `bin` and `lib`. */
  prefix: string;
  /** The folder that holds the library that the game is written in. */
  libraryFolder: string;
}

export interface Library {
  /** The file that shows it to be installed, below one of an interpreter's module folders. */
  file: string;
  /** How to get it. */
  advice: string;
}

function inspect(path: string, library: Library): Interpreter | undefined {
  if (!existsSync(path)) return undefined;
  const program = realpathSync(path);
  const version = basename(program).replace("python", "");
  const prefix = dirname(dirname(program));
  const standard = ["lib", "lib64"].map((lib) => join(prefix, lib, `python${version}`));
  const folders = standard.flatMap((folder) => [folder, join(folder, "site-packages")]);
  // Debian's packages serve only its default Python.
  if (existsSync("/usr/bin/python3") && program === realpathSync("/usr/bin/python3")) {
    folders.push("/usr/lib/python3/dist-packages", `/usr/local/lib/python${version}/dist-packages`);
  }
  const libraryFolder = folders.find((folder) => existsSync(join(folder, library.file)));
  return libraryFolder && VERSIONS.includes(version) ? { program, version, prefix, libraryFolder } : undefined;
}

function placesOf(version: string): string[] {
  return [join(toolsFolder(), `python-${version}`), ...SYSTEM_PREFIXES].map((prefix) =>
    join(prefix, "bin", `python${version}`),
  );
}

/** The wanted version where it is installed with the library, else the system's Python, else any that will do. */
export function getInterpreter(wanted: string | undefined, library: Library): Interpreter {
  const paths = [
    ...(wanted && VERSIONS.includes(wanted) ? placesOf(wanted) : []),
    ...SYSTEM_PREFIXES.map((prefix) => join(prefix, "bin/python3")),
    ...VERSIONS.flatMap(placesOf),
  ];
  for (const path of paths) {
    const interpreter = inspect(path, library);
    if (interpreter) return interpreter;
  }
  throw new PlaymarkError("system", "runtime-missing", `No Python 3.10 or newer can run this game. ${library.advice}`);
}
