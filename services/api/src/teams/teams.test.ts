import fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { addCourse, gradeAs, handIn, multipart, startTestService } from "../testing/index.ts";
import { follow, formOn, textOf } from "../testing/page-forms.ts";
import { readTeamsFile } from "./teams-file.ts";

const announced = [];
const service = await startTestService({
  features: [{ onStandingChange: async (_, { userId }) => void announced.push(userId) }],
});
afterAll(() => service.stop());
const course = await addCourse(service);
const { instructor, assistant, student: ann, classmate: bob } = course;
const cat = await course.addMember("cat", { studentId: "0042" });
const rubric = await course.addRubric();

let assignment = null;
beforeEach(async () => {
  service.clock.set("2026-10-20T12:00:00Z");
  assignment = await course.addAssignment({
    rubric,
    maxTeamSize: 2,
    maxAttempts: 2,
    dueAt: "2026-10-21T12:00:00Z",
    closesAt: "2026-10-21T12:00:00Z",
  });
});

const path = (rest = "") => `/assignments/${assignment.id}${rest}`;
const api = (rest, ...more) => instructor.json(`/api/v1${path(rest)}`, ...more);
const putIn = (name, people, keepsWork) =>
  api("/teams", "POST", { teams: [{ name, userIds: people.map(({ id }) => id) }], keepsWork });
const grades = (people = [ann, bob, cat]) =>
  Promise.all(people.map(async ({ id }) => (await api(`/students/${id}`)).points));
const opens = async (person, id) => (await person.get(`/submissions/${id}`)).statusCode === 200;
const markDemo = (id, points) =>
  instructor.json(`/api/v1/submissions/${id}/marks`, "POST", { marks: [{ target: "demo", points, seenRevision: 0 }] });

async function graded(person, results) {
  const id = await handIn(person, assignment);
  await gradeAs(service, id, results);
  service.clock.advance(1);
  return id;
}

test("staff see a team's attempt under the team's name, and not under one member's", async () => {
  await putIn("Red", [ann, bob]);
  expect((await instructor.get(`/submissions/${await graded(bob)}`)).body).toContain("<h1>Red: Attempt 1</h1>");
});

test("any member hands in, all get the grade and are announced, and the team is marked once", async () => {
  await putIn("Red", [ann, bob]);
  announced.length = 0;
  const id = await graded(bob);
  expect(new Set(announced)).toEqual(new Set([ann.id, bob.id]));
  expect(await api("/review")).toHaveLength(1);
  await markDemo(id, 3);
  expect(await grades()).toEqual([19, 19, null]);
  // The assistant has Ann's section, and not Bob's.
  expect([await opens(ann, id), await opens(assistant, id), await opens(cat, id)]).toEqual([true, true, false]);
  await graded(ann, { turns: 0 });
  expect(await grades()).toEqual([15, 15, null]);
  await expect(handIn(bob, assignment)).rejects.toThrow("no-attempts-left");
});

test("one member's grade can be adjusted, and only they read why", async () => {
  await putIn("Red", [ann, bob]);
  const id = await graded(ann);
  await markDemo(id, 4);
  await (await formOn(instructor, path(`/students/${bob.id}`), "Save the adjustment")).send({
    points: "-2.5",
    comment: "You missed the demo.",
  });
  await api("/release", "PUT");
  expect(await grades([ann, bob])).toEqual([20, 17.5]);
  expect(textOf(await bob.get(`/submissions/${id}`))).toMatch(/17\.5 \/ 20.*You missed the demo/);
  expect(textOf(await ann.get(`/submissions/${id}`))).not.toMatch(/17\.5|missed/);
  await (await formOn(instructor, path(`/students/${bob.id}`), "Take the adjustment back")).send();
  expect(await grades([bob])).toEqual([20]);
});

test("who leaves keeps the work so far, under the extension that it came in by, and sees none that follows", async () => {
  await putIn("Red", [ann, bob]);
  await api(`/students/${ann.id}/extension`, "PUT", { dueAt: "2026-10-25T12:00:00Z", reason: "Ill" });
  service.clock.set("2026-10-22T12:00:00Z");
  const first = await graded(bob, { turns: 0 });
  await putIn("Blue", [bob, cat]);
  const second = await graded(ann);
  expect(await grades()).toEqual([16, 12, null]);
  expect([await opens(bob, first), await opens(bob, second), await opens(cat, first)]).toEqual([true, false, false]);
});

test("work and marks from before a team join it, and go back when the change is undone", async () => {
  const own = await graded(ann);
  await markDemo(own, 3);
  const form = await formOn(instructor, path("/teams"), "Make the team");
  const fields = { name: "Red", [`student:${ann.id}`]: "on", [`student:${cat.id}`]: "on" };
  const asked = await formOn(instructor, await form.send(fields), "Make the team");
  const made = await asked.send({ _confirmed: asked.confirmation });
  expect(await grades()).toEqual([19, null, 19]);
  const theirs = await graded(cat, { steps: 0 });
  await (await formOn(instructor, await follow(instructor, made), "Undo")).send();
  expect(await grades()).toEqual([19, null, 8]);
  expect([await opens(cat, own), await opens(ann, theirs)]).toEqual([false, false]);
});

