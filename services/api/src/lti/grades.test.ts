import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "@playmark/grader/package";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { LEASE_MS, sendDue } from "../outbox/sender.ts";
import { getAssignment } from "../records/assignments.ts";
import { setTeams } from "../teams/change-teams.ts";
import { finishGrading, gradeAs, handIn, multipart, TEST_RUBRIC, uniqueGame, until } from "../testing/index.ts";
import { formOn, textOf } from "../testing/page-forms.ts";
import { PRODUCTS } from "../testing/stand-in-lms.ts";
import { lmsPerson, startWithLmss } from "../testing/test-lti.ts";
import { syncNextDue } from "./sync.ts";

const lti = await startWithLmss(PRODUCTS);
const { service } = lti;
const { clock, services } = service;
const [moodle, canvas, brightspace] = lti.lmss;
for (const lms of lti.lmss) await lti.register(lms);
afterAll(() => service.stop());

const waiting = () => services.db.selectFrom("deliveries").selectAll().where("state", "=", "waiting").execute();

/** Lets the clock run until nothing waits. It stands still while a grade is on its way, as a lease would run out. */
function untilSent(stepMs = 5000) {
  return until(async () => {
    const leased = services.db
      .selectFrom("destinations")
      .select("id")
      .where("busy_until", "=", clock.now() + LEASE_MS);
    if (!(await leased.executeTakeFirst())) clock.advance(stepMs);
    await sendDue(services);
    return (await waiting()).length === 0;
  });
}

/** An assignment of 16 points, for which the first `workers` of the students have handed in work that earns 12. */
async function setUp(lms, names, workers = names.length) {
  const people = names.map((name) => lmsPerson(name));
  const connected = await lti.addConnectedCourse(lms, people);
  const { course, activity, assignment, instructor } = connected;
  const students = [];
  for (const [index, person] of people.entries()) {
    const { browser } = await lti.launch(lms, course, person, activity);
    const student = { person, browser, id: (await browser.json("/api/v1/me")).id, submission: "" };
    if (index < workers) {
      student.submission = await handIn(browser, assignment);
      await gradeAs(service, student.submission, { turns: 0 });
    }
    students.push(student);
  }
  const path = `/api/v1/assignments/${assignment.id}`;
  return {
    ...connected,
    students,
    path,
    release: (method = "PUT") => instructor.json(`${path}/release`, method),
    cellOf: ({ person }) => activity.cells.get(person.id),
    stateOf: async ({ id }) => (await instructor.json(`${path}/lms-grades`)).find(({ userId }) => userId === id),
    async override({ submission }, points) {
      const marks = `/api/v1/submissions/${submission}/marks`;
      const seenRevision = (await instructor.json(marks)).length;
      await instructor.json(marks, "POST", {
        marks: [{ target: "turns", points, seenRevision }],
        reason: "Looked again.",
      });
    },
  };
}

