// Builds what the package ships. npm runs this after an install in a checkout, for `npm pack`, and for a git URL.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

// `npx playmark` links the checkout on each call, and must not rebuild it under another that is running.
if (process.env.npm_command === "exec" && existsSync("dist/main.js")) process.exit(0);

// Stdout is for npm's own answer, such as the tarball's name.
const run = (program, ...args) => execFileSync(program, args, { stdio: ["ignore", 2, 2] });

// `npm pack` in a new clone, and a global install from git, come here with no development packages.
if (!existsSync("node_modules/esbuild")) {
  run("npm", "ci", "--global=false", "--prefix=.", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
await import("./bundle.js");
run(process.execPath, "node_modules/typescript/bin/tsc", "-p", "infra/build/tsconfig.library.json");
