import type { Report } from "@playmark/grader/report";
import type { Progress } from "@playmark/queue";

/** What a slot asks of its grading process. */
export interface SlotTask {
  seed: number;
  testsRubric?: boolean;
  upload: { name: string; bytes: Uint8Array };
  rubric: { digest: string; packed: Uint8Array; options: Record<string, boolean> };
}

export type SlotAnswer =
  { kind: "progress"; progress: Progress } | { kind: "report"; report: Report } | { kind: "failure"; reason: string };
