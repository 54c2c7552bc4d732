import type { CheckContext } from "../../probes/check-context.ts";
import { gridSize } from "../../rubric/actor-description.ts";
import type { DraftRule, Seen } from "../observation.ts";
import { observationOf } from "./learn-rules.ts";
import { type Heading, ifThen, Learner } from "./learner.ts";

/** The sizes of board that are tried, in this order. */
export const BOARD_SIZES = ["3x3", "4x4", "5x5", "6x6", "7x6", "8x8"];
const LONGEST_LINE = 4;

/** The rules of a game on a board of the size that the context's rubric gives, or nothing if it has no such board. */
export async function learnBoard(
  context: CheckContext,
  grid: string,
  announce: (what: string) => void,
): Promise<Omit<Seen, "window" | "texts"> | undefined> {
  const cast = { roles: new Map(), numbers: new Map() };
  const learner = new Learner({ context, cast }, ({ criterion }) => announce(`"${criterion}"`));
  const learn = (criterion: string, rule: DraftRule) => {
    const heading: Heading = { topic: "rules", criterion };
    return learner.learn(heading, rule);
  };
  if (!(await learn("marking a cell", ifThen("click empty cell", "that cell changes")))) return undefined;
  await learn("taking turns", { always: "marks alternate" });
  await learn("a taken cell", ifThen("click taken cell", "no mark is made"));
  await learn("a taken cell", ifThen("click taken cell", "turn stays"));
  const { columns, rows } = gridSize(grid);
  const length = Math.min(columns, rows, LONGEST_LINE);
  const wins: boolean[] = [];
  for (const line of ["row", "column", "diagonal"]) {
    wins.push(await learn("winning", ifThen(`${length} in a ${line}`, "game shows a win")));
  }
  await learn("a full board", ifThen("cells fill up", "game shows a draw"));
  if (wins.includes(true)) {
    await learn("after a win", { after: "game shows a win", ...ifThen("click empty cell", "no mark is made") });
  }
  const observations = learner.lessons.map(observationOf);
  return {
    actors: [{ name: "board", description: { grid }, says: `${columns} × ${rows} cells`, observations }],
    observations: [],
    unexplained: wins.includes(true) ? [] : [`No line of ${length} like marks was seen to win.`],
  };
}
