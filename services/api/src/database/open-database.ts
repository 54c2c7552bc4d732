import { writeFile } from "node:fs/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  Kysely,
  PostgresDialect,
  type SqliteDatabase,
  SqliteDialect,
  type SqliteStatement,
} from "kysely";
import type { Database } from "./tables.ts";

const KEPT_STATEMENTS = 500;
const LONGEST_KEPT_STATEMENT = 2000;

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:\/\//.test(location);
}

/** Opens a `postgres://` URL, or the SQLite file at a path. */
export async function openDatabase(location: string): Promise<Database> {
  const dialect = isPostgresUrl(location) ? await postgres(location) : await sqlite(location);
  return new Kysely({ dialect });
}

export async function withDatabase<T>(location: string, work: (db: Database) => Promise<T>): Promise<T> {
  const db = await openDatabase(location);
  return work(db).finally(() => db.destroy());
}

async function sqlite(path: string): Promise<Dialect> {
  const { default: Sqlite } = await import("better-sqlite3");
  // SQLite would make a new file readable by everyone, and it holds grades and the hashes of passwords.
  await writeFile(path, "", { flag: "wx", mode: 0o600 }).catch(() => {});
  const database = new Sqlite(path, { timeout: 30_000 });
  database.pragma("journal_mode = WAL");
  // WAL's usual NORMAL can lose the last commits in a power cut, and a receipt promises that we won't.
  database.pragma("synchronous = FULL");
  database.pragma("foreign_keys = ON");
  // What is deleted at a student's request must not stay readable in a free page.
  database.pragma("secure_delete = ON");
  const dialect = new SqliteDialect({
    database: { prepare: keepingStatements(database), close: () => database.close() },
  });
  const driver = dialect.createDriver();
  // A plain BEGIN fails, without waiting, when another process writes between its first read and its first write.
  driver.beginTransaction = async (connection: DatabaseConnection) => {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  };
  // When a commit meets a full disk SQLite rolls back by itself, and a second rollback's error would hide the cause.
  driver.rollbackTransaction = async (connection: DatabaseConnection) => {
    if (database.inTransaction) await connection.executeQuery(CompiledQuery.raw("rollback"));
  };
  return Object.assign(dialect, { createDriver: () => driver });
}

/** Compiling a query takes longer than running most of ours. */
function keepingStatements(database: SqliteDatabase): SqliteDatabase["prepare"] {
  const statements = new Map<string, SqliteStatement>();
  return (text) => {
    if (statements.size >= KEPT_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? database.prepare(text);
    if (text.length <= LONGEST_KEPT_STATEMENT) statements.set(text, statement);
    return statement;
  };
}

async function postgres(connectionString: string): Promise<Dialect> {
  const { Pool, TypeOverrides, types: builtIn } = await import("pg");
  const types = new TypeOverrides();
  types.setTypeParser(builtIn.builtins.INT8, Number);
  types.setTypeParser(builtIn.builtins.NUMERIC, Number);
  const pool = new Pool({ connectionString, types, connectionTimeoutMillis: 10_000 });
  // The pool drops a broken connection by itself, and a query that needed it rejects.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
