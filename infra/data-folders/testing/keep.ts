// Keeps a small data folder of this version, as a backup, with what the service then answered. Run it once for each
// release: `npx tsx infra/data-folders/testing/keep.ts`. Everyone in it is made up.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { backUp } from "@playmark/api/backup";
import {
  addCourse,
  furnishStudent,
  handIn,
  startTestService,
  startTestWorker,
  untilGraded,
} from "@playmark/api/testing";
import { packageFile } from "@playmark/grader/package";
import { readGraderVersion } from "@playmark/queue";
import { smallGames } from "../../bench/service/games.ts";

const PASSWORD = "a made-up password";
const folder = packageFile("infra/data-folders", readGraderVersion().replace(/\+.*/, ""));
const [right, wrong, waiting] = smallGames(3).map(({ files }) => ({ "game.py": files[0]?.bytes ?? "" }));

const service = await startTestService();
try {
  const course = await addCourse(service, "Made-up course");
  const { instructor, student, classmate } = course;
  const assignment = await course.addAssignment({ dueAt: "2026-10-31T20:00:00-04:00" });
  const worker = await startTestWorker(service);
  const played = await handIn(classmate, assignment, wrong);
  await untilGraded(service, played);
  await worker.stop();
  const marked = await furnishStudent(service, course, assignment, right);
  const queued = await handIn(await course.addMember("latecomer"), assignment, waiting);

  const { url } = await service.admin.json(`/api/v1/courses/${course.id}/members/${instructor.id}/link`, "POST");
  await instructor.json(new URL(url).pathname.replace("/welcome/", "/api/v1/auth/links/"), "POST", {
    password: PASSWORD,
  });
  const paths = [
    ...["", "/members", "/assignments", "/repositories"].map((rest) => `/courses/${course.id}${rest}`),
    ...[student, classmate].map(({ id }) => `/assignments/${assignment.id}/students/${id}`),
    ...[played, marked].map((id) => `/submissions/${id}`),
    `/submissions/${marked}/regrade-requests`,
  ].map((path) => `/api/v1${path}`);
  const answers = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await instructor.json(path)])));
  const pages = [`/courses/${course.id}/gradebook`, `/assignments/${assignment.id}`, `/submissions/${played}`];
  const credentials = { login: instructor.user.login, password: PASSWORD };

  const archive = join(service.dataFolder, "backup.tar");
  await backUp(service.dataFolder, service.env, archive);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFileSync(join(folder, "data.tar.gz"), gzipSync(readFileSync(archive)));
  const expected = { now: service.clock.now(), credentials, queued, pages, answers };
  writeFileSync(join(folder, "expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
} finally {
  await service.stop();
}
