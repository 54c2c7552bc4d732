import { createHmac } from "node:crypto";
import { primary } from "./columns.ts";
import { newToken } from "./ids.ts";
import type { Database, Migration } from "./tables.ts";

declare module "./tables.ts" {
  interface Tables {
    installation: { secret: string };
  }
}

export const secretMigration: Migration = {
  name: "secret",
  async up(db) {
    await db.schema.createTable("installation").addColumn("secret", "text", primary).execute();
    await db.insertInto("installation").values({ secret: newToken() }).execute();
  },
};

/** 32 bytes that are the same for one `purpose` in every process of this installation, and can't be guessed. */
export async function deriveSecret(db: Database, purpose: string): Promise<Buffer> {
  const { secret } = await db.selectFrom("installation").select("secret").executeTakeFirstOrThrow();
  return createHmac("sha256", secret).update(purpose).digest();
}
