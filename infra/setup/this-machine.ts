import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { findProgram, toolsFolder } from "@playmark/grader/sandbox";
import type { Machine } from "./needs.ts";

export function thisMachine(): Machine {
  return {
    isRoot: process.getuid?.() === 0,
    hasDockerHost: Boolean(process.env.DOCKER_HOST),
    hasProgram: (name) => findProgram(name) !== undefined,
    hasFile,
    hasTool: (path) => existsSync(join(toolsFolder(), path)),
    findOffered,
  };
}

function hasFile(pattern: string): boolean {
  const [, folder, start = "", rest = ""] = /^([^*]*\/)([^*/]*)\*(.*)$/.exec(pattern) ?? [];
  if (!folder) return existsSync(pattern);
  return (
    existsSync(folder) && readdirSync(folder).some((name) => name.startsWith(start) && hasFile(folder + name + rest))
  );
}

function findOffered(names: string[]): string[] | undefined {
  const aptCache = findProgram("apt-cache");
  if (!aptCache) return undefined;
  if (names.length === 1) return names;
  const { stdout } = spawnSync(aptCache, ["policy", ...names], { encoding: "utf8", env: { LC_ALL: "C" } });
  const offered = names.filter((name) => new RegExp(`^${name}:\\n.*\\n  Candidate: [^(]`, "m").test(stdout));
  // Before its first update apt knows no package. The plan is made again after that.
  return offered.length > 0 ? offered : names;
}
