import { afterAll, expect, test } from "vitest";
import { axeViolations, chromiumPath, launchBrowser } from "../testing/test-browser.ts";
import { lmsPerson, startWithLmss } from "../testing/test-lti.ts";

const lti = await startWithLmss(["moodle"]);
const [lms] = lti.lmss;
afterAll(() => lti.service.stop());

test.skipIf(!chromiumPath)("in another site's frame, which gets no cookies, one can pick and can launch", async () => {
  await lti.register(lms);
  const [teacher, student] = [lmsPerson("Teacher", ["Instructor"]), lmsPerson("Dana")];
  const course = lms.addCourse([teacher, student]);
  const browser = await launchBrowser();
  lti.service.onStop(() => browser.close());
  const context = await browser.newContext({ timezoneId: "Asia/Kolkata" });
  const page = await context.newPage();
  const frame = page.frameLocator("iframe");
  const visit = (...who) => page.goto(`${lms.url}/frame?${new URLSearchParams(lms.loginFields(course, ...who))}`);

  await visit(teacher);
  await frame.locator("option:checked", { hasText: "Asia/Kolkata" }).waitFor({ state: "attached" });
  await frame.getByRole("button", { name: "Make the course" }).click();
  await frame.getByLabel("Rubric").selectOption("chasing-alice");
  await frame.getByLabel("Title").fill("Chase");
  expect(await axeViolations(page.frames()[1])).toEqual([]);
  await frame.getByRole("button", { name: "Make it and add it" }).click();
  await frame.getByText("The activity is added").waitFor();
  expect(await context.cookies()).toEqual([]);

  await visit(student, course.activities[0]);
  const opening = context.waitForEvent("page");
  await frame.getByRole("link", { name: "Open Playmark in a new window" }).dblclick();
  const window = await opening;
  await window.waitForURL(/\/assignments\//);
  expect(await window.locator("h1").textContent()).toBe("Chase");
  await frame.getByText("Playmark is open in another window").waitFor();
  expect(context.pages()).toHaveLength(2);
});
