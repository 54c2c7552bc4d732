import type { Scope } from "./scope.ts";
import type { Viewer } from "./viewer.ts";

type Rule = (viewer: Viewer | undefined, scope: Scope) => boolean;

/** Who may use a route. The last three go by the viewer's role in the course that the route's path leads to. */
export const RULES = {
  anyone: () => true,
  "logged-in": (viewer) => viewer !== undefined,
  teacher: (viewer) => viewer?.teaches === true,
  admin: (viewer) => viewer?.user.is_admin === 1,
  member: (_viewer, { role }) => role !== undefined,
  staff: (_viewer, { role }) => role === "assistant" || role === "instructor",
  instructor: (_viewer, { role }) => role === "instructor",
} satisfies Record<string, Rule>;

export type Access = keyof typeof RULES;

export function isCourseRule(access: Access): boolean {
  return access === "member" || access === "staff" || access === "instructor";
}
