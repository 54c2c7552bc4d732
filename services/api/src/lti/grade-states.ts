import { z } from "zod";
import type { Delivery } from "../outbox/deliveries.ts";
import type { Assignment } from "../records/assignments.ts";
import type { Services } from "../services.ts";
import type { ClassRow } from "../standing/class-list.ts";
import { type LmsGrade, lmsGradeOf } from "../standing/lms-grade.ts";
import { type Activity, activitiesOfCourse } from "./activities.ts";
import { type ScorePayload, streamOf, takesGrades } from "./destination.ts";
import { type Seat, seatsOfCourse } from "./seats.ts";

/** The worst first. */
export const STATES = ["failed", "unplaced", "unqueued", "sending", "withheld", "current"] as const;

export const gradeStateSchema = z.object({
  userId: z.string(),
  name: z.string(),
  state: z
    .enum(STATES)
    .describe("`unplaced`: the LMS has no place for it. `withheld`: there is no final, released grade to send"),
  reason: z.string().optional().describe("Why the LMS doesn't have the current grade"),
  lastSent: z.string().optional().describe("The last grade that the LMS took, such as `18 / 20`"),
});

export type GradeState = z.infer<typeof gradeStateSchema>;
type Finding = Pick<GradeState, "state" | "reason" | "lastSent">;

/** Why none of a student's seats takes a grade. */
function whyNoSeat(seats: Seat[]): string {
  if (seats.some(({ confirmed, active }) => active && !confirmed)) {
    return "An instructor has yet to confirm who they are in the LMS, under LMS connection.";
  }
  if (seats.some(({ active }) => active)) return "The LMS doesn't have them as a student.";
  return seats.length > 0 ? "They have left the LMS's course." : "The LMS's roster doesn't have them.";
}

/** `deliveries` are those of one cell of the gradebook, the oldest first. */
function stateOfCell(grade: LmsGrade, activity: Activity, deliveries: Delivery[]): Finding {
  const lastSent = deliveries.findLast(({ state }) => state === "sent")?.summary;
  if ("withheld" in grade) return { state: "withheld", reason: grade.withheld, lastSent };
  const last = deliveries.at(-1);
  const payload: ScorePayload | undefined = last && JSON.parse(last.payload);
  const isCurrent =
    payload?.points === grade.points &&
    payload.max === grade.max &&
    payload.assignmentId === activity.assignment_id &&
    payload.lineItemUrl === activity.line_item_url;
  if (!last || !isCurrent || last.state === "superseded") {
    return { state: "unqueued", reason: "It is sent when the LMS is next read, within the hour.", lastSent };
  }
  if (last.state === "sent") return { state: "current", lastSent };
  return { state: last.state === "failed" ? "failed" : "sending", reason: last.answer ?? "It is in line.", lastSent };
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** For each student, whether the LMS has their current grade and, if not, why. Give it staff's view of the class. */
export async function listGradeStates(services: Services, assignment: Assignment, rows: ClassRow[]) {
  const { db, clock } = services;
  const { id, courseId } = assignment;
  const activities = await activitiesOfCourse(services, courseId).where("assignment_id", "=", id).execute();
  const seatsByUser = groupBy(await seatsOfCourse(services, courseId).execute(), ({ user_id }) => user_id);
  const contextIds = db.selectFrom("lti_contexts").select("id").where("course_id", "=", courseId);
  const deliveries = await db
    .selectFrom("deliveries")
    .selectAll()
    .where("destination_id", "in", contextIds)
    .where((eb) => eb.or(activities.map((activity) => eb("stream", "like", `${activity.id} %`))))
    .orderBy("sequence")
    .execute();
  const deliveriesByStream = groupBy(deliveries, ({ stream }) => stream);

  function findingFor({ member, standing }: ClassRow): Finding {
    const seats = seatsByUser.get(member.userId) ?? [];
    if (!seats.some(takesGrades)) return { state: "unplaced", reason: whyNoSeat(seats) };
    const grade = lmsGradeOf(standing, { now: clock.now() });
    const theirs = seats
      .filter(takesGrades)
      .flatMap((seat) =>
        activities.filter((each) => each.context_id === seat.context_id).map((activity) => ({ activity, seat })),
      );
    const findings = theirs
      .filter(({ activity }) => activity.line_item_url)
      .map(({ activity, seat }) =>
        stateOfCell(grade, activity, deliveriesByStream.get(streamOf(activity, seat)) ?? []),
      );
    const [worst] = findings.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
    const reason =
      theirs.length > 0
        ? "The activity has no column in the LMS's gradebook. Add it again if it was deleted, or let it accept grades there. Then open it once."
        : "No activity in their LMS course opens this assignment.";
    return worst ?? { state: "unplaced", reason };
  }

  return rows.map((row): GradeState => ({ userId: row.member.userId, name: row.member.name, ...findingFor(row) }));
}
