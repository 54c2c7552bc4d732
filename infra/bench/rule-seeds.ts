// Each fixture of the rubrics that are written in rules gets the same verdicts, whatever the seed.
// Arguments: seeds, and a pattern for the fixtures to take, such as `breakout/`, or `.` for all of them.
import { isDeepStrictEqual } from "node:util";
import { grade, loadRubric, openSandbox } from "@playmark/grader";
import { fixturesOf, RULE_RUBRICS } from "./service/games.ts";
import { hold, scoresOf, sizes } from "./service/results.ts";

const [count] = sizes(20);
const pattern = new RegExp(process.argv[3] ?? "/turtle$|flappy-bird/score-rises-with-time");
const sandbox = await openSandbox({ kind: "bubblewrap" });

for (const id of RULE_RUBRICS) {
  const rubric = await loadRubric(id);
  for (const game of (await fixturesOf(id)).filter(({ name }) => pattern.test(`${id}/${name}`))) {
    // The fixtures' tests hold the verdicts of the first seed.
    const first = scoresOf(await grade(game, rubric, { seed: 1, sandbox }));
    const differing: number[] = [];
    for (let seed = 2; seed <= count; seed++) {
      if (!isDeepStrictEqual(scoresOf(await grade(game, rubric, { seed, sandbox })), first)) differing.push(seed);
    }
    hold(
      `${id}/${game.name}: of ${count} seeds, those that differ from the first: ${differing.join(", ") || "none"}`,
      "none",
      differing.length === 0,
    );
  }
}
await sandbox.close();
