import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { toolsFolder } from "@playmark/grader/sandbox";
import { announce, runStep } from "./run-step.ts";

function locate() {
  const manifest = createRequire(packageFile("package.json")).resolve("better-sqlite3/package.json");
  const { version } = JSON.parse(readFileSync(manifest, "utf8"));
  const folder = dirname(manifest);
  return {
    manifest,
    folder,
    binding: join(folder, "build/Release/better_sqlite3.node"),
    kept: join(toolsFolder(), `better-sqlite3-${version}-node-${process.versions.modules}-${process.arch}.node`),
  };
}

/** Tried in a child, since a binding for another Node can crash the process that loads it. */
export async function sqliteLoads(): Promise<boolean> {
  const { folder, binding } = locate();
  const trial = [process.execPath, "-e", 'new (require("./"))(":memory:")'];
  return existsSync(binding) && (await runStep(trial, { cwd: folder })).ok;
}

/** Gets better-sqlite3's native part without a compiler, if it can: from an earlier build, or ready-made. */
export async function fetchSqliteBinding(): Promise<boolean> {
  if (await sqliteLoads()) return true;
  const { manifest, folder, binding, kept } = locate();
  if (existsSync(kept)) copyInPlace(kept, binding);
  else await runStep([process.execPath, createRequire(manifest).resolve("prebuild-install/bin.js")], { cwd: folder });
  return sqliteLoads();
}

export async function compileSqliteBinding(): Promise<boolean> {
  const { folder, binding, kept } = locate();
  // Its own -O3 takes about four times as long to compile, and SQLite is a small part of any request.
  const env = { JOBS: "max", CFLAGS: process.env.CFLAGS ?? "-Og", CXXFLAGS: process.env.CXXFLAGS ?? "-O1" };
  const built = await announce("Compiling better-sqlite3 (about a minute)", () =>
    runStep(["npm", "run", "build-release"], { cwd: folder, env }),
  );
  if (built) copyInPlace(binding, kept);
  return built;
}

function copyInPlace(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, `${to}.${process.pid}`);
  renameSync(`${to}.${process.pid}`, to);
}
