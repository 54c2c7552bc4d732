import type { FastifyRequest } from "fastify";
import type { VNode } from "preact";
import { scopeOf } from "../access/scope.ts";
import type { Assignment } from "../assignments/assignments.ts";
import { listStudents, type Member } from "../courses/members.ts";
import type { Services } from "../services.ts";
import { listStandings } from "./load-standings.ts";
import type { Standing } from "./standing.ts";

export interface ClassRow {
  member: Member;
  standing: Standing;
}

/** Every student by name, with their standing as staff see it. */
export async function listClass(
  services: Services,
  assignment: Assignment,
  reaches?: (member: Member) => boolean,
): Promise<ClassRow[]> {
  const students = await listStudents(services, assignment.courseId, reaches);
  const standings = await listStandings(
    services,
    assignment,
    students.map(({ userId }) => userId),
    "staff",
  );
  return students.map((member, at) => ({ member, standing: standings[at] as Standing }));
}

/** The same for the assignment that a request names, and only the students whom its viewer reaches. */
export function classInScope(services: Services, request: FastifyRequest): Promise<ClassRow[]> {
  const { assignment, reaches } = scopeOf(request, "assignment", "reaches");
  return listClass(services, assignment, reaches);
}

/** With an id, since two students may share a name. */
export function studentLabel({ name, studentId, login }: Member): string {
  return `${name} (${studentId ?? login})`;
}

export function StudentLink({ member, href }: { member: Member; href: string }): VNode {
  return (
    <>
      <a href={href}>{member.name}</a>
      <p class="hint">{member.studentId ?? member.login}</p>
    </>
  );
}
