import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { packageFile } from "@playmark/grader/package";

const benchmarks = readdirSync(packageFile("infra/bench"))
  .filter((file) => /^[^.]+\.ts$/.test(file))
  .map((file) => file.replace(/\.ts$/, ""));
const [name, ...args] = process.argv.slice(2);

if (name && !benchmarks.includes(name)) {
  console.error(`There is no benchmark "${name}". Choose from: ${benchmarks.join(", ")}.`);
  process.exit(2);
}

console.log(
  `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`,
);
// One process each, so that none inherits another's heap or compiled code.
for (const benchmark of name ? [name] : benchmarks) {
  console.log(`\n## ${benchmark}`);
  const script = packageFile("infra/bench", `${benchmark}.ts`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", script, ...args], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
