import type { Evidence } from "../../report/report.ts";
import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import type { EdgeMode, Side } from "../../rubric/checks/settings.ts";
import type { CheckResult } from "../../scoring/index.ts";
import { blocked, fail, graderTrouble, partly, unsure } from "../../scoring/index.ts";
import { doubtIf } from "./wording.ts";

/** What the rubric wants at a side. A side for which it wants nothing isn't judged. */
export function wantedAt({ sides, mode }: CheckSettings<"edges">, side: Side): EdgeMode | undefined {
  return sides[side] ?? mode;
}

export const MODE_WORDS: Record<EdgeMode, { does: string; should: string }> = {
  respawn: { does: "is put back inside", should: "be put back inside" },
  reset: { does: "is put back where it began", should: "be put back where it began" },
  wrap: { does: "wraps around to the opposite edge", should: "wrap around to the opposite edge" },
  bounce: { does: "bounces back", should: "bounce back" },
  stop: { does: "is held there", should: "stop there" },
  end: { does: "ends the game", should: "end the game" },
  leave: { does: "goes out and stays out", should: "go out freely" },
};

/** One thing that was seen at one side, or that the side could not be reached. */
export interface EdgeReading {
  side: Side;
  /** `unseen`: the grader didn't get there. `unreachable`: the game gives no way there. */
  kind: "right" | "fault" | "unseen" | "unreachable";
  /** Readings with the same key are told in one sentence, which `say` makes from their sides. */
  key: string;
  say(where: string): string;
  /** The game does something about this side, if not the right thing. */
  isAttempt?: boolean;
  /** A person may well accept it. */
  isDoubtful?: boolean;
  evidence?: Evidence;
}

function listSides(sides: Side[]): string {
  if (sides.length === 4) return "every edge";
  return `the ${new Intl.ListFormat("en").format(sides)} edge${sides.length > 1 ? "s" : ""}`;
}

function tell(readings: EdgeReading[]): string {
  const heads = readings.filter(({ key }, at) => readings.findIndex((other) => other.key === key) === at);
  const sidesOf = (head: EdgeReading): Side[] => readings.filter(({ key }) => key === head.key).map(({ side }) => side);
  return heads.map((head) => head.say(listSides([...new Set(sidesOf(head))]))).join(" ");
}

export function notReached(
  title: string,
  side: Side,
  kind: "unseen" | "unreachable",
  evidence?: Evidence,
): EdgeReading {
  return { side, kind, key: kind, say: (where) => `${title} could not be brought to ${where}.`, evidence };
}

/**
 * Gives half credit where only some sides are right, or a faulty side shows an attempt. Asks for review where a
 * doubtful or unseen side could change the credit.
 */
export function judgeEdges(readings: EdgeReading[]): CheckResult {
  const [right, faults] = ["right", "fault"].map((kind) => readings.filter((each) => each.kind === kind)) as [
    EdgeReading[],
    EdgeReading[],
  ];
  const missing = readings.filter(({ kind }) => kind === "unseen" || kind === "unreachable");
  const isOurs = missing.some(({ kind }) => kind === "unseen");
  const sure = faults.filter(({ isDoubtful }) => !isDoubtful);
  const shown = sure[0] ?? faults[0];
  if (!shown && !right[0]) return (isOurs ? graderTrouble : blocked)(tell(missing), missing[0]?.evidence);
  if (!shown) {
    // Sides that were not seen are taken to be like the others, unless they are the greater part.
    const credit = missing.length > right.length ? right.length / readings.length : 1;
    const result = partly(tell([...right, ...missing]), right[0]?.evidence, credit);
    return missing.length > 0 ? { ...unsure(result), graderTrouble: true } : result;
  }
  const message = tell([...faults, ...missing]);
  if (right.length > 0 || faults.some(({ isAttempt }) => isAttempt))
    return doubtIf(sure.length === 0, partly(message, shown.evidence));
  // A fourth side is taken to be like three that have the same fault.
  const isOpen = isOurs && sure.filter(({ key }) => key === shown.key).length < 3;
  return doubtIf(isOpen || sure.length < faults.length, fail(message, shown.evidence));
}
