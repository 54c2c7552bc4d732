import { readdirSync, readFileSync } from "node:fs";

/** The ids of this machine's processes whose command line holds `marker`. */
export function processesMarked(marker: string): number[] {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(marker);
      } catch {
        return false;
      }
    });
}
