import { STROLL, strollRubric } from "@playmark/grader/authoring/testing";
import { afterAll, expect, test } from "vitest";
import {
  addCourse,
  gradingOf,
  handIn,
  multipart,
  startTestService,
  startTestWorker,
  until,
  untilGraded,
} from "../testing/index.ts";
import { axeViolations, chromiumPath, launchBrowser, pageAs } from "../testing/test-browser.ts";

const service = await startTestService();
afterAll(() => service.stop());
await startTestWorker(service, { env: { ...process.env, PLAYMARK_LIMIT_SCRIPT_CPU_SECONDS: "1" } });
const course = await addCourse(service);
const RUBRICS = `/api/v1/courses/${course.id}/rubrics`;

test.skipIf(!chromiumPath)("a draft's page lists the faults that it misses, each with its replay", async () => {
  const files = Object.fromEntries(strollRubric().map(({ path, bytes }) => [path, bytes]));
  const draft = await course.instructor.json(RUBRICS, "POST", multipart(files));
  const browser = await launchBrowser();
  service.onStop(() => browser.close());
  const page = await pageAs(browser, await service.listen(), course.instructor);
  await page.goto(`/courses/${course.id}/rubrics/${draft.id}`);

  await page.getByText("The reference earned full marks on 5 of 5 seeds.").waitFor();
  await page.waitForLoadState();
  const hole = page.locator(".pm-finding", { hasText: "10 → 15" });
  await hole.getByRole("button", { name: "Show this moment" }).click();
  expect(await page.locator(".pm-replay").first().innerText()).toContain("10 → 15");
  expect(await page.getByRole("button", { name: "Publish" }).count()).toBe(1);
  expect(await axeViolations(page)).toEqual([]);

  const { state, result } = await course.instructor.json(`${RUBRICS}/${draft.id}/test`);
  expect([state, result.faults.filter(({ outcome }) => outcome === "missed").length]).toEqual(["done", 2]);
});

test("a script that loops is the rubric's error, which staff see and is no zero, and the worker goes on", async () => {
  const publish = async (files) => {
    const { id } = await course.instructor.json(RUBRICS, "POST", multipart(files));
    await course.instructor.json(`${RUBRICS}/${id}/publish`, "POST");
    return course.addAssignment({ rubric: id });
  };
  const withScript = (body) => ({
    "rubric.yaml":
      "runtime: python-turtle\nscripts: [probes.ts]\ncategories: [{ id: it, points: 1, checks: [script: it] }]",
    "probes.ts": `import { check, pass } from "playmark/probe";\ncheck("it", async () => { ${body} });`,
  });
  const stuck = await handIn(course.student, await publish(withScript("for (;;) {}")), { "stroll.py": STROLL });
  const fine = await handIn(course.student, await publish(withScript('return pass("Fine.");')), {
    "stroll.py": STROLL,
  });

  await untilGraded(service, fine);
  await until(async () => (await gradingOf(service.services, stuck)).failures > 0);
  expect((await course.instructor.get(`/submissions/${stuck}`)).body).toContain("probes.ts:2");
  expect((await course.student.get(`/submissions/${stuck}`)).body).not.toContain("probes.ts");
  expect((await course.student.json(`/api/v1/submissions/${stuck}`)).points ?? null).toBeNull();
  expect((await course.student.json(`/api/v1/submissions/${fine}`)).points).toBe(1);
});
