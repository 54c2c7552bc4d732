import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type HostFolder, hostFolders, mountOrder } from "../host-folders.ts";
import { backstopCpuSeconds, MB, NOBODY, OPEN_FILES, type Quota } from "../quota.ts";
import { type Launch, SCRATCH_FOLDER } from "../sandbox.ts";

/** Where bubblewrap tells the id of the sandbox's first process. */
export const INFO_FD = 3;
/** Where it reads the seccomp filter. */
export const FILTER_FD = 4;

const PRLIMIT_INSIDE = "/opt/playmark/prlimit";
const THREAD_STACK_BYTES = 8 * MB;

/**
 * Mounts paths that are closed to other users, such as those in root's home, at /run/0, /run/1… and then becomes the
 * command after `--`. No process comes between us and bubblewrap, which would keep it from dying with us.
 */
const STAGE_SCRIPT = `mount -n -t tmpfs -o mode=755 stage /run
  index=0
  while [ "$1" != -- ]; do
    if [ -d "$1" ]; then mkdir /run/$index; else : >/run/$index; fi
    mount -n --rbind "$1" /run/$index
    index=$((index + 1))
    shift
  done
  shift
  exec env -i "$@"`;

export interface HostPrograms {
  bwrap: string;
  prlimit: string;
  setpriv: string;
  unshare: string;
  /** Bubblewrap before 0.7 can't size a tmpfs. The watchdog then holds scratch space within the memory limit. */
  canSizeScratch: boolean;
}

export interface CommandLine {
  argv: string[];
  /** The user and group to start it as, where not our own. */
  id?: number;
}

export function commandLine(host: HostPrograms, launch: Launch & { folders: HostFolder[] }, quota: Quota): CommandLine {
  const mounts = mountOrder([...hostFolders(), ...launch.folders, { host: host.prlimit, inside: PRLIMIT_INSIDE }]);
  if (process.getuid?.() !== 0) return { argv: sandboxed(host, launch, mounts, quota) };
  // The kernel's limits don't bind real user 0, whatever it is called inside, so root starts bubblewrap as nobody.
  const hidden = mounts.map((mount) => mount.host).filter((path) => !anyoneCanReach(path));
  if (hidden.length === 0) return { argv: sandboxed(host, launch, mounts, quota), id: NOBODY };
  const staged = mounts.map((mount) =>
    hidden.includes(mount.host) ? { ...mount, host: `/run/${hidden.indexOf(mount.host)}` } : mount,
  );
  return {
    argv: [
      ...[host.unshare, "--mount", "/bin/sh", "-ec", STAGE_SCRIPT, "stage", ...hidden, "--"],
      ...[host.setpriv, `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"],
      ...sandboxed(host, launch, staged, quota),
    ],
  };
}

function sandboxed(host: HostPrograms, { command, env }: Launch, mounts: HostFolder[], quota: Quota): string[] {
  return [
    ...[host.bwrap, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"],
    ...["--uid", `${NOBODY}`, "--gid", `${NOBODY}`, "--hostname", "playmark"],
    ...["--info-fd", `${INFO_FD}`, "--seccomp", `${FILTER_FD}`],
    ...(host.canSizeScratch ? ["--size", `${quota.scratchBytes}`] : []),
    ...["--tmpfs", SCRATCH_FOLDER, "--chdir", SCRATCH_FOLDER],
    ...mounts.flatMap((mount) => ["--ro-bind", mount.host, mount.inside]),
    ...["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/"],
    ...Object.entries({ HOME: SCRATCH_FOLDER, ...env }).flatMap((variable) => ["--setenv", ...variable]),
    // Set inside the new user namespace, the limit on processes counts this sandbox alone.
    ...["--", PRLIMIT_INSIDE, `--nproc=${quota.processes}`, `--nofile=${OPEN_FILES}`, "--core=0", "--msgqueue=0"],
    `--cpu=${backstopCpuSeconds(quota)}`,
    // It counts address space that was never touched, so it is only a backstop behind the watchdog.
    `--data=${2 * quota.memoryBytes + quota.processes * THREAD_STACK_BYTES}`,
    ...["--", ...command],
  ];
}

function anyoneCanReach(path: string): boolean {
  return [path, realpathSync(path)].every((start) => {
    for (let folder = dirname(start); folder !== "/"; folder = dirname(folder)) {
      if (!(statSync(folder).mode & 0o001)) return false;
    }
    return true;
  });
}
