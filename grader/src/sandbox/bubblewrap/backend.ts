import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { messageOf, PlaymarkError, readLimits } from "../../package/index.ts";
import type { Backend } from "../box.ts";
import { findProgram } from "../find-program.ts";
import { quotaOf } from "../quota.ts";
import type { Environment } from "../tools-folder.ts";
import { commandLine, type HostPrograms } from "./command-line.ts";
import { launchBubblewrap } from "./launch.ts";
import { isSupported, seccompFilter } from "./seccomp-filter.ts";

const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";

/** Throws, with the fix, unless a trial sandbox runs on this machine. */
export async function openBubblewrap(env: Environment): Promise<Backend> {
  if (process.platform !== "linux" || !isSupported(process.arch)) {
    throw unavailable("Bubblewrap needs Linux on x64 or arm64. On this machine, use Docker.");
  }
  const filter = seccompFilter(process.arch);
  const host = await findHostPrograms(env);
  await runTrial(host, filter);
  return {
    findObstacle: (program) => program.bubblewrap().then(() => undefined, messageOf),
    launch: async (program, quota) =>
      launchBubblewrap(commandLine(host, await program.bubblewrap(), quota), filter, quota),
    close: async () => {},
  };
}

async function findHostPrograms(env: Environment): Promise<HostPrograms> {
  const get = (name: string, systemPackage: string): string => {
    const path = findProgram(name, env);
    if (path) return path;
    throw unavailable(`${name} is not installed. Run "playmark setup", or install the package ${systemPackage}.`);
  };
  const bwrap = get("bwrap", "bubblewrap");
  const { stdout: help } = await promisify(execFile)(bwrap, ["--help"]);
  return {
    bwrap,
    prlimit: get("prlimit", "util-linux"),
    setpriv: get("setpriv", "util-linux"),
    unshare: get("unshare", "util-linux"),
    canSizeScratch: help.includes("--size"),
  };
}

async function runTrial(host: HostPrograms, filter: Buffer): Promise<void> {
  const quota = quotaOf({ memoryMb: 64 }, readLimits());
  const trial = { command: ["/true"], env: {}, folders: [{ host: "/bin/true", inside: "/true" }] };
  try {
    const box = await launchBubblewrap(commandLine(host, trial, quota), filter, quota);
    const [complaint, { exitCode }] = await Promise.all([text(box.stderr), box.exited]);
    await box.kill();
    if (exitCode !== 0) throw new Error(complaint.trim());
  } catch (cause) {
    const failure = `Bubblewrap can't make a sandbox (${messageOf(cause)}).`;
    if (existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, "utf8").trim() === "1") {
      const fix = 'AppArmor limits user namespaces here. "playmark setup" gives bubblewrap a profile that allows them.';
      throw new PlaymarkError("system", "apparmor", `${failure} ${fix}`, { cause });
    }
    const fix = "It needs user namespaces (sysctl user.max_user_namespaces above 0), which most containers refuse.";
    throw unavailable(`${failure} ${fix}`, { cause });
  }
}

function unavailable(message: string, options?: ErrorOptions): PlaymarkError {
  return new PlaymarkError("system", "no-sandbox", message, options);
}
