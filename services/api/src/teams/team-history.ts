import type { Move } from "../records/move-students.ts";
import type { Services } from "../services.ts";

export interface TeamChange {
  number: number;
  at: number;
  undone: boolean;
  moves: Move[];
}

/** The latest first. */
export async function listTeamChanges({ db }: Services, assignmentId: string): Promise<TeamChange[]> {
  const rows = await db
    .selectFrom("team_moves")
    .selectAll()
    .where("assignment_id", "=", assignmentId)
    .orderBy("change_number", "desc")
    .orderBy("user_id")
    .execute();
  const changes = new Map<number, TeamChange>();
  for (const { change_number: number, created_at: at, undone, ...row } of rows) {
    const change = changes.get(number) ?? { number, at, undone: undone === 1, moves: [] };
    change.moves.push({ userId: row.user_id, from: row.from_team_id, to: row.to_team_id });
    changes.set(number, change);
  }
  return [...changes.values()];
}

/** A later change to the same students or teams may rest on this one, and must be undone first. */
export function findObstacleToUndo(change: TeamChange, all: TeamChange[]): string | undefined {
  const partiesOf = ({ moves }: TeamChange) =>
    moves.flatMap(({ userId, from, to }) => [userId, from ?? [], to ?? []].flat());
  const parties = new Set(partiesOf(change));
  const later = all.find(
    (each) => each.number > change.number && !each.undone && partiesOf(each).some((id) => parties.has(id)),
  );
  return later && `Change ${later.number} has moved the same students or teams since. Undo that one first.`;
}
