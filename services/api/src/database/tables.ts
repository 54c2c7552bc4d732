import type { Kysely } from "kysely";

/**
 * Each feature's migration.ts adds its tables here by module augmentation. Both databases give the same values:
 * a time is a `bigint` of milliseconds since 1970, a flag an `integer` of 0 or 1, and JSON is `text`.
 */
export interface Tables {
  migrations: { name: string };
}

export type Database = Kysely<Tables>;
export type Flag = 0 | 1;

export interface Migration {
  /** Recorded once it has run. Never rename or edit a migration that has been released: add another. */
  name: string;
  up(db: Database): Promise<void>;
}
