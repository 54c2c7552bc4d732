import { type Kysely, sql } from "kysely";
import { isPostgres } from "./lock.ts";
import type { Database } from "./tables.ts";

export type Row = Record<string, string | number | null>;

/** A table as the database itself describes it, for work that must cover every feature's. */
export interface TableFacts {
  name: string;
  columns: string[];
  /** The tables that its foreign keys lead to. */
  parents: string[];
}

/** The same connection, for tables whose names are known only at run time. */
export function untyped(db: Database): Kysely<Record<string, Row>> {
  return db as unknown as Kysely<Record<string, Row>>;
}

/** Every table, each after those that it refers to. */
export async function readCatalog(db: Database): Promise<TableFacts[]> {
  const [columns, keys] = isPostgres(db)
    ? [
        sql<Pair>`select table_name as owner, column_name as item from information_schema.columns
          where table_schema = current_schema() order by table_name, ordinal_position`,
        sql<Pair>`select conrelid::regclass::text as owner, confrelid::regclass::text as item from pg_constraint
          where contype = 'f'`,
      ]
    : [
        sql<Pair>`select t.name as owner, c.name as item from sqlite_master t, pragma_table_info(t.name) c
          where t.type = 'table' and t.name not like 'sqlite%' order by t.name, c.cid`,
        sql<Pair>`select t.name as owner, k."table" as item from sqlite_master t, pragma_foreign_key_list(t.name) k
          where t.type = 'table'`,
      ];
  const columnsOf = group((await columns.execute(db)).rows);
  const parentsOf = group((await keys.execute(db)).rows);

  const ordered: TableFacts[] = [];
  const seen = new Set<string>();
  const visit = (name: string) => {
    if (seen.has(name)) return;
    seen.add(name);
    const parents = parentsOf.get(name) ?? [];
    parents.forEach(visit);
    ordered.push({ name, columns: columnsOf.get(name) ?? [], parents });
  };
  for (const name of columnsOf.keys()) visit(name);
  return ordered;
}

type Pair = { owner: string; item: string };

function group(pairs: Pair[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { owner, item } of pairs) groups.set(owner, [...(groups.get(owner) ?? []), item]);
  return groups;
}
