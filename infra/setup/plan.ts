import type { Machine, Need } from "./needs.ts";

export interface Plan {
  apt: string[];
  conda: NonNullable<Need["conda"]>[];
  /** What set-up can't install on this machine. */
  byHand: string[];
}

/** How to meet the needs that `machine` doesn't. */
export function planFor(needs: Need[], machine: Machine): Plan {
  const plan: Plan = { apt: [], conda: [], byHand: [] };
  for (const need of needs.filter((need) => !need.isMet(machine))) {
    if (need.conda && machine.hasProgram("micromamba")) {
      plan.conda.push(need.conda);
      continue;
    }
    const chosen = need.apt?.map((names) => machine.findOffered([names].flat())?.[0]);
    if (chosen?.every((name) => name !== undefined)) plan.apt = [...new Set([...plan.apt, ...chosen])];
    else plan.byHand.push(need.title);
  }
  return plan;
}
