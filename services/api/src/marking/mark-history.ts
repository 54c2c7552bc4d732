import type { Services } from "../services.ts";
import type { Mark } from "../standing/marks.ts";

export type SignedMark = Mark & { marker: string };

/** One student's marks with their markers' names, oldest first. */
export function listSignedMarks({ db }: Services, assignmentId: string, userId: string): Promise<SignedMark[]> {
  return db
    .selectFrom("marks")
    .innerJoin("users", "users.id", "marked_by")
    .selectAll("marks")
    .select("users.name as marker")
    .where("assignment_id", "=", assignmentId)
    .where("user_id", "=", userId)
    .orderBy("marks.created_at")
    .orderBy("revision")
    .execute();
}

/** Each target's latest mark, whichever attempt it was for. */
export function latestMarks<T extends Mark>(marks: T[]): Map<string, T> {
  return new Map(marks.toSorted((a, b) => a.revision - b.revision).map((mark) => [mark.target, mark]));
}

export function markText({ hundredths, choice }: Mark): string {
  return hundredths === null ? (choice ?? "withdrawn") : String(hundredths / 100);
}
