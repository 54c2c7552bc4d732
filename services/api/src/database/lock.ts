import { PostgresAdapter, sql } from "kysely";
import type { Database } from "./tables.ts";

export function isPostgres(db: Database): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Makes transactions that take the same `name` run one after another. On SQLite all transactions already do. */
export async function lock(transaction: Database, name: string): Promise<void> {
  if (isPostgres(transaction))
    await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(transaction);
}

/** Waits for, and keeps out, those that `lock` the name, but not others that share it. */
export async function shareLock(transaction: Database, name: string): Promise<void> {
  if (isPostgres(transaction))
    await sql`select pg_advisory_xact_lock_shared(hashtextextended(${name}, 0))`.execute(transaction);
}
