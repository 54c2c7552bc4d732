import { setTimeout as sleep } from "node:timers/promises";

const CROWD = 3;
const LULL_MS = 200;
const LONGEST_WAIT_MS = 10_000;

/** Notices when submissions arrive faster than they are stored, so that grading on the same cores can give way. */
export class Rush {
  private storing = 0;
  private crowdedAt = -Infinity;

  async count<T>(store: () => Promise<T>): Promise<T> {
    this.storing++;
    try {
      return await store();
    } finally {
      if (this.storing-- >= CROWD) this.crowdedAt = performance.now();
    }
  }

  /** Resolves at once where there is no rush. One that goes on slows grading down, and never stops it. */
  async giveWay(longestMs = LONGEST_WAIT_MS): Promise<void> {
    const isOn = () => this.storing >= CROWD || performance.now() - this.crowdedAt < LULL_MS;
    for (const end = performance.now() + longestMs; isOn() && performance.now() < end; ) await sleep(LULL_MS / 4);
  }
}
