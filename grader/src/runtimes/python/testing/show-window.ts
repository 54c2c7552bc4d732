// Runs a turtle or pygame game in a real window, under Xvfb in a sandbox, and saves screenshots:
//   npx tsx show-window.ts PATH [entry:NAME] wait:1 key:Up keydown:w keyup:w type:Ann line:w click:960,540 shot:a.png
import { writeFile } from "node:fs/promises";
import { playInRealWindow } from "./real-window.ts";

const [path = ".", ...words] = process.argv.slice(2);
const steps = words.map((word) => word.split(/:(.*)/s, 2));
const valuesOf = (action: string) => steps.flatMap(([name, value = ""]) => (name === action ? [value] : []));

const { screenshots, exitCode, output } = await playInRealWindow(path, steps, valuesOf("entry")[0]);
for (const [at, file] of valuesOf("shot").entries()) await writeFile(file, screenshots[at] ?? "", "base64");
process.stdout.write(`${output}\n${exitCode === null ? "Still running." : `Exited with ${exitCode}.`}\n`);