describe.each(lti.lmss)("with $product", (lms) => {
  test("a grade goes on release, again after a regrade or a comment, to a whole team, and not to one who left", async () => {
    const term = await setUp(lms, ["Ann", "Leaver", "Bob", "Cy", "Idle"], 2);
    const { instructor, assignment, cellOf, stateOf } = term;
    const [ann, leaver, bob, cy, idle] = term.students;
    await instructor.json(term.path, "PATCH", { maxTeamSize: 2 });
    const team = { name: "Pair", userIds: [bob.id, cy.id] };
    await setTeams(services, await getAssignment(services, assignment.id), (await instructor.json("/api/v1/me")).id, [
      team,
    ]);
    await gradeAs(service, await handIn(bob.browser, assignment));
    leaver.person.suspended = true;
    clock.advance(1000);
    await term.sync();
    expect((await leaver.browser.get(`/assignments/${assignment.id}`)).statusCode).toBe(403);
    await untilSent();
    expect(term.activity.cells.size).toBe(0);
    expect(await stateOf(ann)).toMatchObject({ state: "withheld", reason: "The grade isn't released." });

    await term.release();
    await untilSent();
    expect(term.students.map((student) => cellOf(student)?.points)).toEqual([12, undefined, 16, 16, undefined]);
    expect(await stateOf(idle)).toMatchObject({ state: "withheld", reason: "Nothing was handed in." });

    // In the second in which the first arrived, for which Moodle answers 409.
    await term.override(ann, 2);
    await sendDue(services);
    await instructor.json(`/api/v1/submissions/${ann.submission}/comments`, "POST", { text: "Mind the <turn>." });
    await untilSent();
    expect(cellOf(ann)).toMatchObject({ points: 14, comment: "Mind the <turn>." });
    expect(await stateOf(ann)).toMatchObject({ state: "current", lastSent: "14 / 16" });

    leaver.person.suspended = false;
    await term.sync();
    await untilSent();
    expect(cellOf(leaver).points).toBe(12);
    const page = await instructor.get(`/assignments/${assignment.id}/lms-grades`);
    expect(textOf(page)).toContain("current grade of 4 of 5 students");
  });

  test("a regrade by another rubric goes once it is published, scaled to the column's maximum", async () => {
    const term = await setUp(lms, ["Ann"]);
    const {
      instructor,
      assignment,
      students: [ann],
    } = term;
    await term.release();
    await untilSent();
    const rubrics = `/api/v1/courses/${term.id}/rubrics`;
    const yaml = TEST_RUBRIC.replace(/.*manual.*/, "").replace("steps, points: 8", "steps, points: 24");
    const draft = await instructor.json(rubrics, "POST", multipart({ "rubric.yaml": yaml }));
    const { id: rubric } = await instructor.json(`${rubrics}/${draft.id}/publish`, "POST");
    await instructor.json(`${term.path}/regrades`, "POST", { rubric });
    for (const grading of await services.db
      .selectFrom("gradings")
      .selectAll()
      .where("state", "=", "queued")
      .execute()) {
      await finishGrading(services, grading, { turns: 0 });
    }
    await untilSent();
    expect(term.cellOf(ann).history).toEqual([12]);

    await (await formOn(instructor, `/assignments/${assignment.id}/regrade`, "Publish the regrade")).send();
    await untilSent();
    expect(term.cellOf(ann).history).toEqual([12, 14]);
    expect(await term.stateOf(ann)).toMatchObject({ state: "current", lastSent: "28 / 32" });
  });
});

test("Moodle's 409 is tried again with a later time", async () => {
  const term = await setUp(moodle, ["Ann"]);
  const [ann] = term.students;
  await term.release();
  await untilSent();
  await term.override(ann, 2);
  const { reason } = await until(async () => {
    const state = await term.stateOf(ann);
    return state.reason?.includes("409") && state;
  });
  expect(reason).toContain("later time");
  await untilSent();
  expect(term.cellOf(ann).history).toEqual([12, 14]);
});

test("with the LMS down, only the last final grade arrives, and a pending one erases nothing", async () => {
  const term = await setUp(moodle, ["Ann"]);
  const [ann] = term.students;
  moodle.isDown = true;
  await term.release();
  await until(async () => (await term.stateOf(ann)).reason.includes("No answer"));
  await term.override(ann, 2);
  // Staff hand in for her, which counts at once, and isn't graded yet.
  const upload = multipart(uniqueGame(), { reason: "Sent by mail." });
  const pending = await term.instructor.json(`${term.path}/students/${ann.id}/submissions`, "POST", upload);
  moodle.isDown = false;
  await untilSent();
  expect(term.cellOf(ann).history).toEqual([14]);
  expect(await term.stateOf(ann)).toMatchObject({ reason: "The grade isn't final.", lastSent: "14 / 16" });
  await gradeAs(service, pending.id);
  await untilSent();
  expect(term.cellOf(ann).history).toEqual([14, 16]);
});

