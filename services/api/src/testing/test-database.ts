import pg from "pg";
import { newId } from "../database/ids.ts";

/**
 * With `PLAYMARK_TEST_DATABASE_URL`, a new database on that PostgreSQL server. Without it `url` is `undefined`, and the
 * service makes its SQLite file.
 */
export async function makeTestDatabase(): Promise<{ url?: string; drop(): Promise<void> }> {
  const server = process.env.PLAYMARK_TEST_DATABASE_URL;
  if (!server) return { drop: async () => {} };
  const run = async (statement: string) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  const name = `playmark_test_${newId()}`;
  await run(`create database ${name}`);
  const url = new URL(server);
  url.pathname = `/${name}`;
  return { url: url.href, drop: () => run(`drop database ${name} with (force)`) };
}
