import { afterAll, expect, test } from "vitest";
import { addCourse, gradeAs, handIn, multipart, startTestService, uniqueGame } from "../testing/index.ts";
import { finishGrading } from "../testing/test-grading.ts";

const service = await startTestService();
afterAll(() => service.stop());
const course = await addCourse(service);
const { instructor } = course;
const COPIES = `/courses/${course.id}/working-copies`;
const TABLE = "\ufeffCriterion;Points\r\nSteps;2,5\r\nStyle;1\r\n";

/** Gives the path of the new working copy. */
const start = async (files) => (await instructor.post(`${COPIES}/new`, multipart(files))).headers.location;
const openVersion = async (id) => (await instructor.post(`/courses/${course.id}/rubrics/${id}/edit`)).headers.location;
const stateOf = (path) => instructor.json(`/api/v1${path}`);
const send = (path, edit, revision) => instructor.post(`/api/v1${path}/edits`, { revision, edit });
const edit = async (path, change) => (await send(path, change, (await stateOf(path)).revision)).json();
const publish = async (path) => instructor.postForm(`${path}/publish`, { revision: (await stateOf(path)).revision });
const textOf = async (path) => (await instructor.get(path)).body;

async function finishQueued(results, changes) {
  const queued = await service.services.db.selectFrom("gradings").selectAll().where("state", "=", "queued").execute();
  for (const grading of queued) await finishGrading(service.services, grading, results, changes);
  return queued;
}

test("a marking table alone is published as criteria to mark by hand, and again as the next version", async () => {
  const path = await start({ "week-3.csv": TABLE });
  expect((await stateOf(path)).outline).toMatchObject({ points: 3.5, criteria: [{ manual: true }, { manual: true }] });
  const first = (await publish(path)).headers.location;
  expect(await openVersion(first.split("/").at(-1))).toBe(path);
  await edit(path, { kind: "set-criterion", criterion: "style", points: 2 });
  expect(await textOf((await publish(path)).headers.location)).toContain("Week 3, version 2");
});

test.each([
  ["a table with no points", { "marks.csv": "a,b\nc,d\n" }, "marks.csv"],
  ["two tables", { "a.csv": TABLE, "b.csv": TABLE }, "Give one marking table"],
  ["a game's data beside it", { ...uniqueGame(), "level.csv": "w,w\nw,p\n" }, "give the game as a folder or a zip"],
])("%s is refused, and no working copy is left", async (_, files, reason) => {
  const count = async () => (await service.services.db.selectFrom("working_copies").select("id").execute()).length;
  const before = await count();
  const { statusCode, body } = await instructor.post(`${COPIES}/new`, multipart(files));
  expect([statusCode >= 400, await count()]).toEqual([true, before]);
  expect(body).toContain(reason);
});

test("YAML with a mistake is kept with its line, can't be published or changed by controls, and can be undone", async () => {
  const path = (await instructor.postForm(`${COPIES}/built-in`, { rubric: "breakout" })).headers.location;
  const { yaml } = await stateOf(path);
  const broken = await edit(path, { kind: "set-yaml", yaml: `titel: x\n${yaml}` });
  expect(broken.problems).toEqual([{ line: 1, message: expect.stringContaining('Did you mean "title"?') }]);
  expect((await edit(path, { kind: "set-title", title: "Mine" })).code).toBe("bad-rubric");
  expect((await publish(path)).statusCode).toBe(409);
  expect(await edit(path, { kind: "undo" })).toMatchObject({ yaml, problems: [], canUndo: false });
});

test("a change that would break the rubric is refused whole", async () => {
  const path = await start({ "marks.csv": TABLE });
  const before = await stateOf(path);
  const refusal = await edit(path, { kind: "write-rule", criterion: "steps", rule: { always: "ghost moves" } });
  expect(refusal.message).toContain('unknown actor "ghost"');
  expect(await stateOf(path)).toEqual(before);
});

test("a second tab's controls add to the first's changes, and its typing, undoing and publishing are refused", async () => {
  const path = await start({ "marks.csv": TABLE });
  const { revision, yaml } = await stateOf(path);
  const points = (criterion) => send(path, { kind: "set-criterion", criterion, points: 5 }, revision);
  await Promise.all([points("steps"), points("style")]);
  const late = [
    await send(path, { kind: "set-yaml", yaml }, revision),
    await send(path, { kind: "undo" }, revision),
    await instructor.postForm(`${path}/publish`, { revision }),
  ];
  expect(late.map(({ statusCode }) => statusCode)).toEqual([409, 409, 409]);
  expect((await stateOf(path)).outline.points).toBe(10);
});

