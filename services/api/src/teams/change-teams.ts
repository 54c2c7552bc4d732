import { randomInt } from "node:crypto";
import { newId } from "../database/ids.ts";
import { invalid, notFound, Refusal } from "../input/refusal.ts";
import { lockAssignment } from "../records/assignment-locks.ts";
import type { Assignment } from "../records/assignments.ts";
import { audit } from "../records/audit.ts";
import { listMembers } from "../records/members.ts";
import { type Move, moveStudents } from "../records/move-students.ts";
import { loadTeamwork, type Team, type Teamwork } from "../records/teams.ts";
import { inTransaction, type Services } from "../services.ts";
import { announceToStudents, lockTeams } from "../standing/changes.ts";
import { findObstacleToUndo, listTeamChanges } from "./team-history.ts";
import { type TeamOrder, teamKey } from "./team-orders.ts";

// No 0, O, 1, I or L, since a code is read aloud or copied from another screen.
const CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const CODE_LENGTH = 10;

/** Runs `work` alone, with the teams as they are now: nothing is handed in or marked meanwhile. */
export function withTeamsLocked<T>(
  services: Services,
  assignment: Assignment,
  work: (services: Services, teamwork: Teamwork) => Promise<T>,
): Promise<T> {
  return inTransaction(services, async (services) => {
    await lockAssignment(services, assignment.id);
    await lockTeams(services, assignment.id);
    return work(services, await loadTeamwork(services, assignment.id));
  });
}

/**
 * Puts students in teams, as one change that can be undone, and gives how many moved. Those who aren't named stay where
 * they are. Without `keepsWork`, those who leave a team keep only their own uploads, and take those away.
 */
export function setTeams(
  services: Services,
  assignment: Assignment,
  actorId: string,
  orders: TeamOrder[],
  { keepsWork = true } = {},
): Promise<number> {
  return withTeamsLocked(services, assignment, async (services, teamwork) => {
    const { db, clock } = services;
    const members = new Map((await listMembers(services, assignment.courseId)).map((each) => [each.userId, each]));
    const teamIds = new Map(teamwork.teams.map(({ id, name }) => [teamKey(name), id]));
    const places = new Map<string, string | null>();
    for (const { name, userIds } of orders.filter(({ userIds }) => userIds.length > 0)) {
      const teamId = name === null ? null : (teamIds.get(teamKey(name)) ?? (await addTeam(services, assignment, name)));
      if (name !== null && teamId !== null) teamIds.set(teamKey(name), teamId);
      for (const userId of userIds) {
        const member = members.get(userId);
        if (!member || (teamId !== null && member.role !== "student"))
          throw invalid("userIds", "Only the course's students can be in a team.");
        if (places.has(userId) && places.get(userId) !== teamId)
          throw invalid("userIds", `${member.name} can't be in two teams.`);
        places.set(userId, teamId);
      }
    }
    const moves = [...places]
      .map(([userId, to]) => ({ userId, from: teamwork.teamOf(userId)?.id ?? null, to }))
      .filter(({ from, to }) => from !== to);
    if (moves.length === 0) return 0;

    const { last } = await db
      .selectFrom("team_moves")
      .select(({ fn }) => fn.max<number | null>("change_number").as("last"))
      .where("assignment_id", "=", assignment.id)
      .executeTakeFirstOrThrow();
    const change = {
      assignment_id: assignment.id,
      change_number: (last ?? 0) + 1,
      created_at: clock.now(),
      undone: 0,
    } as const;
    for (const { userId, from, to } of moves) {
      await db
        .insertInto("team_moves")
        .values({ ...change, user_id: userId, from_team_id: from, to_team_id: to })
        .execute();
    }
    await moveStudents(services, assignment.id, moves, keepsWork ? change.change_number : undefined);
    await recordMoves(
      services,
      assignment,
      actorId,
      teamwork,
      moves,
      keepsWork ? "" : " They keep none of the others' work.",
    );
    return moves.length;
  });
}

/** Puts the students of one change back, as if it had never been made. */
export function undoTeamChange(
  services: Services,
  assignment: Assignment,
  actorId: string,
  number: number,
): Promise<void> {
  return withTeamsLocked(services, assignment, async (services, teamwork) => {
    const { db } = services;
    const changes = await listTeamChanges(services, assignment.id);
    const change = changes.find((each) => each.number === number);
    if (!change) throw notFound("change of teams");
    if (change.undone) return;
    const obstacle = findObstacleToUndo(change, changes);
    if (obstacle) throw new Refusal(409, "teams-moved-on", obstacle);

    const moves = change.moves.map(({ userId, from, to }) => ({ userId, from: to, to: from }));
    await moveStudents(services, assignment.id, moves);
    await db
      .deleteFrom("kept_attempts")
      .where("assignment_id", "=", assignment.id)
      .where("change_number", "=", number)
      .execute();
    await db
      .updateTable("team_moves")
      .set({ undone: 1 })
      .where("assignment_id", "=", assignment.id)
      .where("change_number", "=", number)
      .execute();
    await recordMoves(services, assignment, actorId, teamwork, moves, " This undoes an earlier change.");
  });
}

export function renameTeam(
  services: Services,
  assignment: Assignment,
  actorId: string,
  teamId: string,
  name: string,
): Promise<void> {
  return withTeamsLocked(services, assignment, async (services, teamwork) => {
    const team = teamwork.findTeam(teamId);
    if (!team) throw notFound("team");
    if (team.name === name) return;
    refuseTakenName(
      teamwork.teams.filter((each) => each !== team),
      name,
    );
    await services.db.updateTable("teams").set({ name }).where("id", "=", teamId).execute();
    const summary = `Renamed the team "${team.name}" to "${name}".`;
    await audit(services, {
      actorId,
      action: "team.renamed",
      courseId: assignment.courseId,
      assignmentId: assignment.id,
      summary,
    });
  });
}

export function refuseTakenName(teams: Team[], name: string): void {
  if (teams.some((team) => teamKey(team.name) === teamKey(name))) {
    throw invalid("name", "Another team has that name, or has had it. Choose another.");
  }
}

async function addTeam({ db }: Services, assignment: Assignment, name: string): Promise<string> {
  const id = newId();
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join("");
  await db.insertInto("teams").values({ id, assignment_id: assignment.id, name, join_code: code }).execute();
  return id;
}

/** Writes the audit trail, and announces the change to all who shared work with these students before it or do now. */
async function recordMoves(
  services: Services,
  { id: assignmentId, courseId }: Assignment,
  actorId: string,
  before: Teamwork,
  moves: Move[],
  note: string,
): Promise<void> {
  const after = await loadTeamwork(services, assignmentId);
  const placeName = (id: string | null) => (id === null ? "working alone" : `the team "${after.findTeam(id)?.name}"`);
  for (const { userId, from, to } of moves) {
    const summary = `Moved from ${placeName(from)} to ${placeName(to)}.${note}`;
    await audit(services, { actorId, action: "team.changed", courseId, assignmentId, userId, summary });
  }
  await announceToStudents(
    services,
    { assignmentId, cause: "team" },
    before.withPartners(moves.map(({ userId }) => userId)),
  );
}
