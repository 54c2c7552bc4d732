import type { Services } from "../services.ts";
import { ADJUSTMENT } from "./marks.ts";

export interface Move {
  userId: string;
  /** A team's id, or `null` for working alone. */
  from: string | null;
  to: string | null;
}

/**
 * Moves students, and their work with them. Whoever joins a team brings it what they handed in alone. Whoever leaves one
 * keeps its attempts so far, under `keepAs`, the number of the change. Without that number they leave as if they had
 * never been in it: they keep none of the others' work, and the team keeps none of theirs.
 */
export async function moveStudents(
  services: Services,
  assignmentId: string,
  moves: Move[],
  keepAs?: number,
): Promise<void> {
  // All leave before any joins, so that nobody keeps work that a newcomer brings.
  for (const { userId, from } of moves) {
    if (from === null) continue;
    await services.db
      .deleteFrom("team_members")
      .where("assignment_id", "=", assignmentId)
      .where("user_id", "=", userId)
      .execute();
    if (keepAs === undefined) await takeOwnWorkBack(services, from, userId);
    else
      await keepAttempts(services, {
        assignment_id: assignmentId,
        change_number: keepAs,
        user_id: userId,
        team_id: from,
      });
  }
  for (const teamId of new Set(moves.flatMap(({ from }) => from ?? []))) await releaseOrphans(services, teamId);
  for (const { userId, to } of moves) if (to !== null) await join(services, assignmentId, userId, to);
}

async function join({ db }: Services, assignmentId: string, userId: string, teamId: string): Promise<void> {
  await db
    .insertInto("team_members")
    .values({ assignment_id: assignmentId, user_id: userId, team_id: teamId })
    .execute();
  const bring = (table: "submissions" | "marks") =>
    db
      .updateTable(table)
      .set({ team_id: teamId, made_alone: 1 })
      .where("assignment_id", "=", assignmentId)
      .where("user_id", "=", userId)
      .where("team_id", "is", null);
  await bring("submissions").execute();
  await bring("marks").where("target", "!=", ADJUSTMENT).execute();
}

async function keepAttempts(
  { db }: Services,
  keeper: { assignment_id: string; change_number: number; user_id: string; team_id: string },
): Promise<void> {
  const attempts = await db.selectFrom("submissions").select("id").where("team_id", "=", keeper.team_id).execute();
  for (const { id } of attempts)
    await db
      .insertInto("kept_attempts")
      .values({ ...keeper, submission_id: id })
      .execute();
}

/** What the student brought or uploaded is theirs alone again. What staff handed in for the team stays with it. */
async function takeOwnWorkBack(services: Services, teamId: string, userId: string): Promise<void> {
  const { db } = services;
  const own = await db
    .selectFrom("submissions")
    .select("id")
    .where("team_id", "=", teamId)
    .where("user_id", "=", userId)
    .where((where) => where("made_alone", "=", 1).or("submitted_by", "=", userId))
    .execute();
  await giveToUploaders(services, own);
  await db
    .updateTable("marks")
    .set({ team_id: null })
    .where("team_id", "=", teamId)
    .where("user_id", "=", userId)
    .where("made_alone", "=", 1)
    .where("submission_id", "is", null)
    .execute();
}

/** An attempt that nobody would have any more goes to the student for whom it was handed in. */
async function releaseOrphans(services: Services, teamId: string): Promise<void> {
  const { db } = services;
  const orphans = await db
    .selectFrom("submissions")
    .select("id")
    .where("team_id", "=", teamId)
    .where("team_id", "not in", db.selectFrom("team_members").select("team_id").where("team_id", "=", teamId))
    .where("id", "not in", db.selectFrom("kept_attempts").select("submission_id").where("team_id", "=", teamId))
    .execute();
  await giveToUploaders(services, orphans);
}

async function giveToUploaders({ db }: Services, submissions: { id: string }[]): Promise<void> {
  for (const { id } of submissions) {
    await db.updateTable("submissions").set({ team_id: null }).where("id", "=", id).execute();
    await db.updateTable("marks").set({ team_id: null }).where("submission_id", "=", id).execute();
  }
}
