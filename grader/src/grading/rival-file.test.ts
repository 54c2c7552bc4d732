import { afterAll, expect, test } from "vitest";
import { InputQueue, playLive } from "../live/index.ts";
import { readLimits } from "../package/index.ts";
import { loadRubric } from "../rubric/index.ts";
import { openSandbox } from "../sandbox/index.ts";
import { grade } from "./grade.ts";

const sandbox = await openSandbox({ kind: "bubblewrap" });
afterAll(() => sandbox.close());

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));

const rubric = await loadRubric({
  files: filesOf({
    "rubric.yaml": `id: walker
title: Walker
runtime: python-turtle
actors:
  player: { controlled: true }
categories:
  - { id: up, points: 1, checks: [{ moves: { actor: player, on: Up, up: any } }] }
  - { id: down, points: 1, checks: [{ moves: { actor: player, on: Down, down: any } }] }
`,
  }),
});

const gameWith = (...lines) =>
  ["import turtle", 'turtle.title("Walker")', ...lines, "turtle.listen()", "turtle.done()", ""].join("\n");
const PLAYER = 'player = turtle.Turtle("square")';
const UP = 'turtle.onkey(lambda: player.sety(player.ycor() + 20), "Up")';
const DOWN = 'turtle.onkey(lambda: player.sety(player.ycor() - 20), "Down")';
const FINISHED = gameWith(PLAYER, UP, DOWN);

const folderOf = (main, other) => ({ name: "walker", files: filesOf({ "main.py": main, "finished.py": other }) });
const reviewsOf = ({ categories }) => categories.flatMap(({ criteria }) => criteria.map(({ review }) => review));

test.each([
  ["fails at once", gameWith("player = (")],
  ["shows no player", gameWith()],
])("the game beside a main.py that %s is graded, and the report says so", async (_, draft) => {
  const report = await grade(folderOf(draft, FINISHED), rubric, { sandbox });
  expect([report.submission.entry, report.score.earned, reviewsOf(report)]).toEqual(["finished.py", 2, [false, false]]);
  expect(report.remarks.join()).toContain("main.py showed no working game, so finished.py was graded.");
});

test.each([
  ["may work on its author's computer", gameWith('open("best.txt")'), "finished.py", true],
  ["has the same fault", gameWith(PLAYER, UP, "speed = 1"), "main.py", false],
])("a loss asks for review only if the other file may do better: one that %s", async (_, main, entry, review) => {
  const report = await grade(folderOf(main, gameWith(PLAYER, UP)), rubric, { sandbox });
  expect([report.submission.entry, reviewsOf(report)]).toEqual([entry, [false, review]]);
});

test.each([
  ["works in part", gameWith(PLAYER, UP), FINISHED],
  ["works no less than its rival", gameWith(), gameWith(UP, DOWN, "player = (")],
])("a main.py that %s is the one that is graded", async (_, main, other) => {
  const report = await grade(folderOf(main, other), rubric, { sandbox });
  expect([report.submission.entry, reviewsOf(report)[1]]).toEqual(["main.py", true]);
});

test("live play starts the file that was graded", async () => {
  const folder = folderOf(gameWith("player = ("), FINISHED);
  const { runtime, submission } = await grade(folder, rubric, { sandbox });
  const [stopping, changes] = [new AbortController(), []];
  const { message } = await playLive(folder, rubric, {
    sandbox,
    limits: readLimits(),
    gradedOn: { ...runtime, entry: submission.entry },
    inputs: new InputQueue(),
    signal: stopping.signal,
    onChange: (change) => changes.push(change) && stopping.abort(),
  });
  expect([message, changes[0].controls.releaseKeys.toSorted()]).toEqual([undefined, ["Down", "Up"]]);
});