test("a grade whose release is taken back, or that is held, isn't sent when the LMS returns", async () => {
  const term = await setUp(moodle, ["Ann", "Bob"]);
  const [ann, bob] = term.students;
  moodle.isDown = true;
  await term.release();
  await until(async () => (await waiting()).some(({ tries }) => tries > 0));
  await term.release("DELETE");
  moodle.isDown = false;
  await untilSent();
  expect(term.activity.cells.size).toBe(0);
  await term.instructor.json(`${term.path}/students/${bob.id}/hold`, "PUT", { reason: "To be talked over." });
  await term.release();
  await untilSent();
  expect([term.cellOf(ann).points, term.cellOf(bob)]).toEqual([12, undefined]);
});

test("a grade that an extension holds back goes when that has run out", async () => {
  const term = await setUp(moodle, ["Ann"]);
  const [ann] = term.students;
  const inMinutes = (minutes) => new Date(clock.now() + minutes * 60_000).toISOString();
  await term.instructor.json(term.path, "PATCH", { dueAt: inMinutes(1) });
  await term.instructor.json(`${term.path}/students/${ann.id}/extension`, "PUT", {
    dueAt: inMinutes(5),
    reason: "Ill.",
  });
  await term.release();
  expect((await term.stateOf(ann)).reason).toContain("extension");
  clock.advance(6 * 60_000);
  await term.sync();
  await untilSent();
  expect(term.cellOf(ann).points).toBe(12);
});

test("a 429 pauses the whole course for as long as it asks, and a revoked token is renewed", async () => {
  const term = await setUp(brightspace, ["Ann", "Bob"]);
  brightspace.script.push([429, { "retry-after": "120" }]);
  await term.release();
  await until(async () => (await waiting()).some(({ answer }) => answer?.includes("slow down")));
  clock.advance(119_000);
  await sendDue(services);
  expect(term.activity.cells.size).toBe(0);
  brightspace.accessTokens.clear();
  await untilSent();
  expect(term.students.map((student) => term.cellOf(student).points)).toEqual([12, 12]);
});

test("Canvas's 422 is shown with its reason, and the grade goes once that is mended", async () => {
  const term = await setUp(canvas, ["Ann"]);
  const [ann] = term.students;
  term.activity.unpublished = true;
  await term.release();
  await untilSent();
  expect(await term.stateOf(ann)).toMatchObject({
    state: "failed",
    reason: expect.stringContaining("still unpublished"),
  });
  term.activity.unpublished = false;
  await term.instructor.postForm(`/assignments/${term.assignment.id}/lms-grades/resend`);
  await untilSent();
  expect(await term.stateOf(ann)).toMatchObject({ state: "current" });
});

test("a locked grade and an overridden one are shown as such, hold nobody else up, and the tries end", async () => {
  const term = await setUp(moodle, ["Locked", "Overridden", "Ann"]);
  const [locked, overridden, ann] = term.students;
  term.activity.cells.set(locked.person.id, { time: 0, history: [], locked: true });
  term.activity.cells.set(overridden.person.id, { time: 0, history: [], override: 5 });
  await term.release();
  await until(async () => (await waiting()).every(({ tries }) => tries > 0));
  expect(await term.stateOf(locked)).toMatchObject({ state: "sending", reason: expect.stringContaining("locked") });
  expect(await term.stateOf(overridden)).toMatchObject({
    state: "failed",
    reason: expect.stringContaining("shows 5 / 16"),
  });
  expect(await term.stateOf(ann)).toMatchObject({ state: "current" });
  await services.db.updateTable("deliveries").set({ tries: 79 }).where("state", "=", "waiting").execute();
  await untilSent();
  expect(await term.stateOf(locked)).toMatchObject({ state: "failed" });
});

