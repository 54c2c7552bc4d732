import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { addCourse } from "../../services/api/src/testing/test-course.ts";
import { reportOf } from "../../services/api/src/testing/test-grading.ts";
import { startTestService } from "../../services/api/src/testing/test-service.ts";
import { hold, percentile } from "./service/results.ts";

// How long staff's pages take for a large class. Rows go straight into the database, since no game need be played.

const STUDENTS = 3000;
const ATTEMPTS = 3;
const ASSIGNMENTS = 4;
const RUNS = 3;
const DUE = "2026-10-10T00:00:00Z";
const HOUR_MS = 3_600_000;

const service = await startTestService();
try {
  const { db, rubrics } = service.services;
  const course = await addCourse(service);
  const assignments = [];
  for (let made = 0; made < ASSIGNMENTS; made++)
    assignments.push(await course.addAssignment({ rubric: "chasing-alice", dueAt: DUE }));
  const [{ id: assignmentId, rubricInUse }] = assignments as [(typeof assignments)[number]];
  const summary = JSON.stringify(await reportOf(await rubrics.load(rubricInUse), { catch: 0, statistics: 0.5 }));
  const ids = Array.from({ length: STUDENTS }, (_, at) => `student-${at}`);

  for (let from = 0; from < STUDENTS; from += 100) {
    const some = ids.slice(from, from + 100);
    await db
      .insertInto("users")
      .values(some.map((id) => ({ id, login: id, name: id, is_admin: 0, created_at: 0 })))
      .execute();
    await db
      .insertInto("members")
      .values(
        some.map((id) => ({
          course_id: course.id,
          user_id: id,
          role: "student",
          name: id,
          sections: "[]",
          dropped: 0,
        })),
      )
      .execute();
    const attempts = assignments.flatMap(({ id: assignment_id }) =>
      some.flatMap((user_id, at) =>
        Array.from({ length: ATTEMPTS }, (_, earlier) => {
          const id = `${assignment_id}-${user_id}-${earlier}`;
          // One student in ten is late.
          const received_at = Date.parse(DUE) + (at % 10 === 0 ? HOUR_MS : -HOUR_MS) + earlier;
          const upload = { name: "game.py", size: 1, upload_digest: id, files_digest: id };
          return {
            id,
            assignment_id,
            user_id,
            submitted_by: user_id,
            number: earlier + 1,
            received_at,
            grading_id: id,
            ...upload,
          };
        }),
      ),
    );
    const grading = {
      rubric_version: "",
      seed: 1,
      grader_version: "",
      upload_name: "game.py",
      upload_digest: "",
      priority: 1,
      failures: 0,
      rubric_digest: rubricInUse.digest,
      rubric_options: JSON.stringify(rubricInUse.options),
      created_at: 0,
      not_before: 0,
    };
    await db
      .insertInto("gradings")
      .values(attempts.map(({ id }) => ({ id, kind: "game", files_digest: id, state: "done", ...grading })))
      .execute();
    await db
      .insertInto("reports")
      .values(attempts.map(({ id }) => ({ grading_id: id, status: "graded", digest: "", summary })))
      .execute();
    await db
      .insertInto("submissions")
      .values(attempts.map((row) => ({ ...row, kind: "attempt", made_alone: 1 })))
      .execute();
  }

  console.log(
    `${STUDENTS} students, ${ASSIGNMENTS} assignments, ${ATTEMPTS} attempts each. Wall time, the median of ${RUNS}:`,
  );
  for (const [name, path] of Object.entries({
    "Gradebook, one page": `/courses/${course.id}/gradebook`,
    "An assignment's whole class": `/assignments/${assignmentId}`,
    Results: `/assignments/${assignmentId}/results`,
    "Gradebook as CSV": `/api/v1/courses/${course.id}/gradebook.csv`,
  })) {
    const times: number[] = [];
    const delays = monitorEventLoopDelay();
    delays.enable();
    for (let run = 0; run < RUNS; run++) {
      await sleep(50);
      const startedAt = performance.now();
      const { statusCode } = await course.instructor.get(path);
      if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}.`);
      times.push(Math.round(performance.now() - startedAt));
    }
    await sleep(50);
    delays.disable();
    const figure = `${name.padEnd(30)}${percentile(times, 0.5)} ms, holding up others for at most ${Math.round(delays.max / 1e6)} ms`;
    if (path.endsWith("/gradebook")) hold(figure, "under 1,000", percentile(times, 0.5) < 1000);
    else console.log(figure);
  }
} finally {
  await service.stop();
}
