import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { create } from "tar";

/** A git repository with this checkout's files as they are now, and nothing built. */
export function copyCheckout(folder) {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: packageFile(),
    encoding: "utf8",
  });
  for (const file of listing.split("\0").filter((file) => file && existsSync(packageFile(file)))) {
    cpSync(packageFile(file), join(folder, file));
  }
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"].flatMap((s) => [
    "-c",
    s,
  ]);
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "Test"],
  ]) {
    execFileSync("git", [...settings, ...args], { cwd: folder });
  }
}

/** A user's environment for npm, in which better-sqlite3 takes this checkout's binary and nothing is compiled. */
export function quickInstallEnvironment(prebuilds) {
  const sqlite = packageFile("node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(prebuilds);
  create({ sync: true, gzip: true, cwd: sqlite, file: join(prebuilds, name) }, ["build/Release/better_sqlite3.node"]);
  const fromNpmTest = /^(npm_(package|lifecycle|command|config_local_prefix)|NODE_ENV$|INIT_CWD$)/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !fromNpmTest.test(name))),
    PATH: process.env.PATH.split(":")
      .filter((folder) => !folder.includes("node_modules/.bin"))
      .join(":"),
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    // The SSH library under dockerode would spend a minute on native parts that it can do without.
    CC: "false",
    CXX: "false",
  };
}