test("a roster that fails on a later page, or is empty, drops nobody", async () => {
  const { course, sync, members } = await lti.addConnectedCourse(
    canvas,
    ["Ann", "Bob", "Cy"].map((name) => lmsPerson(name)),
  );
  clock.advance(1000);
  course.failsFrom = 2;
  expect(textOf(await sync())).toContain("didn't give its roster (503");
  Object.assign(course, { failsFrom: undefined, people: [] });
  expect(textOf(await sync())).toContain("nobody at all");
  expect((await members()).map(({ dropped }) => dropped)).toEqual([false, false, false, false]);
});

test("an activity on a later page of the gradebook gets grades, though nobody has opened it", async () => {
  const term = await setUp(moodle, ["Ann"]);
  await term.release();
  const addActivity = async () =>
    lti.sendPick(term.course, await lti.launch(moodle, term.course, term.teacher), "Add it");
  await addActivity();
  const third = await addActivity();
  await term.sync();
  await untilSent();
  expect(third.cells.get(term.students[0].person.id).points).toBe(12);
});

test("a deleted activity's column no longer counts, and one that replaces it gets the grades", async () => {
  const term = await setUp(moodle, ["Ann"]);
  const [ann] = term.students;
  await term.release();
  await untilSent();
  term.activity.deleted = true;
  await term.sync();
  expect(await term.stateOf(ann)).toMatchObject({ state: "unplaced", reason: expect.stringContaining("deleted") });

  term.activity.deleted = false;
  await term.sync();
  expect(await term.stateOf(ann)).toMatchObject({ state: "current" });

  // This time nobody asks for the roster to be read: the refused grade is the only sign.
  term.activity.deleted = true;
  const second = await lti.sendPick(term.course, await lti.launch(moodle, term.course, term.teacher), "Add it");
  await term.override(ann, 2);
  await until(async () => {
    await syncNextDue(services);
    return (await term.stateOf(ann)).state === "current";
  });
  expect(second.cells.get(ann.person.id).points).toBe(14);
});

test("a column that the LMS's list leaves out still gets grades", async () => {
  const term = await setUp(brightspace, ["Ann"]);
  term.activity.unlisted = true;
  await term.sync();
  await term.release();
  await untilSent();
  expect(term.cellOf(term.students[0]).points).toBe(12);
});

test("the page for LMS files tells a connected course that it needs none", async () => {
  const { instructor, assignment } = await lti.addConnectedCourse(moodle, []);
  expect(textOf(await instructor.get(`/assignments/${assignment.id}/lms`))).toContain("no need for a file");
});

// Last, since it moves the clock to today's date, for a second process that goes by the real one.
test("when a process is killed while it sends, every grade still arrives", async () => {
  clock.set(new Date(Date.now() - 60_000).toISOString());
  const term = await setUp(moodle, ["Ann", "Bob", "Cy"]);
  // This process fails once, and with its clock standing still it then leaves the course alone.
  moodle.isDown = true;
  await term.release();
  await until(async () => (await waiting()).some(({ tries }) => tries > 0));
  Object.assign(moodle, { isDown: false, now: () => Date.now() });

  const command = [
    packageFile("services/cli/bin/playmark.js"),
    "serve",
    "--jobs",
    "0",
    "--port",
    "0",
    "--data",
    service.dataFolder,
  ];
  const env = { ...process.env, ...service.env, REDIS_URL: service.redis.address };
  const other = spawn(process.execPath, command, { env, stdio: "ignore" });
  onTestFinished(() => void other.kill("SIGKILL"));
  moodle.script.push(undefined, () => other.kill("SIGKILL"));
  expect(await once(other, "exit")).toEqual([null, "SIGKILL"]);
  expect(await waiting()).toHaveLength(2);

  moodle.now = () => clock.now();
  await untilSent(60_000);
  expect(term.students.map((student) => term.cellOf(student).points)).toEqual([12, 12, 12]);
});
