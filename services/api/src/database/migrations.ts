import { accountsMigration } from "../accounts/migration.ts";
import { assignmentsMigration } from "../assignments/migration.ts";
import { auditMigration } from "../audit/migration.ts";
import { coursesMigration } from "../courses/migration.ts";
import { gradingMigration } from "../grading/migration.ts";
import { lmsMigration } from "../lms/migration.ts";
import { outboxMigration } from "../outbox/migration.ts";
import { pipelinesMigration } from "../pipelines/migration.ts";
import { regradeMigration } from "../regrade/migration.ts";
import { rubricsMigration } from "../rubrics/migration.ts";
import { similarityMigration } from "../similarity/migration.ts";
import { marksMigration } from "../standing/migration.ts";
import { submissionsMigration } from "../submissions/migration.ts";
import { tokensMigration } from "../tokens/migration.ts";
import { secretMigration } from "./secret.ts";
import type { Migration } from "./tables.ts";

/** In the order in which they run. Add a new one at the end. */
export const MIGRATIONS: Migration[] = [
  secretMigration,
  accountsMigration,
  coursesMigration,
  rubricsMigration,
  assignmentsMigration,
  gradingMigration,
  submissionsMigration,
  marksMigration,
  auditMigration,
  tokensMigration,
  pipelinesMigration,
  outboxMigration,
  regradeMigration,
  lmsMigration,
  similarityMigration,
];
