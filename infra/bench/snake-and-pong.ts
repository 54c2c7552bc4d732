// The CPU time of grading a Snake or a Pong, against what Playmark 0.1 needs for the same games in the same run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { hold } from "./service/results.ts";
import { cpuMsOfGrading } from "./service/yardstick.ts";

const RELEASE_COMMIT = "5e21ad0";
const TARGET_SHARE = 0.5;
/** The two take turns, since a shared machine changes its speed by the minute. The first round only warms them up. */
const ROUNDS = 5;
const SEEDS_IN_A_ROUND = 2;

function buildRelease(folder: string): void {
  const tar = execFileSync("git", ["archive", RELEASE_COMMIT], { cwd: packageFile(), maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x"], { cwd: folder, input: tar });
  symlinkSync(packageFile("node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["infra/build/bundle.js"], { cwd: folder, stdio: "inherit" });
}

const release = mkdtempSync(join(tmpdir(), "playmark-release-"));
try {
  buildRelease(release);
  for (const rubric of ["snake", "pong"]) {
    const solutions = ["turtle", "pygame"].map((name) => packageFile("fixtures", rubric, "solutions", name));
    const batch = Array.from({ length: SEEDS_IN_A_ROUND }, () => solutions).flat();
    const meanMs = { today: 0, release: 0 };
    for (let round = 0; round < ROUNDS; round++) {
      const weight = round === 0 ? 0 : 1 / (ROUNDS - 1);
      meanMs.today += weight * (await cpuMsOfGrading(rubric, batch));
      meanMs.release += weight * (await cpuMsOfGrading(rubric, batch, release));
    }
    const share = meanMs.today / meanMs.release;
    console.log(
      `${rubric}: ${meanMs.today.toFixed(0)} ms of CPU for each; Playmark 0.1: ${meanMs.release.toFixed(0)} ms`,
    );
    hold(`${rubric} ÷ Playmark 0.1: ${share.toFixed(2)}`, `at most ${TARGET_SHARE}`, share <= TARGET_SHARE);
  }
} finally {
  rmSync(release, { recursive: true });
}
