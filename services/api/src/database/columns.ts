import type { ColumnDefinitionBuilder } from "kysely";

type Refine = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const primary: Refine = (column) => column.notNull().primaryKey();
export const required: Refine = (column) => column.notNull();

/** A required reference to the `id` of another table's row. */
export function idOf(table: string): Refine {
  return (column) => column.notNull().references(`${table}.id`);
}

export function optionalIdOf(table: string): Refine {
  return (column) => column.references(`${table}.id`);
}
