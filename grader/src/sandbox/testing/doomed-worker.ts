// Holds a sandbox open until it is killed. Arguments: the kind, the image, Python code, and folders to show.
import { readLimits } from "../../package/index.ts";
import { openSandbox } from "../open-sandbox.ts";
import type { SandboxKind } from "../sandbox.ts";
import { pythonProgram } from "./python-program.ts";

const [kind, image = "", code = "", ...folders] = process.argv.slice(2);
const sandbox = await openSandbox({ kind: kind as SandboxKind });
const { stdout } = await sandbox.start(pythonProgram(code, image, folders), readLimits());
stdout.pipe(process.stdout);