test("a change that a later one rests on is undone only after that one", async () => {
  await putIn("Red", [ann, bob]);
  await putIn("Red", [cat]);
  await expect(api("/team-changes/1/undo", "POST")).rejects.toThrow("Undo that one first");
  for (const number of [2, 1]) await api(`/team-changes/${number}/undo`, "POST");
  expect(await api("/teams")).toEqual([]);
});

test("members who hand in at the same moment share one limit on attempts", async () => {
  await putIn("Red", [ann, bob, cat]);
  const results = await Promise.allSettled([ann, bob, cat, ann].map((person) => handIn(person, assignment)));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(2);
});

test("students start a team and join it by its code, within its size and before the due time", async () => {
  await (await formOn(ann, path("/team"), "Start the team")).send({ name: "Ours" });
  const { code } = (await ann.json(`/api/v1${path("/team")}`)).team;
  const join = async (person, typed) =>
    textOf(await follow(person, await person.postForm(path("/team/join"), { code: typed })));
  expect(await join(bob, "AAAAA-AAAAA")).toContain("No team has that code");
  expect(await join(bob, ` ${code.toLowerCase()} `)).toContain("You are in the team");
  expect(await join(cat, code)).toContain("That team is full");
  await bob.json(`/api/v1${path("/team")}`, "DELETE");
  await join(cat, code);
  await graded(ann);
  await expect(cat.json(`/api/v1${path("/team")}`, "DELETE")).rejects.toThrow("only staff can take you out");
  service.clock.set("2026-10-22T12:00:00Z");
  await expect(bob.json(`/api/v1${path("/team")}`, "POST", { name: "Late" })).rejects.toThrow("too late");
  await api("", "PATCH", { maxTeamSize: null });
  await expect(bob.json(`/api/v1${path("/team")}`, "POST", { name: "Late" })).rejects.toThrow("Only staff");
});

test("a file of marks that gives one team two marks is refused", async () => {
  await putIn("Red", [ann, bob]);
  const file = `login,demo\n${ann.user.login},4\n${bob.user.login},2\n`;
  const sent = await instructor.post(
    `/api/v1${path("/marks-sheet")}`,
    multipart({ "marks.csv": file }, { replace: "true" }, "file"),
  );
  expect(sent.json().message).toContain("gives the same team another mark");
});

test("a mark from a file reaches a student whose grade still comes from a team that has split up", async () => {
  await putIn("Red", [ann, bob]);
  await graded(ann);
  await putIn(null, [ann, bob]);
  await api("/marks-sheet", "POST", multipart({ "marks.csv": `login,demo\n${bob.user.login},3\n` }, {}, "file"));
  expect(await grades()).toEqual([19, 19, null]);
});

test("deleting a member's data leaves the team its work, which goes with the last member", async () => {
  const [first, last] = [await course.addMember("first"), await course.addMember("last")];
  await putIn("Red", [first, last]);
  const id = await graded(first);
  await markDemo(id, 3);
  const erase = (person) => service.admin.json(`/api/v1/admin/users/${person.id}/data`, "DELETE");
  await erase(first);
  expect([await grades([last]), await opens(last, id)]).toEqual([[19], true]);
  expect((await service.admin.get(`/api/v1/admin/users/${last.id}/data`)).body).toContain(`submissions/${id}/upload`);
  await erase(last);
  expect(await service.services.db.selectFrom("submissions").select("id").where("id", "=", id).execute()).toEqual([]);
});

describe("teams from a file or another assignment", () => {
  const preview = async (text) =>
    (await formOn(instructor, path("/teams"), "Preview the file")).send({}, { file: { "teams.csv": text } });

  test("nothing is saved before the preview is", async () => {
    expect(textOf(await preview("Student id,Team\n999,Red\n"))).toContain("Line 2");
    const page = await preview(
      `\ufeffLab 1\r\nlogin_id;Student ID;group_name\r\n;42;Red\r\n${ann.user.login};;red \r\n`,
    );
    expect([textOf(page).includes("2 students would move"), await api("/teams")]).toEqual([true, []]);
    await (await formOn(instructor, page, "Save these teams")).send();
    const teams = [{ name: "Red", userIds: [ann.id, cat.id].sort() }];
    const listed = async () => (await api("/teams")).map(({ name, userIds }) => ({ name, userIds: userIds.sort() }));
    expect(await listed()).toEqual(teams);

    const from = assignment.id;
    assignment = await course.addAssignment({ rubric });
    const copy = await (await formOn(instructor, path("/teams"), "Preview the copy")).send({ from });
    await (await formOn(instructor, copy, "Save these teams")).send();
    expect(await listed()).toEqual(teams);
  });

  test("any text is read as teams or refused with a reason, and never puts a student in two", () => {
    const students = ["a", "b"].map((login) => ({ login, userId: login }));
    const cell = fc.oneof(fc.constantFrom("a", "b", "Red", "red", ""), fc.string({ unit: "binary", maxLength: 4 }));
    const property = fc.property(fc.array(fc.array(cell, { maxLength: 3 }), { maxLength: 4 }), (rows) => {
      const bytes = Buffer.from(["login,team", ...rows.map((row) => row.join(","))].join("\n"));
      try {
        const placed = readTeamsFile({ name: "teams.csv", bytes }, students).flatMap(({ userIds }) => userIds);
        return new Set(placed).size === placed.length;
      } catch (error) {
        return typeof error.code === "string" && error.owner !== "system";
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