test("a table that the game's code names is part of the game, and not a second marking table", async () => {
  const game = { "game.py": 'import turtle\nopen("level.csv")\n', "level.csv": "w,w\nw,p\n" };
  const path = await start({ "marks.csv": TABLE, ...game });
  expect((await stateOf(path)).outline).toMatchObject({ points: 3.5 });
  expect(await finishQueued({}, { status: "rejected", message: "It draws nothing." })).toHaveLength(1);
});

test("a solution that can't be played is told of, and the table can still be edited", async () => {
  const path = await start({ "marks.csv": TABLE, ...uniqueGame() });
  expect(await textOf(path)).toContain("Playmark is playing game.py");
  const queued = await finishQueued({}, { status: "rejected", message: "It has a syntax error." });
  expect(queued.map(({ kind }) => kind)).toEqual(["solution-view"]);
  expect(await textOf(path)).toMatch(/It has a syntax error[\s\S]*data-rubric-editor/);
});

test("a solution's pictures are served for its frames, and its code is not", async () => {
  const gif = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");
  const path = await start({ ...uniqueGame(), "ship.gif": gif });
  const get = (file) => instructor.get(`/api/v1${path}/picture?file=${file}`);
  expect([(await get("ship.gif")).rawPayload, (await get("game.py")).statusCode]).toEqual([gif, 404]);
});

test("with scripts off, the YAML is saved by a form, and its mistakes are listed", async () => {
  const path = await start({ "marks.csv": TABLE });
  const { revision, yaml } = await stateOf(path);
  await instructor.postForm(`${path}/yaml`, { revision, yaml: `titel: x\r\n${yaml}` });
  expect(await textOf(path)).toMatch(/<noscript>[\s\S]*Line 1: unknown key[\s\S]*<textarea/);
});

test("a trial on the class's work shows who would move, changes no grade, and lasts until the next change", async () => {
  const assignment = await course.addAssignment();
  const [weak, strong] = [await handIn(course.student, assignment), await handIn(course.classmate, assignment)];
  await gradeAs(service, weak, { turns: 0 });
  await gradeAs(service, strong, {});
  const path = await openVersion(assignment.rubric);
  await edit(path, { kind: "set-title", title: "Walk, mended" });
  const trial = `${path}/class?assignment=${assignment.id}`;
  expect(await textOf(trial)).toContain("Grade 2 attempts");
  await instructor.postForm(trial);
  expect(await textOf(trial)).toContain("0 of 2 attempts regraded");
  await finishQueued();
  const result = await textOf(trial);
  expect(result).toMatch(/1 grade would rise, and 0 would fall[\s\S]*Test student[\s\S]*\+4/);
  expect(result).not.toContain("Test classmate");
  expect((await instructor.json(`/api/v1/submissions/${weak}`)).points).toBe(12);

  await edit(path, { kind: "set-criterion", criterion: "demo", points: 1 });
  expect(await textOf(trial)).toContain("Grade 2 attempts");
  await edit(path, { kind: "undo" });
  expect(await textOf(trial)).toContain("1 grade would rise");
});

test("publishing asks first when the solution itself falls short", async () => {
  const path = await openVersion(
    await course.addRubric("title: Short\ncategories: [{ id: runs, points: 1, checks: [no-errors] }]"),
  );
  await instructor.post(`${path}/files`, multipart(uniqueGame()));
  await instructor.postForm(`${path}/solution`);
  await finishQueued({ runs: 0 });
  const { statusCode, body } = await publish(path);
  expect([statusCode, body.includes("Your own solution falls short in: Runs."), body.includes("Yes, go on")]).toEqual([
    409,
    true,
    true,
  ]);
});

test("another course's instructor reaches neither a working copy nor this course's work", async () => {
  const other = await addCourse(service);
  const id = (await start({ "marks.csv": TABLE })).split("/").at(-1);
  expect((await other.instructor.get(`/api/v1/courses/${other.id}/working-copies/${id}`)).statusCode).toBe(404);
  const own = await other.instructor.postForm(`/courses/${other.id}/working-copies/built-in`, { rubric: "breakout" });
  const trial = `${own.headers.location}/class?assignment=${(await course.addAssignment()).id}`;
  expect((await other.instructor.get(trial)).statusCode).toBe(404);
});
