import { messageOf, PlaymarkError } from "@playmark/grader/package";
import { lock } from "./lock.ts";
import type { Database, Migration } from "./tables.ts";

/** Runs the migrations that haven't run, all or none. A second process waits, and then finds nothing to do. */
export async function migrate(db: Database, migrations: Migration[]): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await lock(transaction, "migrations");
    await transaction.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("name", "text", (column) => column.primaryKey())
      .execute();
    const done = await migrationsDone(transaction, migrations);
    for (const { name, up } of migrations.filter((migration) => !done.includes(migration))) {
      await up(transaction).catch((cause) => {
        const message = `The migration "${name}" failed, and the database is as it was: ${messageOf(cause)}`;
        throw new PlaymarkError("system", "migration-failed", message, { cause });
      });
      await transaction.insertInto("migrations").values({ name }).execute();
    }
  });
}

/** Those of `migrations` that the database has had. One that has had others is refused. */
export async function migrationsDone(db: Database, migrations: Migration[]): Promise<Migration[]> {
  const done = (await db.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
  const unknown = done.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown) {
    const message = `A newer Playmark made this database (it has the migration "${unknown}"). Upgrade Playmark.`;
    throw new PlaymarkError("usage", "database-too-new", message);
  }
  return migrations.filter(({ name }) => done.includes(name));
}
