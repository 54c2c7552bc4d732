// The first step of `npm start` and `npm test`. It runs before any npm package is there, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function run(program, ...args) {
  const { status } = spawnSync(program, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

function hasPackages() {
  if (!existsSync("node_modules/.package-lock.json")) return false;
  const installed = readJson("node_modules/.package-lock.json").packages;
  return Object.entries(readJson("package-lock.json").packages)
    .filter(([path, { optional }]) => path.startsWith("node_modules/") && !optional)
    .every(([path, { version }]) => path in installed && installed[path].version === version);
}

const oldestNode = readJson("package.json").engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldestNode, "en", { numeric: true }) < 0) {
  console.error(`Playmark needs Node ${oldestNode} or newer, and this is ${process.versions.node}.`);
  process.exit(1);
}

// The one package with native code is built by set-up, once there is a compiler.
if (!hasPackages())
  run("npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error");
run(process.execPath, "infra/build/bundle.js");
run(process.execPath, "services/cli/bin/playmark.js", "setup", ...process.argv.slice(2));
