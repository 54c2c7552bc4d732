import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { messageOf, packageFile } from "@playmark/grader/package";
import { findProgram, toolsFolder } from "@playmark/grader/sandbox";
import { runStep, type StepResult } from "../setup/run-step.ts";
import { findLayoutFaults } from "./import-rules.ts";

/** Gives nothing where its tool isn't installed. */
type StaticCheck = (files: string[]) => Promise<StepResult | undefined>;

const isDriver = (extension: string) => (file: string) =>
  file.startsWith("grader/") && file.endsWith(extension) && !file.includes("/testing/");

const CHECKS: Record<string, StaticCheck> = {
  biome: () => runTool("biome", ["check", "--error-on-warnings", "."]),
  types: () => runTool("turbo", ["run", "typecheck", "--continue", "--output-logs=errors-only"]),
  "import rules": async (files) => {
    const faults = await findLayoutFaults(packageFile(), files).catch((error) => [messageOf(error)]);
    return { ok: faults.length === 0, output: faults.join("\n") };
  },
  actionlint: () => runTool("actionlint", ["infra/templates/github-workflow.yml"]),
  ruff: (files) => runTool("ruff", ["check", ...files.filter(isDriver(".py"))]),
  mypy: (files) => runTool("mypy", ["--strict", ...files.filter(isDriver(".py"))]),
};

/** Lint, types and the import rules, each with its line on stdout. */
export async function runStaticChecks(): Promise<{ failed: string[]; skipped: string[] }> {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: packageFile(),
    encoding: "utf8",
  });
  const files = listing.split("\0").filter((file) => file && existsSync(packageFile(file)));
  const outcome = { failed: [] as string[], skipped: [] as string[] };
  await Promise.all(
    Object.entries(CHECKS).map(async ([name, check]) => {
      const result = await check(files);
      if (!result) outcome.skipped.push(name);
      else if (!result.ok) outcome.failed.push(name);
      console.log(`${name}: ${result ? (result.ok ? "ok" : `FAILED\n${result.output}`) : "skipped, not installed"}`);
    }),
  );
  return outcome;
}

async function runTool(name: string, args: string[]): Promise<StepResult | undefined> {
  const folders = [
    packageFile("node_modules/.bin"),
    ...["lint", "jdk-25"].map((tool) => join(toolsFolder(), tool, "bin")),
  ];
  const program = findProgram(name, { PATH: [...folders, process.env.PATH].join(delimiter) });
  return program
    ? runStep([program, ...args], { cwd: packageFile(), env: { TURBO_TELEMETRY_DISABLED: "1" } })
    : undefined;
}
