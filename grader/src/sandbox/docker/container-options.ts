import type Docker from "dockerode";
import { backstopCpuSeconds, NOBODY, OPEN_FILES, type Quota } from "../quota.ts";
import { type Launch, SCRATCH_FOLDER } from "../sandbox.ts";
import { ownerLabels } from "./leftovers.ts";
import { METER_COMMAND } from "./meter.ts";

/** Not the game's user, so the game can't signal the meter or reach its pipes. */
const METER_USER = NOBODY - 1;
const CORES = 2;
const CPU_PERIOD_US = 100_000;
const SCRATCH_FILES = 50_000;

export function containerOptions(image: string, quota: Quota, ociRuntime?: string): Docker.ContainerCreateOptions {
  const ulimit = (Name: string, value: number) => ({ Name, Soft: value, Hard: value });
  return {
    Image: image,
    Entrypoint: METER_COMMAND,
    Cmd: [],
    User: `${METER_USER}:${METER_USER}`,
    Hostname: "playmark",
    Labels: ownerLabels(),
    AttachStdin: true,
    AttachStdout: true,
    OpenStdin: true,
    StdinOnce: true,
    NetworkDisabled: true,
    HostConfig: {
      Runtime: ociRuntime,
      AutoRemove: true,
      Init: true,
      NetworkMode: "none",
      // Its own, and without /dev/shm.
      IpcMode: "none",
      ReadonlyRootfs: true,
      Tmpfs: { [SCRATCH_FOLDER]: `exec,nosuid,nodev,mode=1777,size=${quota.scratchBytes},nr_inodes=${SCRATCH_FILES}` },
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      Memory: quota.memoryBytes,
      MemorySwap: quota.memoryBytes,
      // One more for the meter, which leaves a game as many as under bubblewrap.
      PidsLimit: quota.processes + 1,
      CpuPeriod: CPU_PERIOD_US,
      CpuQuota: CORES * CPU_PERIOD_US,
      Ulimits: [
        ulimit("cpu", backstopCpuSeconds(quota)),
        ulimit("nofile", OPEN_FILES),
        ulimit("core", 0),
        ulimit("msgqueue", 0),
      ],
      LogConfig: { Type: "none", Config: {} },
    },
  };
}

export function driverOptions({ command, env }: Launch): Docker.ExecCreateOptions {
  const variables = Object.entries({ HOME: SCRATCH_FOLDER, ...env }).map((variable) => variable.join("="));
  return {
    // `env -i` drops the image's own variables.
    Cmd: ["/usr/bin/env", "-i", ...variables, ...command],
    User: `${NOBODY}:${NOBODY}`,
    WorkingDir: SCRATCH_FOLDER,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
  };
}
