import { primary, required } from "../database/columns.ts";
import type { Migration } from "../database/tables.ts";

declare module "../database/tables.ts" {
  interface Tables {
    /** An assignment's latest comparison. */
    comparisons: {
      assignment_id: string;
      state: "queued" | "running" | "done" | "failed";
      changed_at: number;
      /** JSON: the pairs, whose sides are submissions' ids. */
      pairs: string;
      failure: string | null;
    };
  }
}

export const similarityMigration: Migration = {
  name: "similarity",
  async up({ schema }) {
    await schema
      .createTable("comparisons")
      .addColumn("assignment_id", "text", (column) => primary(column).references("assignments.id"))
      .addColumn("state", "text", required)
      .addColumn("changed_at", "bigint", required)
      .addColumn("pairs", "text", required)
      .addColumn("failure", "text")
      .execute();
  },
};
