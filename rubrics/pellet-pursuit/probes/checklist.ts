import {
  type CheckResult,
  check,
  describeEnd,
  describeError,
  fail,
  type Game,
  Java,
  JavaError,
  type JavaValue,
  pass,
  play,
  type Step,
  shared,
  submission,
} from "playmark/probe";
import { tilesOf } from "./maze.ts";
import { ROOM } from "./movement.ts";
import { attempt, Bench, FRAME_SECONDS, type Project, readProject, subclassesOf } from "./project.ts";

const GIVEN_NAMES = ["Shadow", "Patrol", "Shy", "Ambush"];
const TOUR = ["Left", "Up", "Right", "Down", "Right", "Up", "Left", "Down"];
const TURN_SECONDS = 2;
/** Above anything in a scores file that was handed in. */
const SCORES = [912_340, 934_560, 923_450];

const tap = (key: string): Step[] => [true, false].map((down) => ({ do: "key", key, down }));

check("compiles", () => {
  const { loadErrors } = submission;
  if (loadErrors.length === 0) return pass("The game compiles.");
  const source = loadErrors.flatMap((error) => error.source ?? []);
  return fail(`The game doesn't compile: ${loadErrors.slice(0, 3).map(describeError).join("; ")}.`, { source });
});

check("ghost-names", () =>
  Bench.open("The ghosts' names", async (bench) => {
    const { java, project } = bench;
    const map = java.new("GameMap", bench.layout(ROOM));
    const names = await java.read<string[]>(
      subclassesOf(project.classes, "Ghost").map(({ name }) => java.new(name, map).call("getName")),
    );
    // Shadow is the worked example, and students aren't asked to edit it.
    const kept = names.filter((name) => name !== "Shadow" && GIVEN_NAMES.includes(name));
    if (kept.length > 0) return fail(`getName() still gives ${kept.join(", ")}.`);
    return new Set(names).size === names.length && names.length > 0
      ? pass(`The ghosts are called ${names.join(", ")}.`)
      : fail("Two ghosts have the same name.");
  }),
);

/** Starts the game as a player does, and skips "get ready". */
async function begin(game: Game): Promise<JavaValue> {
  await game.perform([...tap("Return"), { do: "run", ms: 20 }]);
  if (game.scene.program.state === "waiting") {
    await game.answer("Player");
    await game.press("Return");
  }
  const app = new Java(game).application();
  if (game.alive) await attempt(() => app.set({ pauseTimer: 0 }).read());
  return app;
}

/** Plays a tour. Painting is most of a frame's cost, so between the frames that are shown only `update` runs. */
async function tryPlaying(game: Game, app: JavaValue): Promise<CheckResult> {
  const java = new Java(game);
  for (const key of TOUR) {
    await game.perform([...tap(key), { do: "run", ms: 40 }]);
    if (!game.alive || game.errors.length > 0) break;
    const { error } = await java.sweep(new Array(TURN_SECONDS * 60).fill([]), () => app.call("update", FRAME_SECONDS));
    if (error?.failure.kind === "missing") await game.perform([{ do: "run", ms: TURN_SECONDS * 1000 }]);
    else if (error && error.failure.kind !== "waiting")
      return { ...error.result, evidence: { ...error.result.evidence, ...game.moment() } };
  }
  return (
    findCrash(game) ??
    pass(`The game ran for ${TOUR.length * TURN_SECONDS} seconds of play without an error.`, game.moment())
  );
}

function findCrash(game: Game): CheckResult | undefined {
  const [error] = game.errors;
  if (error)
    return fail(`The game threw ${describeError(error)}.`, {
      ...game.moment(),
      source: error.source && [error.source],
    });
  return game.alive ? undefined : fail(describeEnd(game.scene) ?? "The game ended.", game.moment());
}

async function tryPellet(game: Game, app: JavaValue, { levels, tileSize }: Project): Promise<CheckResult> {
  const [pellet] = tilesOf(levels[0]?.layout ?? [], (kind) => kind === "P");
  if (!pellet) return fail("The first level has no power pellet.");
  const before = game.scene.actors;
  await app
    .get("player")
    .set({ x: pellet[0] * tileSize, y: pellet[1] * tileSize })
    .read();
  await game.perform([{ do: "run", ms: 50 }]);
  const list = await app.get("ghosts").read<{ class: string; frightened: boolean }[] | null>(1);
  const ghosts = Array.isArray(list) ? list.filter(Boolean) : [];
  const looksTheSame = (name: string) =>
    game.scene.actors.some(
      (now) =>
        now.shape === name &&
        before.some(({ id, color, shape }) => id === now.id && color === now.color && shape === name),
    );
  const calm = ghosts.filter((ghost) => !ghost.frightened || looksTheSame(ghost.class));
  if (calm.length > 0)
    return fail(
      `After a power pellet, ${calm.map((ghost) => ghost.class).join(", ")} didn't turn blue.`,
      game.moment(),
    );
  if (ghosts.length < GIVEN_NAMES.length)
    return fail(`Only ${ghosts.length} of the ${GIVEN_NAMES.length} ghosts are in the game.`);
  return pass(`All ${ghosts.length} ghosts turn blue on a power pellet.`);
}

/** Loses the last life with this score, and gives those of `SCORES` that the screen then lists, from the top down. */
async function lose(game: Game, app: JavaValue, score: number): Promise<number[]> {
  await app.set({ score, lives: 0, pauseTimer: 0, state: "DEAD_PAUSE" }).read();
  await game.frames(1);
  const lines = [...game.scene.texts].sort((a, b) => b.box.top - a.box.top).map(({ text }) => text.replaceAll(",", ""));
  return lines.flatMap((line) => SCORES.filter((known) => line.includes(String(known))));
}

async function tryLeaderboard(game: Game, app: JavaValue): Promise<CheckResult> {
  for (const score of SCORES) await lose(game, app, score);
  const [seen, expected] = [(await lose(game, app, 10)).join(", "), [...SCORES].sort().reverse().join(", ")];
  if (seen === expected) return pass("The game-over screen lists the scores from the highest down.");
  return fail(
    `After games of ${SCORES.join(", ")} points, the game-over screen lists ${seen || "none of them"}. It should list ${expected}.`,
    game.moment(),
  );
}

async function judged(game: Game, trial: () => Promise<CheckResult>): Promise<CheckResult> {
  const result = game.alive ? await attempt(trial) : findCrash(game);
  return result instanceof JavaError ? result.result : (result as CheckResult);
}

/** Two runs of the real game: one that is steered to what the checklist names, and a fresh one that is simply played. */
const playTwice = shared(async () => {
  const project = await readProject();
  const first = await play({ title: "A pellet, then game over" }, async (game) => {
    const app = await begin(game);
    const pellet = await judged(game, () => tryPellet(game, app, project));
    return { pellet, leaderboard: await judged(game, () => tryLeaderboard(game, app)) };
  });
  return play({ title: "The game is started again and played", keepFiles: true }, async (game) => {
    const app = await begin(game);
    const runs = await tryPlaying(game, app);
    const kept = await judged(game, async () => {
      const listed = await lose(game, app, 20);
      return listed.length === SCORES.length
        ? pass("A fresh run of the game lists the scores of the run before.")
        : fail("A fresh run of the game doesn't list the scores of the run before.", game.moment());
    });
    return { ...first, runs, kept };
  });
});

check("runs", async () => (await playTwice()).runs);
check("ghosts-turn-blue", async () => (await playTwice()).pellet);
check("leaderboard", async () => (await playTwice()).leaderboard);
check("scores-kept", async () => (await playTwice()).kept);
