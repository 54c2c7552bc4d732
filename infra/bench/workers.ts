// Two workers against one, each pinned to a core, on a queue that is already full. Argument: submissions.
import { handIn, setUpClass, uploadsOf } from "./service/class.ts";
import { fixtureGames } from "./service/games.ts";
import { withInstallation } from "./service/installation.ts";
import { hold, reportsOf, secondsOf, sizes, untilGraded } from "./service/results.ts";

const RUBRIC = "chasing-alice";
const [count] = sizes(150);
const uploads = await uploadsOf(await fixtureGames(RUBRIC, count));

function perMinute(cores: number[]): Promise<number> {
  return withInstallation({ database: "PostgreSQL" }, async (installation) => {
    const receipts = await handIn(installation, await setUpClass(installation, RUBRIC, count), uploads);
    await Promise.all(cores.map((core) => installation.addWorker({ core })));
    const seconds = await secondsOf(() => untilGraded(installation));
    return ((await reportsOf(installation, receipts)).length * 60) / seconds;
  });
}

const [one, two] = [await perMinute([0]), await perMinute([0, 1])];
console.log(`Graded in a minute, of ${count}: ${one.toFixed(0)} by one worker, ${two.toFixed(0)} by two`);
hold(`two ÷ one: ${(two / one).toFixed(2)}`, "at least 1.7", two / one >= 1.7);
