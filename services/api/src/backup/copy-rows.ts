import { sql } from "kysely";
import { type Row, readCatalog, untyped } from "../database/catalog.ts";
import { isPostgres } from "../database/lock.ts";
import type { Database } from "../database/tables.ts";

const PAGE_ROWS = 500;

/** Makes the rows of `to` those of `from`. Both are transactions, on databases that have had the same migrations. */
export async function copyRows(from: Database, to: Database): Promise<void> {
  const tables = (await readCatalog(to)).map(({ name }) => name);
  for (const table of tables.toReversed()) await untyped(to).deleteFrom(table).execute();
  for (const table of tables) {
    for await (const rows of isPostgres(from) ? postgresPages(from, table) : sqlitePages(from, table)) {
      await untyped(to).insertInto(table).values(rows).execute();
    }
  }
}

async function* postgresPages(db: Database, table: string): AsyncGenerator<Row[]> {
  await sql`declare copied no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(PAGE_ROWS)} from copied`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close copied`.execute(db);
}

async function* sqlitePages(db: Database, table: string): AsyncGenerator<Row[]> {
  for (let after = 0; ; ) {
    const { rows } = await sql<Row>`select rowid as _place, * from ${sql.table(table)}
      where rowid > ${after} order by rowid limit ${PAGE_ROWS}`.execute(db);
    if (rows.length === 0) return;
    after = Number(rows.at(-1)?._place);
    yield rows.map(({ _place, ...row }) => row);
  }
}
